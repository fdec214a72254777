/** What the operator's console shows and does. Its routes are in the package of the API. */
@NullMarked
@ApiStatus.Internal
package dev.seamline.server.edge.console;

import org.jetbrains.annotations.ApiStatus;
import org.jspecify.annotations.NullMarked;
