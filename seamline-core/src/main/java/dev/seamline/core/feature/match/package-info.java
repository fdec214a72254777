/** A match from its players' arrival through review to its result. */
@NullMarked
package dev.seamline.core.feature.match;

import org.jspecify.annotations.NullMarked;
