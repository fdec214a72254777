/** The threads that run nodes, and what times and logs their work. */
@NullMarked
@ApiStatus.Internal
package dev.seamline.server.node;

import org.jetbrains.annotations.ApiStatus;
import org.jspecify.annotations.NullMarked;
