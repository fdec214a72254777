/** Carries out the orders of backends and operators. */
@NullMarked
package dev.seamline.core.feature.order;

import org.jspecify.annotations.NullMarked;
