package dev.seamline.cli.chaos;

/** What can happen to a server, to its connections or to the store, and what a hostile entity can do. */
enum Fault {
    /** SIGKILL, and a new process once the others have taken over. */
    KILL(Target.PROCESS),
    /** SIGSTOP until the others have taken over, and then SIGCONT. */
    FREEZE(Target.PROCESS),
    /** The same, while one of its transactions holds its locks and lacks only the COMMIT. */
    FREEZE_IN_TRANSACTION(Target.PROCESS),
    /** SIGKILL, while the store's replies to its last commits are held back. */
    KILL_IN_COMMIT(Target.PROCESS),
    /** SIGSTOP for about as long as a lease, so that it may or may not be evicted. */
    PAUSE(Target.PROCESS),
    /** SIGTERM, and a new process. */
    DRAIN(Target.PROCESS),
    /** Its connections to clients, from peers or to the store end, and what was on its way is lost. */
    CUT(Target.WIRE),
    /** They are slow for a while. */
    DELAY(Target.WIRE),
    /** They carry nothing for a while, in one direction or both. */
    PARTITION(Target.WIRE),
    /** PostgreSQL stops without a checkpoint, and recovers. */
    CRASH_STORE(Target.STORE),
    /** It stops so for good, and its synchronous standby is promoted. */
    PROMOTE_AFTER_CRASH(Target.STORE),
    /** It freezes, with its connections open, and its synchronous standby is promoted. */
    PROMOTE_AFTER_FREEZE(Target.STORE),
    /** A handler computes without end. */
    LOOP(Target.ENTITY),
    /** A handler waits without end. */
    BLOCK(Target.ENTITY),
    /** A handler takes most of a second, again and again. */
    SLOW(Target.ENTITY),
    /** One entity gets hundreds of slow messages. */
    LONG_INBOX(Target.ENTITY),
    /** One entity has thousands of slow timers due. */
    MANY_TIMERS(Target.ENTITY),
    /** A handler asks for more memory than there is. */
    OUT_OF_MEMORY(Target.ENTITY),
    /** A handler ends its process, each time that it runs. */
    HALT(Target.ENTITY);

    /** What a fault strikes. */
    enum Target {
        PROCESS(4),
        WIRE(8),
        /** Only ever a throwaway one. */
        STORE(1),
        ENTITY(2);

        /** How often each of its faults comes in a storm. */
        final int weight;

        Target(int weight) {
            this.weight = weight;
        }
    }

    final Target target;

    Fault(Target target) {
        this.target = target;
    }

    boolean promotes() {
        return this == PROMOTE_AFTER_CRASH || this == PROMOTE_AFTER_FREEZE;
    }

    /** Whether it only gives an entity much to do, which may go on beside any other fault. */
    boolean isBacklog() {
        return this == LONG_INBOX || this == MANY_TIMERS;
    }

    /** Whether the players' wait is timed, when this fault strikes alone. */
    boolean isTimed() {
        return this == KILL || this == FREEZE || this == FREEZE_IN_TRANSACTION || promotes() || target == Target.ENTITY;
    }
}
