/** The node: it wires the engine and the features together, and gives them their turns. */
@NullMarked
@ApiStatus.Internal
package dev.seamline.core.node;

import org.jetbrains.annotations.ApiStatus;
import org.jspecify.annotations.NullMarked;
