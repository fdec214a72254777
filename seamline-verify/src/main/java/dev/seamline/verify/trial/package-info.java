/** Seamline's trial of itself: a game that uses every feature and leaves evidence, its bots, and its check. */
@NullMarked
package dev.seamline.verify.trial;

import org.jspecify.annotations.NullMarked;
