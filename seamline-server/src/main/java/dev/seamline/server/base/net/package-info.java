/** What gateways and links share: socket threads, limits, hashes and the form of keys. */
@NullMarked
@ApiStatus.Internal
package dev.seamline.server.base.net;

import org.jetbrains.annotations.ApiStatus;
import org.jspecify.annotations.NullMarked;
