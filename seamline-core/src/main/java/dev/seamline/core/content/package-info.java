/** A game's content: reading its files, publishing versions, and keeping the newest one ready. */
@ApiStatus.Internal
@NullMarked
package dev.seamline.core.content;

import org.jetbrains.annotations.ApiStatus;
import org.jspecify.annotations.NullMarked;
