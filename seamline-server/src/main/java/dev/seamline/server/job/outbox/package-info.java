/** Delivers the outbox's events and calls, and cleans up what has been kept for long enough. */
@NullMarked
package dev.seamline.server.job.outbox;

import org.jspecify.annotations.NullMarked;
