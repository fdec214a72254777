/** Runs game code as transactions: all that a handler does is kept, or none of it. */
@NullMarked
package dev.seamline.core.engine.handler;

import org.jspecify.annotations.NullMarked;
