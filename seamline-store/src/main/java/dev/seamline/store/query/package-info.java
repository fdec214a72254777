/** Reads for backends and operators, and the logs of recorded matches. */
@NullMarked
package dev.seamline.store.query;

import org.jspecify.annotations.NullMarked;
