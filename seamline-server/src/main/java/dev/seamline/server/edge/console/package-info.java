/** What the operator's console shows and does. Its routes are in the package of the API. */
@NullMarked
package dev.seamline.server.edge.console;

import org.jspecify.annotations.NullMarked;
