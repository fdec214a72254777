/** A node's side of a client's connection: finding the owner, attaching, inputs, statuses and events. */
@NullMarked
package dev.seamline.core.feature.player;

import org.jspecify.annotations.NullMarked;
