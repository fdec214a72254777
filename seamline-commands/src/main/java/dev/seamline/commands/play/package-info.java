/** The commands in which bots play: in the simulator, and over real sockets. */
@NullMarked
@ApiStatus.Internal
package dev.seamline.commands.play;

import org.jetbrains.annotations.ApiStatus;
import org.jspecify.annotations.NullMarked;
