/** What nodes and gateways say to each other. */
@NullMarked
@ApiStatus.Internal
package dev.seamline.core.cluster;

import org.jetbrains.annotations.ApiStatus;
import org.jspecify.annotations.NullMarked;
