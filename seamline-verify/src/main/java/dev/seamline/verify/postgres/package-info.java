/** A PostgreSQL server for one run. */
@NullMarked
package dev.seamline.verify.postgres;

import org.jspecify.annotations.NullMarked;
