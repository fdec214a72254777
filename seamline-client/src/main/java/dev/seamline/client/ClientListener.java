package dev.seamline.client;

import dev.seamline.protocol.ServerFrame;

/**
 * Hears what happens to a client. Calls come one at a time and in order, and may call the client.
 *
 * <p>{@link #onConnected} comes before any status, snapshot, event or answer of its connection. An exception from a
 * call is logged, and the call counts as made.
 */
public interface ClientListener {
    /** The server has welcomed a connection: the first one, or a later one. */
    default void onConnected(ServerFrame.Welcome welcome) {}

    /** A connection, or a try to open one, has ended. The client reconnects by itself. */
    default void onDisconnected(String reason) {}

    /** The server has forgotten the session. The actions sent in it end as expired, and a new session follows. */
    default void onSessionExpired() {}

    /** The client has stopped for good. It is the last call. */
    default void onClosed(ClientClosedException cause) {}

    /** An action has had its last try. It may have run or not, and the client goes on asking. */
    default void onChecking(PendingAction action) {}

    /** An action has its answer. Its future is complete already. */
    default void onAnswer(PendingAction action, ActionResult result) {}

    /** The server passed over an input that the game cannot read. It tells of at most one a second. */
    default void onInvalidInput(ServerFrame.InvalidInput invalid) {}

    /** A reliable event, once and in order. */
    default void onEvent(GameEvent event) {}

    /** The server dropped the events from {@code first} to {@code last}, inclusive, before this client saw them. */
    default void onEventsLost(long first, long last) {}

    /** The stored state and wallet: once for each connection, and then whenever they change. */
    default void onStatus(PlayerStatus status) {}

    /** A snapshot that is newer than the last one of this connection. */
    default void onSnapshot(WorldSnapshot snapshot) {}

    /** The player's node runs a newer version of the game's content than this client has heard of, or the first. */
    default void onContent(long version) {}

    /** A signal from a body in view. */
    default void onSignal(GameSignal signal) {}

    /** A listener that gives each call to this one and then to another, even if this one throws. */
    default ClientListener andThen(ClientListener next) {
        return new ListenerPair(this, next);
    }
}
