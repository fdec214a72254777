/** Logs of matches, written beside the commit path, and playing them again. */
@NullMarked
package dev.seamline.core.feature.replay;

import org.jspecify.annotations.NullMarked;
