/** The statements of a node's batches and cluster scans. */
@NullMarked
@ApiStatus.Internal
package dev.seamline.store.commit;

import org.jetbrains.annotations.ApiStatus;
import org.jspecify.annotations.NullMarked;
