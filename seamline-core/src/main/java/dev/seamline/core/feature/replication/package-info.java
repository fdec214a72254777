/** Shows players the bodies around them, on this node and its neighbours. */
@NullMarked
package dev.seamline.core.feature.replication;

import org.jspecify.annotations.NullMarked;
