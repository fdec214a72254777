/** The port that clients connect to. */
@NullMarked
package dev.seamline.server.edge.gateway;

import org.jspecify.annotations.NullMarked;
