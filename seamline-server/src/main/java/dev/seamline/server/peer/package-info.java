/** The encrypted links between the servers of a cluster. */
@NullMarked
package dev.seamline.server.peer;

import org.jspecify.annotations.NullMarked;
