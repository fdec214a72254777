package dev.seamline.core.engine.entity;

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

    /** Its place in the {@link Agenda}. */
    long dueMs = Agenda.NEVER;

    long dueOrder;
    long visitRound;
    long sampleRound;
}
