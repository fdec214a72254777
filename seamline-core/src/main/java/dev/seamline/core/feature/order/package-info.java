/** Carries out the orders of backends and operators. */
@NullMarked
@ApiStatus.Internal
package dev.seamline.core.feature.order;

import org.jetbrains.annotations.ApiStatus;
import org.jspecify.annotations.NullMarked;
