/** Where the files of the content come from: a build, or a folder. */
@ApiStatus.Internal
@NullMarked
package dev.seamline.api.content;

import org.jetbrains.annotations.ApiStatus;
import org.jspecify.annotations.NullMarked;
