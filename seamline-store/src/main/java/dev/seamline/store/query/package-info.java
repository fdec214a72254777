/** Reads for backends and operators, and the logs of recorded matches. */
@NullMarked
@ApiStatus.Internal
package dev.seamline.store.query;

import org.jetbrains.annotations.ApiStatus;
import org.jspecify.annotations.NullMarked;
