package dev.seamline.api;

import com.fasterxml.jackson.annotation.JsonInclude;
import org.jspecify.annotations.Nullable;

/**
 * What came with a message.
 *
 * @param sender who sent it or, for a message that came back, who it was sent to
 * @param goods already in the receiver's wallet when the handler starts
 * @param cause why it came back, in an {@link KindRules#onReturned onReturned} handler; null in any other
 * @param reason the same as a sentence, which may be shown to a player; otherwise empty
 */
public record Delivery(
        EntityId sender,
        Goods goods,
        @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable ReturnCause cause,
        @JsonInclude(JsonInclude.Include.NON_EMPTY) String reason) {
    public Delivery(EntityId sender, Goods goods, @Nullable ReturnCause cause, @Nullable String reason) {
        this.sender = sender;
        this.goods = goods;
        this.cause = cause;
        this.reason = reason == null ? "" : reason;
    }

    /** What came with a message that is not on its way back. */
    public Delivery(EntityId sender, Goods goods) {
        this(sender, goods, null, "");
    }
}
