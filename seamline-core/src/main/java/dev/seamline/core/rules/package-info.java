/** A game's definition, indexed for the engine. */
@NullMarked
package dev.seamline.core.rules;

import org.jspecify.annotations.NullMarked;
