/** Gives each action ID one answer. */
@NullMarked
package dev.seamline.core.feature.action;

import org.jspecify.annotations.NullMarked;
