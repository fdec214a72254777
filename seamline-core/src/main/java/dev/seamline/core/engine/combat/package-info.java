/** Attacks: the attacker's node picks the targets, and each target's owner decides. */
@NullMarked
@ApiStatus.Internal
package dev.seamline.core.engine.combat;

import org.jetbrains.annotations.ApiStatus;
import org.jspecify.annotations.NullMarked;
