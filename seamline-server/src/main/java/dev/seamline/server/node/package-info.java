/** The threads that run nodes, and what times and logs their work. */
@NullMarked
package dev.seamline.server.node;

import org.jspecify.annotations.NullMarked;
