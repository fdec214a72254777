package dev.seamline.api;

/**
 * A message to a player: it no longer plays in the match, though the match may not be settled yet, and so it may queue
 * again. It comes when the player's body leaves the match's space, and when the match goes into review. A match with no
 * space may send it to a player who is out. It may come more than once, and after {@link MatchSettled}.
 */
@RecordName("Match.Left")
public record MatchLeft(EntityId match) {}
