/** The world's cells: where they are, which node has each, and when a body must follow. */
@NullMarked
package dev.seamline.core.feature.world;

import org.jspecify.annotations.NullMarked;
