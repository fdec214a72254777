/** The HTTP API under /v1, for backends and operators. */
@NullMarked
package dev.seamline.server.edge.http;

import org.jspecify.annotations.NullMarked;
