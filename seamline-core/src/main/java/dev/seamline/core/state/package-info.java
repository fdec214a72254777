/** What is stored for an entity beside the game's own state. */
@NullMarked
package dev.seamline.core.state;

import org.jspecify.annotations.NullMarked;
