/** How a process writes its log, and keeps secrets out of it. */
@NullMarked
package dev.seamline.server.log;

import org.jspecify.annotations.NullMarked;
