/** What a server counts and times. No label has a value that a client can choose. */
@NullMarked
package dev.seamline.server.base.metrics;

import org.jspecify.annotations.NullMarked;
