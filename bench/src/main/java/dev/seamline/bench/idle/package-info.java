/** What a world costs in which nothing happens. */
@NullMarked
package dev.seamline.bench.idle;

import org.jspecify.annotations.NullMarked;
