/** What a change costs a large character, against an empty one. */
@NullMarked
package dev.seamline.bench.character;

import org.jspecify.annotations.NullMarked;
