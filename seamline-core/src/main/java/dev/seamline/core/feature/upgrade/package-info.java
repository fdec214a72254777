/** Checks a starting build against the shapes of the records that its store holds. */
@NullMarked
package dev.seamline.core.feature.upgrade;

import org.jspecify.annotations.NullMarked;
