package dev.seamline.core.backend;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.seamline.api.EntityId;
import dev.seamline.api.EntityId.Names;
import dev.seamline.api.Goods;
import dev.seamline.api.MatchResult;
import dev.seamline.api.ServiceReply;
import dev.seamline.core.model.OperationId;
import dev.seamline.core.store.UsedKey;
import dev.seamline.protocol.Payload;
import java.util.Locale;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One request to an entity's owner. Each is safe to send again, and must be until it is answered.
 *
 * @param key tells orders of one kind to one entity apart
 * @param text the reason for voiding, the ID to forget, or the number of a timer
 * @param command one of the game's own records
 */
@JsonInclude(JsonInclude.Include.NON_NULL)
public record Order(
        Kind kind,
        EntityId entity,
        String key,
        Goods debit,
        Goods credit,
        @Nullable MatchResult result,
        @Nullable ServiceReply reply,
        String text,
        @Nullable Payload command) {
    /** The kind of the matches that are played elsewhere, whose names are the caller's own. */
    public static final String OUTSIDE_MATCH = "match";

    /** The longest key, which leaves room for its namespace. */
    public static final int MAX_KEY_CHARS = 200;

    /** Sent by name. */
    public enum Kind {
        OPERATE,
        REVERSE,
        SETTLE,
        VOID,
        RETRY,
        REPLY,
        ERASE,
        FORGET,
        RETRY_TIMER,
        DISCARD_TIMER,
        COMMAND
    }

    public Order {
        if (!key.isEmpty() && Names.check("A key", key).length() > MAX_KEY_CHARS) {
            throw new IllegalArgumentException(
                    "A key must have 1 to " + MAX_KEY_CHARS + " characters, but has " + key.length() + ".");
        }
        credit.requireNoItems();
        // The entity's owner relies on the fields of each kind.
        boolean whole = switch (kind) {
            case SETTLE -> result != null;
            case REPLY -> reply != null;
            case COMMAND -> command != null && !key.isEmpty();
            case FORGET ->
                Stream.of(key, text).map(EntityId::new).allMatch(id -> id.kind().equals(EntityId.PLAYER));
            case RETRY_TIMER, DISCARD_TIMER ->
                Long.toString(Long.parseLong(text)).equals(text);
            case OPERATE, REVERSE, VOID, RETRY, ERASE -> true;
        };
        if (!whole) {
            throw new IllegalArgumentException(
                    "This order lacks what the kind " + kind + " needs. Make it with a factory method of Order.");
        }
    }

    /** An order of any kind but a command. */
    public Order(
            Kind kind,
            EntityId entity,
            String key,
            Goods debit,
            Goods credit,
            @Nullable MatchResult result,
            @Nullable ServiceReply reply,
            String text) {
        this(kind, entity, key, debit, credit, result, reply, text, null);
    }

    /**
     * Runs the entity's {@linkplain dev.seamline.api.KindRules#onCommand handler} of a record, once per key. A refusal is
     * kept too. {@link Reply#result} and {@link Reply#reason} read the answer.
     */
    public static Order command(EntityId entity, String key, Record command) {
        return command(entity, key, Payload.of(command));
    }

    /** The same, for a program that lacks the record's class. */
    public static Order command(EntityId entity, String key, Payload command) {
        return new Order(
                Kind.COMMAND, entity, Names.check("A key", key), Goods.NONE, Goods.NONE, null, null, "", command);
    }

    /** Burns and mints, all or nothing, once per key. A refusal is kept too. The reply's JSON is an {@link OperationResult}. */
    public static Order operate(EntityId player, String key, Goods debit, Goods credit) {
        return new Order(
                Kind.OPERATE, player, Names.check("A key", key), debit.requireNoItems(), credit, null, null, "");
    }

    /** Undoes the operation with this key, once. The reply's JSON is an {@link OperationResult}. */
    public static Order reverse(EntityId player, String key) {
        return of(Kind.REVERSE, player, Names.check("A key", key), "");
    }

    /**
     * Settles an outside match with this result, or a match of the game with its standings. The reply's JSON is
     * the result that stands.
     */
    public static Order settle(MatchResult result) {
        return new Order(Kind.SETTLE, result.match(), "", Goods.NONE, Goods.NONE, result, null, "");
    }

    /** Voids a match, and refunds its entry fees. It is answered as {@link #settle} is. */
    public static Order voidMatch(EntityId match, String reason) {
        return of(Kind.VOID, match, "", reason);
    }

    /** Runs a match's review again now. The reply's JSON is its {@code MatchStatus}. */
    public static Order retry(EntityId match) {
        return of(Kind.RETRY, match, "", "");
    }

    /** Tries a failed timer again now. If it fails again, the order is refused, and the reply's JSON is a {@code FailedTimer}. */
    public static Order retryTimer(EntityId entity, long number) {
        return of(Kind.RETRY_TIMER, entity, "", Long.toString(number));
    }

    /** Ends a failed timer without its effect. */
    public static Order discardTimer(EntityId entity, long number) {
        return of(Kind.DISCARD_TIMER, entity, "", Long.toString(number));
    }

    /** Gives an entity the reply to its call of an outside service. Only the first reply to a call counts. */
    public static Order reply(EntityId caller, ServiceReply reply) {
        return new Order(Kind.REPLY, caller, reply.call(), Goods.NONE, Goods.NONE, null, reply, "");
    }

    /** Ends a player's connection, burns its goods, and deletes its row and those of the entities attached to it. */
    public static Order erase(EntityId player) {
        return of(Kind.ERASE, player, "", "");
    }

    /** Replaces an erased player's ID by another, wherever an entity's row holds it. */
    public static Order forget(EntityId entity, EntityId erased, EntityId pseudonym) {
        return of(Kind.FORGET, entity, pseudonym.text(), erased.text());
    }

    private static Order of(Kind kind, EntityId entity, String key, String text) {
        return new Order(kind, entity, key, Goods.NONE, Goods.NONE, null, null, text);
    }

    /** The name of its ledger rows' operation. */
    public String operation() {
        UsedKey.Name used = Orders.usedKey(this);
        return OperationId.ofOrder(entity, used == null ? kind.name().toLowerCase(Locale.ROOT) : used.key());
    }
}
