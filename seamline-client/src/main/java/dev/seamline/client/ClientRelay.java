package dev.seamline.client;

import dev.seamline.protocol.ServerFrame;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Passes the machine's news to a client's futures and its event handlers. */
final class ClientRelay implements ClientListener {
    private static final Logger LOG = LoggerFactory.getLogger(ClientRelay.class);

    final CompletableFuture<ServerFrame.Welcome> ready = new CompletableFuture<>();
    final CompletableFuture<ClientClosedException> closed = new CompletableFuture<>();
    private final Map<String, Consumer<GameEvent>> eventHandlers;

    ClientRelay(Map<String, Consumer<GameEvent>> eventHandlers) {
        this.eventHandlers = Map.copyOf(eventHandlers);
    }

    @Override
    public void onConnected(ServerFrame.Welcome welcome) {
        ready.complete(welcome);
    }

    @Override
    public void onClosed(ClientClosedException cause) {
        ready.completeExceptionally(cause);
        closed.complete(cause);
    }

    @Override
    public void onInvalidInput(ServerFrame.InvalidInput invalid) {
        LOG.error("The server passed over input {} ({}): {}", invalid.sequence(), invalid.type(), invalid.reason());
    }

    @Override
    public void onEvent(GameEvent event) {
        eventHandlers.getOrDefault(event.payload().type(), unhandled -> {}).accept(event);
    }
}
