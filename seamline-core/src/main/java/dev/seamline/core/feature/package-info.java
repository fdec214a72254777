/** What the features have in common. Each has a package of its own below this one. */
@NullMarked
@ApiStatus.Internal
package dev.seamline.core.feature;

import org.jetbrains.annotations.ApiStatus;
import org.jspecify.annotations.NullMarked;
