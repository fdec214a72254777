/** The HTTP API under /v1, for backends and operators. */
@NullMarked
@ApiStatus.Internal
package dev.seamline.server.edge.http;

import org.jetbrains.annotations.ApiStatus;
import org.jspecify.annotations.NullMarked;
