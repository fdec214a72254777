/** What a backend or an operator may ask of an entity's owner, and the answer. */
@NullMarked
package dev.seamline.core.backend;

import org.jspecify.annotations.NullMarked;
