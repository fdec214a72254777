/** The one JDBC store, for SQLite and PostgreSQL. */
@NullMarked
package dev.seamline.store;

import org.jspecify.annotations.NullMarked;
