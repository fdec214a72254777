/** Statements written once, and the dialects that run them on SQLite and PostgreSQL. */
@NullMarked
package dev.seamline.store.sql;

import org.jspecify.annotations.NullMarked;
