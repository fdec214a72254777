/** The node: it wires the engine and the features together, and gives them their turns. */
@NullMarked
package dev.seamline.core.node;

import org.jspecify.annotations.NullMarked;
