/** What gateways and links share: socket threads, limits, hashes and the form of keys. */
@NullMarked
package dev.seamline.server.base.net;

import org.jspecify.annotations.NullMarked;
