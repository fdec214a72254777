/** The one JDBC store, for SQLite and PostgreSQL. */
@NullMarked
@ApiStatus.Internal
package dev.seamline.store;

import org.jetbrains.annotations.ApiStatus;
import org.jspecify.annotations.NullMarked;
