/** The monotonic clock, and what goes by it. */
@NullMarked
package dev.seamline.server.base.time;

import org.jspecify.annotations.NullMarked;
