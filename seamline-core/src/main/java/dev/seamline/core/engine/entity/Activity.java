package dev.seamline.core.engine.entity;

import dev.seamline.api.spec.Trigger;
import org.jspecify.annotations.Nullable;

/** What decides when a resident is visited, goes dormant or changes nodes. None of it is stored. */
public final class Activity {
    /** It has done nothing here but take in rewards, so it may go dormant at once. */
    public static final long NEVER_BUSY = 0;

    /** When it last had something to do, or {@link #NEVER_BUSY}. */
    public long busyMs;

    /** Handler runs and snapshots since the node last measured its load. */
    public int work;

    /** No handoff of it starts before then. */
    public long stayUntilMs;

    /** When a body in a match's space may next ask where that match runs. */
    public long askAtMs;

    /** Its kind sleeps without players, and none is near. */
    public boolean asleep;

    /** The last tick that it has had. */
    public long lastTick;

    /** When it came from the store or from another node, or 0 if it was made here. */
    public long loadedMs;

    /** Since when its inbox has had more than it had time for, or 0. */
    public long swampedSinceMs;

    /** A player's revision just after its last action that asked. */
    public long askedAtRevision;

    /** Its place in the {@link Agenda}. */
    long dueMs = Agenda.NEVER;

    long dueOrder;
    long visitRound;
    long sampleRound;

    // Sets of triggers, as bits.
    private int busy;
    private int tried;

    private long spentTurn;
    private @Nullable Trigger spentOn;
    private long spentNs;

    /** Adds time in handlers, and returns how much work of this kind has had in a row in this turn of the node. */
    public long spend(long turn, Trigger queue, long tookNs) {
        spentNs = turn == spentTurn && queue == spentOn ? spentNs + tookNs : tookNs;
        spentTurn = turn;
        spentOn = queue;
        return spentNs;
    }

    /** Whether work of this kind has used up its slice of time. */
    public boolean isBusy(Trigger queue) {
        return (busy & bit(queue)) != 0;
    }

    public void busy(Trigger queue, boolean now) {
        busy = now ? busy | bit(queue) : busy & ~bit(queue);
        spentOn = null;
    }

    /** Whether work of this kind has been run as a suspect of a crash. */
    public boolean hasBeenTried(Trigger queue) {
        return (tried & bit(queue)) != 0;
    }

    public void tried(Trigger queue) {
        tried |= bit(queue);
    }

    @SuppressWarnings("EnumOrdinal") // A set for each resident would cost more than all that it holds.
    private static int bit(Trigger trigger) {
        return 1 << trigger.ordinal();
    }
}
