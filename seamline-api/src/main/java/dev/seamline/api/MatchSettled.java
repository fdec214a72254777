package dev.seamline.api;

/**
 * The event that tells a client its part in a result. It is also a message to the player, which a game may handle;
 * the rewards and the event arrive whatever that handler does.
 */
public record MatchSettled(EntityId match, String outcome, long score, Goods rewards) {
    /** The outcome of a match that was voided. The rewards are then the entry fee. */
    public static final String VOID = "void";

    /** The outcome for a player that the match was spawned with, and that its standings leave out. */
    public static final String UNLISTED = "unlisted";
}
