/** Gives each action ID one answer. */
@NullMarked
@ApiStatus.Internal
package dev.seamline.core.feature.action;

import org.jetbrains.annotations.ApiStatus;
import org.jspecify.annotations.NullMarked;
