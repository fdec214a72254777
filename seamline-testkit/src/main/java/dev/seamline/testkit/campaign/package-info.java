/** Runs many seeds, and sums up how they ended. */
@NullMarked
package dev.seamline.testkit.campaign;

import org.jspecify.annotations.NullMarked;
