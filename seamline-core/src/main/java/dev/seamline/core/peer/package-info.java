/** What nodes and gateways say to each other. */
@NullMarked
package dev.seamline.core.peer;

import org.jspecify.annotations.NullMarked;
