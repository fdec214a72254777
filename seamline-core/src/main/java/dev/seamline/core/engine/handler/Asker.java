package dev.seamline.core.engine.handler;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import dev.seamline.api.EntityId;
import dev.seamline.api.Goods;
import dev.seamline.core.model.Stored;
import org.jspecify.annotations.Nullable;

/**
 * One entity that waits for an ask. The ask carries all that its end needs, so an entity that has asked on may end, move or
 * be set aside without holding up the one before it. Goods here are shares of the message's, which has their items' data.
 *
 * @param action names the player's action that the reply answers
 * @param question what it asked, if it has a handler for a refusal
 * @param stake what it has added to the goods of those before it, and gets back after a refusal
 * @param takings what it was offered and did not pass on. It gets that unless the ask is refused
 * @param result its own reply to the one before it, which stands unless the ask is refused
 * @param resultGoods the goods of that reply
 */
@JsonInclude(JsonInclude.Include.NON_NULL)
public record Asker(
        EntityId id,
        @Nullable String action,
        @JsonSetter(nulls = Nulls.SET) @Nullable Stored question,
        @Nullable Goods stake,
        @Nullable Goods takings,
        @JsonSetter(nulls = Nulls.SET) @Nullable Stored result,
        @Nullable Goods resultGoods) {
    /** The first asker, whose stake is all that the others have not added. */
    static Asker first(EntityId id, @Nullable String action, @Nullable Stored question) {
        return new Asker(id, action, question, null, null, null, null);
    }

    /** A share as it is stored. */
    static @Nullable Goods share(Goods goods) {
        return goods.isEmpty() ? null : new Goods(goods.amounts());
    }

    /** A share with its items' data. */
    static Goods of(Goods all, @Nullable Goods share) {
        return new Goods(requireNonNullElse(share, Goods.NONE).amounts(), all.items());
    }
}
