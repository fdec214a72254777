/** What all commands have in common: output, progress, signals and exit statuses. */
@NullMarked
@ApiStatus.Internal
package dev.seamline.commands.terminal;

import org.jetbrains.annotations.ApiStatus;
import org.jspecify.annotations.NullMarked;
