/** Checks a recorded match's log against its result. */
@NullMarked
package dev.seamline.server.job.replay;

import org.jspecify.annotations.NullMarked;
