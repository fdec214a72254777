/** Messages between entities, and the timers that an entity sends itself. Each is handled once. */
@NullMarked
@ApiStatus.Internal
package dev.seamline.core.feature.message;

import org.jetbrains.annotations.ApiStatus;
import org.jspecify.annotations.NullMarked;
