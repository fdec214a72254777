/** Moves an entity, with those attached to it, from one live node to another. */
@NullMarked
package dev.seamline.core.feature.handoff;

import org.jspecify.annotations.NullMarked;
