/** Checks the JWTs of a studio's identity service. */
@NullMarked
@ApiStatus.Internal
package dev.seamline.server.edge.login;

import org.jetbrains.annotations.ApiStatus;
import org.jspecify.annotations.NullMarked;
