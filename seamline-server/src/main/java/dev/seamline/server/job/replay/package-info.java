/** Stores the logs of recorded matches, and checks one against its result. */
@NullMarked
package dev.seamline.server.job.replay;

import org.jspecify.annotations.NullMarked;
