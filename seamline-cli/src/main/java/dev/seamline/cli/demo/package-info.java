/** The {@code demo} command. */
@NullMarked
@ApiStatus.Internal
package dev.seamline.cli.demo;

import org.jetbrains.annotations.ApiStatus;
import org.jspecify.annotations.NullMarked;
