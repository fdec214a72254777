/** The bodies that a node knows of, its own and its ghosts, with their recent past. */
@NullMarked
package dev.seamline.core.engine.scene;

import org.jspecify.annotations.NullMarked;
