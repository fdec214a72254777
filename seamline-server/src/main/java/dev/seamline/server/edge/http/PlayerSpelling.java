package dev.seamline.server.edge.http;

import dev.seamline.api.EntityId;
import org.jspecify.annotations.Nullable;

/**
 * How a call spells its players. A login can be named {@code player/ada}, which is also Ada's whole ID, so the caller says
 * which it means. A guess would let that login spend her goods.
 */
enum PlayerSpelling {
    NAME,
    WHOLE_ID;

    /** The parameter of the query that chooses. */
    static final String PARAMETER = "ids";

    private static final String PREFIX = EntityId.PLAYER + '/';

    static PlayerSpelling of(@Nullable String parameter) {
        if (parameter != null && !parameter.equals("whole")) {
            throw Problem.malformed(PARAMETER, "It must be 'whole', or be left out.");
        }
        return parameter == null ? NAME : WHOLE_ID;
    }

    EntityId read(String field, String text) {
        if (text.startsWith(PREFIX) != (this == WHOLE_ID)) {
            throw Problem.malformed(
                    field,
                    this == WHOLE_ID
                            ? "The call has ?ids=whole, so it must be a player's whole ID, such as player/ada."
                            : "It looks like a whole ID. Give the player's name without 'player/', or add ?ids=whole to"
                                    + " the call and give whole IDs.");
        }
        return Bodies.entity(field, EntityId.PLAYER, this == WHOLE_ID ? text.substring(PREFIX.length()) : text);
    }
}
