/** Mobs that chase players through a maze. */
@NullMarked
package dev.seamline.bench.mobs;

import org.jspecify.annotations.NullMarked;
