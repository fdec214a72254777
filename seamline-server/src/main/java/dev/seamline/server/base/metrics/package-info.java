/** What a server counts and times. No label has a value that a client can choose. */
@NullMarked
@ApiStatus.Internal
package dev.seamline.server.base.metrics;

import org.jetbrains.annotations.ApiStatus;
import org.jspecify.annotations.NullMarked;
