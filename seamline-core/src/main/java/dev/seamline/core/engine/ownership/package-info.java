/** Who is in the cluster, and how an entity starts and stops running on a node. */
@NullMarked
package dev.seamline.core.engine.ownership;

import org.jspecify.annotations.NullMarked;
