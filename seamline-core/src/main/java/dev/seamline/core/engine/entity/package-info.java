/** The entities that a node holds in memory, and their rows. */
@NullMarked
package dev.seamline.core.engine.entity;

import org.jspecify.annotations.NullMarked;
