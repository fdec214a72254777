package dev.seamline.client;

import dev.seamline.protocol.ServerFrame;
import java.util.function.Consumer;

/** Two listeners as one. */
record ListenerPair(ClientListener earlier, ClientListener later) implements ClientListener {
    @Override
    public void onConnected(ServerFrame.Welcome welcome) {
        both(listener -> listener.onConnected(welcome));
    }

    @Override
    public void onDisconnected(String reason) {
        both(listener -> listener.onDisconnected(reason));
    }

    @Override
    public void onSessionExpired() {
        both(listener -> listener.onSessionExpired());
    }

    @Override
    public void onClosed(ClientClosedException cause) {
        both(listener -> listener.onClosed(cause));
    }

    @Override
    public void onChecking(PendingAction action) {
        both(listener -> listener.onChecking(action));
    }

    @Override
    public void onAnswer(PendingAction action, ActionResult result) {
        both(listener -> listener.onAnswer(action, result));
    }

    @Override
    public void onInvalidInput(ServerFrame.InvalidInput invalid) {
        both(listener -> listener.onInvalidInput(invalid));
    }

    @Override
    public void onEvent(GameEvent event) {
        both(listener -> listener.onEvent(event));
    }

    @Override
    public void onEventsLost(long first, long last) {
        both(listener -> listener.onEventsLost(first, last));
    }

    @Override
    public void onStatus(PlayerStatus status) {
        both(listener -> listener.onStatus(status));
    }

    @Override
    public void onSnapshot(WorldSnapshot snapshot) {
        both(listener -> listener.onSnapshot(snapshot));
    }

    @Override
    public void onSignal(GameSignal signal) {
        both(listener -> listener.onSignal(signal));
    }

    @Override
    public void onContent(long version) {
        both(listener -> listener.onContent(version));
    }

    private void both(Consumer<ClientListener> call) {
        try {
            call.accept(earlier);
        } finally {
            call.accept(later);
        }
    }
}
