/** The commands that read or mend what a game has stored. */
@NullMarked
@ApiStatus.Internal
package dev.seamline.commands.support;

import org.jetbrains.annotations.ApiStatus;
import org.jspecify.annotations.NullMarked;
