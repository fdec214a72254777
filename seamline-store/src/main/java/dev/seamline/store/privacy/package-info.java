/** Exporting and erasing a player. */
@NullMarked
@ApiStatus.Internal
package dev.seamline.store.privacy;

import org.jetbrains.annotations.ApiStatus;
import org.jspecify.annotations.NullMarked;
