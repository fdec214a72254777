/** Checks a store's rows against the promises. */
@NullMarked
package dev.seamline.core.feature.audit;

import org.jspecify.annotations.NullMarked;
