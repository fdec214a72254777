package dev.seamline.core.store;

import dev.seamline.api.EntityId;
import dev.seamline.api.Goods;
import dev.seamline.core.model.NodeId;
import dev.seamline.core.model.Stored;
import java.util.Comparator;
import org.jetbrains.annotations.ApiStatus;
import org.jspecify.annotations.Nullable;

/**
 * A message on its way: written in the sender's batch and deleted in the receiver's.
 *
 * @param from the sender or, for a return, the entity that refused it
 * @param body absent for goods alone
 * @param hops how often it was sent back, or on to an heir
 * @param wakeAtMs from when a sweep wakes a dormant receiver for it; also the order in which an inbox is read
 */
@ApiStatus.Internal
public record Message(
        Key key, EntityId from, Kind kind, @Nullable Stored body, Goods goods, int hops, long wakeAtMs) {
    /** The order of an inbox. */
    public static final Comparator<Message> OLDEST_FIRST = Comparator.comparingLong(Message::wakeAtMs)
            .thenComparing(message -> message.key().origin())
            .thenComparingLong(message -> message.key().number());

    /** The receiver, the node that wrote the message, and that node's count of messages. */
    public record Key(EntityId to, NodeId origin, long number) {}

    /** What the receiver may do with a message. Stored by name. */
    public enum Kind {
        /** From a handler. It may be refused. */
        ORDINARY,
        /** The same, from the handler of a client's action or input, or of another such message. */
        FROM_CLIENT,
        /** An ask. It may be refused, and wakes even a receiver that cannot be loaded, since somebody waits for it. */
        ASK,
        /** A refused message going back, or the reply to an ask. It cannot be refused. */
        RETURN,
        /** A reward, an award, a refund or an inheritance. It cannot be refused. */
        REWARD,
        /** Written with a cutover, so that the new owner finds the entity even if nobody tells it. */
        WAKE;

        public boolean mayBeRefused() {
            return this == ORDINARY || this == FROM_CLIENT || this == ASK;
        }
    }

    /** The same message, with other data for the items among its goods. */
    public Message with(Goods upgraded) {
        return new Message(key, from, kind, body, upgraded, hops, wakeAtMs);
    }

    /** The same message as a new row. */
    public Message postponed(Key newKey, long newWakeAtMs) {
        return new Message(newKey, from, kind, body, goods, hops, newWakeAtMs);
    }

    public EntityId to() {
        return key.to();
    }
}
