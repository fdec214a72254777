/** Reads settings and secrets as people write them, in files, variables and flags. */
@NullMarked
package dev.seamline.server.base.config;

import org.jspecify.annotations.NullMarked;
