package dev.seamline.verify.trial;

import dev.seamline.api.EntityId;
import dev.seamline.api.Position;

/** What the trial's clients send and are sent. A tag is unique within a run. */
public final class TrialMessages {
    private TrialMessages() {}

    /** The input. It names its own place in its session, so the handler can tell if one is missed or repeated. */
    record Step(long session, long sequence, int dx, int dy) {}

    /** The reply to every action. */
    record Done(long number) {}

    /** An event. */
    record Notice(String tag, String text) {}

    /** Gains coins. Many of these have equal payloads. */
    public record Earn(int coins) {}

    /** Spends goods that may not be there. */
    record Spend(String asset, long amount) {}

    /** Does a bit of everything, and then rejects or throws. */
    record Spoil(String tag, boolean byThrowing) {}

    /** Sends a message with coins, which the receiver takes or refuses. */
    record Send(String tag, EntityId to, int coins, boolean refused) {}

    /** Sets a timer that pays a coin. */
    record Wait(String tag, int delayMs) {}

    /** Pays once per key. */
    record Claim(String key, int variant) {}

    /** Runs in sequence. {@code number} rises within a run of the client. */
    record Line(long run, long number) {}

    /** Runs only at the revision at which the player had this many coins. */
    record Guarded(long coins) {}

    /** Is allowed only with an even number of coins. */
    record Even() {}

    /** Attaches a pet. */
    record Adopt() {}

    /** Puts a coin into a new chest. */
    record Drop(int lifeMs) {}

    /** Makes an entity that the older build cannot read. */
    record Forge(String tag, int lifeMs) {}

    /** Goes anywhere at once. */
    record Leap(Position to) {}

    /** A ray attack. */
    record Shoot(String tag, double dx, double dy) {}

    /** An area attack that is repeated. */
    record Swing(String tag) {}

    /** Starts an arrow a little way off. */
    record Loose(String tag, double dx, double dy) {}

    /** Causes events. */
    record Shout(String tag, int times) {}

    /** Makes or changes a unique item. */
    record Smith() {}

    /** Has no handler. */
    record Nonsense() {}
}
