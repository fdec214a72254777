/** The port that clients connect to. */
@NullMarked
@ApiStatus.Internal
package dev.seamline.server.edge.gateway;

import org.jetbrains.annotations.ApiStatus;
import org.jspecify.annotations.NullMarked;
