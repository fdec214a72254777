/** Shows players the bodies around them, on this node and its neighbours. */
@NullMarked
@ApiStatus.Internal
package dev.seamline.core.feature.replication;

import org.jetbrains.annotations.ApiStatus;
import org.jspecify.annotations.NullMarked;
