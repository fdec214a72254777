/** Reads settings and secrets as people write them, in files, variables and flags. */
@NullMarked
@ApiStatus.Internal
package dev.seamline.server.base.config;

import org.jetbrains.annotations.ApiStatus;
import org.jspecify.annotations.NullMarked;
