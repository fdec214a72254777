/** Delivers the outbox's events and calls, and cleans up what has been kept for long enough. */
@NullMarked
@ApiStatus.Internal
package dev.seamline.server.job.outbox;

import org.jetbrains.annotations.ApiStatus;
import org.jspecify.annotations.NullMarked;
