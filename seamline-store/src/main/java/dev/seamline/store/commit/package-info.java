/** The statements of a node's batches and cluster scans. */
@NullMarked
package dev.seamline.store.commit;

import org.jspecify.annotations.NullMarked;
