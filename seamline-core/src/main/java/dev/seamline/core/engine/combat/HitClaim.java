package dev.seamline.core.engine.combat;

/**
 * What a hit claims, for the target's owner to check.
 *
 * @param contact names the attack and the contact, if a later handler may repeat them; otherwise 0
 * @param madeMs when the attacker's node made it
 * @param baseMs the moment at which the shape touched the target
 * @param life the target's life at that moment
 */
public record HitClaim(long contact, long madeMs, long baseMs, long life, HitShape shape) {}
