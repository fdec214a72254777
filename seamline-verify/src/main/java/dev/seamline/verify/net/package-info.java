/** Faults on real sockets. */
@NullMarked
@ApiStatus.Internal
package dev.seamline.verify.net;

import org.jetbrains.annotations.ApiStatus;
import org.jspecify.annotations.NullMarked;
