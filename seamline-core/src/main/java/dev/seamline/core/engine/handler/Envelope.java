package dev.seamline.core.engine.handler;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.seamline.api.EntityId;
import dev.seamline.api.Position;
import dev.seamline.api.ReturnCause;
import dev.seamline.core.engine.combat.HitClaim;
import dev.seamline.core.model.Stored;
import dev.seamline.core.store.Message;
import dev.seamline.protocol.Json;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.ObjectReader;

/**
 * The body of a message that needs more than a game's record. Each errand sets only the fields that it needs.
 *
 * @param to the addressee, which may be an ephemeral entity of the message's receiver
 * @param returned why it is on its way back, if it is
 */
@JsonInclude(JsonInclude.Include.NON_NULL)
public record Envelope(
        Errand errand,
        EntityId to,
        @Nullable Stored body,
        @Nullable HitClaim strike,
        @Nullable Position position,
        @Nullable Long asOf,
        @Nullable Returned returned) {
    /** What the sender of a message is told when it comes back. */
    public record Returned(ReturnCause cause, String reason) {}

    /** Stored by name. */
    public enum Errand {
        /** Hands the body to the addressee: as a hit if there is a strike. */
        DELIVER,
        /** Has a cell or a match make an ephemeral entity at the position, with the body as its state. */
        SPAWN,
        /** Moves a player to the position, in a match's space. */
        ADMIT,
        /** Tells a match that the sender was in its space at that version of the sender. */
        PRESENT,
        ABSENT
    }

    /** No game's record can have this name. */
    private static final String TYPE = "(envelope)";

    private static final ObjectReader READER = Json.LENIENT.readerFor(Envelope.class);

    static Envelope delivery(EntityId to, Stored body, @Nullable HitClaim strike) {
        return new Envelope(Errand.DELIVER, to, body, strike, null, null, null);
    }

    static Envelope returning(EntityId sender, Stored body, Verdict why) {
        return new Envelope(Errand.DELIVER, sender, body, null, null, null, new Returned(why.cause(), why.detail()));
    }

    static Envelope spawning(EntityId home, Stored state, Position at) {
        return new Envelope(Errand.SPAWN, home, state, null, at, null, null);
    }

    static Envelope admission(EntityId player, Position at) {
        return new Envelope(Errand.ADMIT, player, null, null, at, null, null);
    }

    public static Envelope attendance(EntityId match, boolean present, long asOf) {
        return new Envelope(present ? Errand.PRESENT : Errand.ABSENT, match, null, null, null, asOf, null);
    }

    public static @Nullable Envelope in(Message message) {
        Stored body = message.body();
        return body != null && body.type().equals(TYPE) ? READER.readValue(body.json()) : null;
    }

    Stored sealed() {
        return new Stored(TYPE, 1, Json.write(this));
    }
}
