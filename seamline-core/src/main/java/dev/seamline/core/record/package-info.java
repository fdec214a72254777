/** How a game's records are written, read, compared and upgraded. */
@NullMarked
package dev.seamline.core.record;

import org.jspecify.annotations.NullMarked;
