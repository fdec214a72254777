package dev.seamline.core.engine.combat;

import dev.seamline.core.config.Limit;
import dev.seamline.core.config.WorkLimit;
import dev.seamline.core.engine.entity.Resident;
import dev.seamline.core.engine.scene.Scene;
import dev.seamline.core.engine.scene.Track;
import dev.seamline.core.port.Branch;
import dev.seamline.core.port.Env;
import dev.seamline.core.state.RuntimeData;
import java.util.Collections;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Decides, at the target's owner, whether a hit stands. */
public record HitValidator(Env env, Scene scene) {
    /** The attacker's node may have missed samples, and so have drawn a slightly different line between the rest. */
    private static final double TOLERANCE = 0.05;

    /** Why a hit is refused, or null if it stands. */
    public @Nullable Branch objection(Resident target, HitClaim claim) {
        if (env.nowMs() - claim.madeMs() > env.limit(Limit.HIT_MS)
                || (claim.contact() != 0 && claim.madeMs() <= target.runtime.contactsForgottenMs)) {
            return Branch.HIT_TOO_OLD;
        }
        if (!target.isPresent() || claim.life() != target.runtime.life) {
            return Branch.HIT_ON_EARLIER_LIFE;
        }
        if (claim.madeMs() <= target.runtime.contacts.getOrDefault(claim.contact(), Long.MIN_VALUE)) {
            return Branch.HIT_REPEATED;
        }
        return missed(target, claim) ? Branch.HIT_MISSED : null;
    }

    /**
     * After a crash, a portal or a far jump this node may have no past of the target. The attacker's node has checked the same
     * samples of the same owner, and its word then stands.
     */
    private boolean missed(Resident target, HitClaim claim) {
        Track track = scene.track(target);
        double tick = (double) claim.baseMs() / env.rules().tickMs();
        return track != null
                && track.space().equals(claim.shape().from().space())
                && track.trail().covers(tick)
                && claim.shape().firstTouch(track.trail().at(tick), target.kind.radius() + TOLERANCE) < 0;
    }

    /**
     * Remembers a contact for as long as a repeat may be made and then be on its way. What is forgotten raises a floor,
     * so neither a wrong clock nor a full memory lets a repeat land.
     */
    public void landed(Resident target, HitClaim claim) {
        RuntimeData runtime = target.runtime;
        if (claim.contact() == 0 && runtime.contacts.isEmpty()) {
            return;
        }
        Map<Long, Long> contacts = new TreeMap<>(runtime.contacts);
        if (claim.contact() != 0) {
            contacts.put(claim.contact(), claim.madeMs() + env.limit(Limit.HIT_MS));
        }
        boolean full = contacts.size() > env.limit(Limit.CONTACTS);
        long staleMs = full ? Collections.min(contacts.values()) : env.nowMs() - env.limit(Limit.HIT_MS);
        if (full && staleMs >= env.nowMs()) {
            env.exceeded(
                    target.id,
                    "remembering a hit",
                    WorkLimit.CONTACTS,
                    "A target remembers at most " + env.limit(Limit.CONTACTS)
                            + " contacts, so hits of named attacks are refused for a while.");
        }
        for (long repeatableUntilMs : contacts.values()) {
            if (repeatableUntilMs <= staleMs) {
                runtime.contactsForgottenMs = Math.max(runtime.contactsForgottenMs, repeatableUntilMs);
            }
        }
        contacts.values().removeIf(repeatableUntilMs -> repeatableUntilMs <= staleMs);
        runtime.contacts = contacts;
    }
}
