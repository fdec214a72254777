/** Checks a recorded match's log against its result. */
@NullMarked
@ApiStatus.Internal
package dev.seamline.server.job.replay;

import org.jetbrains.annotations.ApiStatus;
import org.jspecify.annotations.NullMarked;
