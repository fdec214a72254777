/** The IDs and small values that all other packages share. */
@NullMarked
package dev.seamline.core.model;

import org.jspecify.annotations.NullMarked;
