/** Who is in the cluster, and how an entity starts and stops running on a node. */
@NullMarked
@ApiStatus.Internal
package dev.seamline.core.engine.ownership;

import org.jetbrains.annotations.ApiStatus;
import org.jspecify.annotations.NullMarked;
