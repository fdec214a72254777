/** Attacks: the attacker's node picks the targets, and each target's owner decides. */
@NullMarked
package dev.seamline.core.engine.combat;

import org.jspecify.annotations.NullMarked;
