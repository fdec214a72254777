/** A PostgreSQL server for one run. */
@NullMarked
@ApiStatus.Internal
package dev.seamline.verify.postgres;

import org.jetbrains.annotations.ApiStatus;
import org.jspecify.annotations.NullMarked;
