/** Carries peer messages between the threads of one server. */
@NullMarked
@ApiStatus.Internal
package dev.seamline.server.base.bus;

import org.jetbrains.annotations.ApiStatus;
import org.jspecify.annotations.NullMarked;
