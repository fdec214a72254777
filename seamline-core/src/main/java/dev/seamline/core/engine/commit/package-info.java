/** Group commit: one batch is in flight while the next fills, and nothing is told before it is stored. */
@NullMarked
@ApiStatus.Internal
package dev.seamline.core.engine.commit;

import org.jetbrains.annotations.ApiStatus;
import org.jspecify.annotations.NullMarked;
