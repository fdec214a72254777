/** Judges the promises from what clients were told and what the store holds. */
@NullMarked
@ApiStatus.Internal
package dev.seamline.testkit.check;

import org.jetbrains.annotations.ApiStatus;
import org.jspecify.annotations.NullMarked;
