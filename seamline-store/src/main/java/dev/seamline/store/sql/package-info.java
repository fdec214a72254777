/** Statements written once, and the dialects that run them on SQLite and PostgreSQL. */
@NullMarked
@ApiStatus.Internal
package dev.seamline.store.sql;

import org.jetbrains.annotations.ApiStatus;
import org.jspecify.annotations.NullMarked;
