package dev.seamline.core.engine.handler;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import com.fasterxml.jackson.annotation.JsonTypeName;
import com.fasterxml.jackson.annotation.Nulls;
import dev.seamline.api.EntityId;
import dev.seamline.api.Position;
import dev.seamline.api.ReturnCause;
import dev.seamline.core.engine.combat.HitClaim;
import dev.seamline.core.engine.combat.HitShape;
import dev.seamline.core.model.Stored;
import dev.seamline.core.store.Message;
import dev.seamline.protocol.Json;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.ObjectReader;
import tools.jackson.databind.json.JsonMapper;

/** The body of a message that needs more than a game's record. Stored messages hold the names in these annotations. */
@JsonInclude(JsonInclude.Include.NON_NULL)
@JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "errand")
public sealed interface Envelope {
    /** No game's record can have this name. */
    String TYPE = "(envelope)";

    ObjectReader READER = reader();

    /** The addressee, which may be an ephemeral entity of the message's receiver. */
    EntityId to();

    /** The game's record in it, if there is one. */
    default @Nullable Stored body() {
        return null;
    }

    /**
     * Hands the body to the addressee.
     *
     * @param claim set if it is a hit
     * @param returned why it is on its way back, if it is
     */
    @JsonTypeName("DELIVER")
    record Deliver(
            EntityId to,
            Stored body,
            @JsonProperty("strike") @Nullable HitClaim claim,
            @Nullable Returned returned) implements Envelope {}

    /**
     * A question for the addressee to decide.
     *
     * @param askers the first, and then each entity that has asked on
     * @param fromClient as in {@link Message.Kind#FROM_CLIENT}
     */
    @JsonTypeName("ASK")
    record Ask(
            EntityId to,
            Stored body,
            @JsonProperty(required = true) List<Asker> askers,
            boolean fromClient) implements Envelope {}

    /**
     * The end of an ask, for one of its askers.
     *
     * @param action as in {@link Asker}
     * @param body the result or, after a refusal, the question
     * @param returned why the ask was refused, if it was
     */
    @JsonTypeName("REPLY")
    record Reply(
            EntityId to,
            @Nullable String action,
            @JsonSetter(nulls = Nulls.SET) @Nullable Stored body,
            @Nullable Returned returned)
            implements Envelope {}

    /** What the sender of a message is told when it comes back. */
    record Returned(ReturnCause cause, String reason) {}

    /** Work for Seamline itself at the receiver. It carries no goods, and never goes back. */
    sealed interface SystemMessage extends Envelope {
        void apply(Transaction receiver, EntityId sender);
    }

    /** Has a cell or a match make an ephemeral entity, with the body as its state. */
    @JsonTypeName("SPAWN")
    record Spawn(EntityId to, Stored body, Position position) implements SystemMessage {
        @Override
        public void apply(Transaction home, EntityId sender) {
            Record state =
                    requireNonNull(home.env.rules().codecNamed(body.type())).read(body.version(), body.json());
            home.context().spawnEphemeral(state, position);
        }
    }

    /** Moves a player into a match's space. */
    @JsonTypeName("ADMIT")
    record Admit(EntityId to, Position position) implements SystemMessage {
        @Override
        public void apply(Transaction player, EntityId sender) {
            player.context().moveTo(position);
        }
    }

    /** Tells a match that the sender was in its space at that version of the sender. */
    @JsonTypeName("PRESENT")
    record Present(
            EntityId to, @JsonProperty(required = true) long asOf) implements SystemMessage {
        @Override
        public void apply(Transaction match, EntityId sender) {
            match.attended(sender, true, asOf);
        }
    }

    /** The opposite of {@link Present}. */
    @JsonTypeName("ABSENT")
    record Absent(
            EntityId to, @JsonProperty(required = true) long asOf) implements SystemMessage {
        @Override
        public void apply(Transaction match, EntityId sender) {
            match.attended(sender, false, asOf);
        }
    }

    static Envelope delivery(EntityId to, Stored body, @Nullable HitClaim claim) {
        return new Deliver(to, body, claim, null);
    }

    static Envelope returning(EntityId sender, Stored body, Verdict why) {
        return new Deliver(sender, body, null, new Returned(why.cause(), why.detail()));
    }

    static Envelope spawning(EntityId home, Stored state, Position at) {
        return new Spawn(home, state, at);
    }

    static Envelope attendance(EntityId match, boolean present, long asOf) {
        return present ? new Present(match, asOf) : new Absent(match, asOf);
    }

    /**
     * The message's envelope, if it has one.
     *
     * @throws JacksonException if this build cannot read it
     */
    static @Nullable Envelope in(Message message) {
        Stored body = message.body();
        return body != null && body.type().equals(TYPE) ? READER.readValue(body.json()) : null;
    }

    /** The game's record in a message, whether or not that has an envelope. It throws as {@link #in} does. */
    static @Nullable Stored recordIn(Message message) {
        Envelope envelope = in(message);
        return envelope == null ? message.body() : envelope.body();
    }

    /** Refuses an envelope that lacks a part, which would otherwise fail outside any handler. */
    private static ObjectReader reader() {
        JsonMapper.Builder mapper = Json.LENIENT.rebuild();
        for (Class<?> part : List.of(EntityId.class, Stored.class, Position.class, HitShape.class, ReturnCause.class)) {
            mapper.withConfigOverride(part, each -> each.setNullHandling(JsonSetter.Value.forValueNulls(Nulls.FAIL)));
        }
        return mapper.build().readerFor(Envelope.class);
    }

    default Stored sealed() {
        return new Stored(TYPE, 1, Json.write(this));
    }
}
