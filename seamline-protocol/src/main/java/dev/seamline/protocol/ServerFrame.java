package dev.seamline.protocol;

import java.nio.ByteBuffer;
import java.util.Map;

/** What a server sends. All but snapshots show only what is stored. Any frame may be lost, repeated or late. */
public sealed interface ServerFrame {
    /**
     * The session is attached to this connection.
     *
     * @param player the player's entity ID
     * @param storedInput the session's last applied input; the client resends those after it
     * @param eventsAcked the last event that a client of this player acknowledged
     * @param lastEvent the newest event that exists
     * @param actionWindow how far past {@code answeredBelow} an action's sequence may be, exclusive
     * @param inputWindow how far past the stored input an input's sequence may be, inclusive
     */
    record Welcome(
            String player,
            long session,
            long storedInput,
            long eventsAcked,
            long lastEvent,
            int tickMs,
            int actionWindow,
            int inputWindow)
            implements ServerFrame {}

    /** The one answer to an action. */
    record Answer(long sequence, Outcome outcome, String detail) implements ServerFrame {}

    /**
     * The one answer to an action, from a newer server. The action may have run or not.
     *
     * @param outcome a number past those of {@link Outcome}
     */
    record UnknownAnswer(long sequence, long outcome, String detail) implements ServerFrame {}

    /**
     * An input was passed over, because the game has no handler for it or it does not fit its record. Not every such
     * input is reported.
     *
     * @param type the record's name
     */
    record InvalidInput(long sequence, String type, String reason) implements ServerFrame {}

    /**
     * The player's stored state and wallet, as their difference from an earlier status. It is sent before the answers
     * of the same commit, unless it has to wait for acks.
     *
     * @param version orders statuses: keep the highest
     * @param revision counts the changes that actions, messages and timers made to the state or the wallet
     * @param baseVersion of the earlier status, or 0 if it is whole
     * @param state the splices of all parts, one after the other, are one patch
     * @param balances those that changed, with 0 for one that is gone. None of these assets has data
     * @param items the unique items that came or changed, by ID. Each has a balance of 1
     */
    record Status(
            long version,
            long revision,
            long baseVersion,
            Part part,
            TextPatch state,
            Map<String, Long> balances,
            Map<String, Item> items)
            implements ServerFrame {
        /**
         * Which piece of a large status a frame is.
         *
         * @param series the same for parts that belong together, and higher for later ones
         * @param index from 0
         */
        public record Part(long series, int index, int count) {
            public static final Part ONLY = new Part(0, 0, 1);
        }

        /** A unique item's record, as a patch of its JSON in the earlier status, and whether it is locked. */
        public record Item(String type, TextPatch data, boolean locked) {}
    }

    /**
     * A reliable event, sent until it is acknowledged and shown once, in order.
     *
     * @param oldest the oldest event that the server still holds; unseen ones before it are gone
     */
    record Event(long number, long oldest, Payload payload) implements ServerFrame {}

    /**
     * What the player sees now. It may run ahead of the store. Keep the one with the highest epoch, then tick.
     *
     * @param node the node that owns the player
     * @param appliedInput the last input applied; a crash can take it back as far as {@code storedInput}
     * @param baseAge how many ticks older the view is that the delta is written against, or 0 for none
     * @param delta see {@link DeltaReader}; nobody may change it or move its position
     */
    record Snapshot(
            long epoch, long tick, long node, long appliedInput, long storedInput, int baseAge, ByteBuffer delta)
            implements ServerFrame {}

    /** Something fleeting that a body in view did. It is never sent again. */
    record Signal(String from, Payload payload) implements ServerFrame {}

    /**
     * The reply to an ack: the player's owner is reachable, or is about to be replaced.
     *
     * @param contentVersion of the content that the owner runs, or 0 if the game has none or the owner did not reply
     */
    record Pong(long contentVersion) implements ServerFrame {
        public Pong() {
            this(0);
        }
    }

    /** The last frame of a connection, but for the snapshots after {@link CloseCode#MOVED}. */
    record Close(CloseCode code, String reason) implements ServerFrame {}
}
