/** Delivering events and service calls, and deleting old ones. */
@NullMarked
@ApiStatus.Internal
package dev.seamline.store.outbox;

import org.jetbrains.annotations.ApiStatus;
import org.jspecify.annotations.NullMarked;
