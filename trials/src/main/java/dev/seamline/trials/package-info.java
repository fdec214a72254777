/** Empty, since this module is only tests. Maven warns about a module that has no classes. */
@NullMarked
package dev.seamline.trials;

import org.jspecify.annotations.NullMarked;
