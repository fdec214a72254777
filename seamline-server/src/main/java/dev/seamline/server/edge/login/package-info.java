/** Checks the JWTs of a studio's identity service. */
@NullMarked
package dev.seamline.server.edge.login;

import org.jspecify.annotations.NullMarked;
