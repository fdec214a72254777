/** JSON as trees that share what has not changed, and the differences between two of them: for the wire and for the store. */
@NullMarked
@ApiStatus.Internal
package dev.seamline.core.text;

import org.jetbrains.annotations.ApiStatus;
import org.jspecify.annotations.NullMarked;
