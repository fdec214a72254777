/** Messages between entities, and the timers that an entity sends itself. Each is handled once. */
@NullMarked
package dev.seamline.core.feature.message;

import org.jspecify.annotations.NullMarked;
