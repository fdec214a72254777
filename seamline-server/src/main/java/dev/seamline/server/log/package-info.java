/** How a process writes its log, and keeps secrets out of it. */
@NullMarked
@ApiStatus.Internal
package dev.seamline.server.log;

import org.jetbrains.annotations.ApiStatus;
import org.jspecify.annotations.NullMarked;
