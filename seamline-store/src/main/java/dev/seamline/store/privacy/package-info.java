/** Exporting and erasing a player. */
@NullMarked
package dev.seamline.store.privacy;

import org.jspecify.annotations.NullMarked;
