/** The {@code chaos} command: the simulator's game and checker, on real processes under real faults. */
@NullMarked
@ApiStatus.Internal
package dev.seamline.cli.chaos;

import org.jetbrains.annotations.ApiStatus;
import org.jspecify.annotations.NullMarked;
