/** Bugs to plant in a simulated cluster, which show that the checker can fail. The core has no switch for any. */
@NullMarked
@ApiStatus.Internal
package dev.seamline.testkit.plant;

import org.jetbrains.annotations.ApiStatus;
import org.jspecify.annotations.NullMarked;
