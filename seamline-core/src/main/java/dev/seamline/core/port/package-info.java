/** What a shell, real or simulated, gives the core. The core calls it on its own thread, and is never re-entered. */
@NullMarked
@ApiStatus.Internal
package dev.seamline.core.port;

import org.jetbrains.annotations.ApiStatus;
import org.jspecify.annotations.NullMarked;
