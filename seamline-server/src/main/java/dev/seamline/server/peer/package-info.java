/** The encrypted links between the servers of a cluster. */
@NullMarked
@ApiStatus.Internal
package dev.seamline.server.peer;

import org.jetbrains.annotations.ApiStatus;
import org.jspecify.annotations.NullMarked;
