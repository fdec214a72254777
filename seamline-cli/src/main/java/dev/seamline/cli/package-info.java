/** The {@code seamline} command. */
@NullMarked
@ApiStatus.Internal
package dev.seamline.cli;

import org.jetbrains.annotations.ApiStatus;
import org.jspecify.annotations.NullMarked;
