/** Delivering events and service calls, and deleting old ones. */
@NullMarked
package dev.seamline.store.outbox;

import org.jspecify.annotations.NullMarked;
