package dev.seamline.core.store;

import org.jetbrains.annotations.ApiStatus;

/**
 * News for the world outside, stored with its cause.
 *
 * @param id stable and unique
 */
@ApiStatus.Internal
public record OutboxEvent(String id, String type, String json, long atMs) {
    /** The type of the event that every result has. Its ID is that of the operation that pays the rewards. */
    public static final String MATCH_SETTLED = "match.settled";

    /** The same for a match that was voided. */
    public static final String MATCH_VOIDED = "match.voided";

    /** A call of an outside service; its JSON is a {@link ServiceCall}. Any other type is the name of a game's record. */
    public static final String SERVICE_CALL = "(call)";
}
