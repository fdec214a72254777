/** Turns content files into text, for servers, commands and the simulator. */
@ApiStatus.Internal
@NullMarked
package dev.seamline.api.content;

import org.jetbrains.annotations.ApiStatus;
import org.jspecify.annotations.NullMarked;
