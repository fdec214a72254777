/** Pages and files for browsers. */
@NullMarked
@ApiStatus.Internal
package dev.seamline.server.edge.web;

import org.jetbrains.annotations.ApiStatus;
import org.jspecify.annotations.NullMarked;
