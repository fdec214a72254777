package dev.seamline.client;

import dev.seamline.api.spec.Variants;
import dev.seamline.client.netty.ContentDownloads;
import dev.seamline.client.netty.Dialer;
import dev.seamline.client.netty.EventLoops;
import dev.seamline.protocol.Payload;
import dev.seamline.protocol.Pose;
import dev.seamline.protocol.ServerFrame;
import io.netty.channel.EventLoop;
import io.netty.channel.EventLoopGroup;
import io.netty.util.concurrent.FutureListener;
import java.net.URI;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ScheduledExecutorService;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import javax.net.ssl.TrustManagerFactory;
import org.jspecify.annotations.Nullable;

/**
 * One player's connection to a game. It reconnects, resumes and resends by itself until it is closed.
 *
 * <p>Any thread may call it, and no call waits for the network. Listeners and futures are called on the client's event
 * loop, which other clients share: never block there, as by {@code join()} on an action.
 */
public final class SeamlineClient implements AutoCloseable {
    private final Shell shell;
    private final ClientRelay relay;
    private final ContentDownloads downloads;
    private final EventLoop loop;

    private SeamlineClient(Builder builder) {
        loop = (builder.group == null ? EventLoops.shared() : builder.group).next();
        relay = new ClientRelay(builder.eventHandlers);
        Dialer dialer = new Dialer(builder.servers, loop, builder.trust);
        downloads = new ContentDownloads(List.copyOf(builder.servers), builder.trust);
        shell = new Shell(
                builder.options, builder.tokens, builder.listener.andThen(relay), loop, dialer, builder.faults);
        FutureListener<Object> abandon = ended -> shell.abandon();
        loop.terminationFuture().addListener(abandon);
        var unused = relay.closed.thenRun(() -> loop.terminationFuture().removeListener(abandon));
    }

    /** Starts to connect with the defaults, and returns at once. Actions may be made before it is ready. */
    public static SeamlineClient connect(URI server, String token) {
        return builder(server, token).connect();
    }

    /** Starts to describe a client. The scheme picks the transport: {@code ws}, {@code wss} or {@code quic}. */
    public static Builder builder(URI server, String token) {
        return new Builder(server, token);
    }

    /** As {@link #builder(URI, String)}, for tokens that expire. */
    public static Builder builder(URI server, TokenSource tokens) {
        Builder builder = new Builder(server, "");
        builder.tokens = tokens;
        return builder;
    }

    /**
     * Completes at the first welcome, or fails if the client closes before. It waits as long as no server can be
     * reached; {@link ClientListener#onDisconnected} hears why.
     */
    public CompletableFuture<ServerFrame.Welcome> ready() {
        return relay.ready;
    }

    /** Completes, with the cause, once the client has stopped for good. */
    public CompletableFuture<ClientClosedException> closed() {
        return relay.closed;
    }

    /** Makes an action, and returns the future of its one answer. It is {@code submit(action).future()}. */
    public CompletableFuture<ActionResult> act(Record action) {
        return submit(action).future();
    }

    /** As {@link #act(Record)}, at the revision that the player saw instead of that of the newest status. */
    public CompletableFuture<ActionResult> act(Record action, long revision) {
        return submit(action, revision).future();
    }

    /** As {@link #act(Record)}, from a name and JSON. */
    public CompletableFuture<ActionResult> act(Payload action) {
        return submit(action).future();
    }

    /** Makes an action, named after the record's class. It throws as {@link ClientMachine#act(Payload, long)} does. */
    public PendingAction submit(Record action) {
        return submit(Payload.of(action));
    }

    /** As {@link #submit(Record)}, at the revision that the player saw. */
    public PendingAction submit(Record action, long revision) {
        Payload payload = Payload.of(action);
        return shell.call(machine -> machine.act(payload, revision));
    }

    /** As {@link #submit(Record)}, from a name and JSON. */
    public PendingAction submit(Payload action) {
        return shell.call(machine -> machine.act(action));
    }

    /** Sends an input, and returns its sequence or 0, as {@link ClientMachine#input(Payload)} does. */
    public long input(Record input) {
        return input(Payload.of(input));
    }

    /** As {@link #input(Record)}, from a name and JSON. */
    public long input(Payload input) {
        return shell.call(machine -> machine.input(input));
    }

    /** The newest stored state and wallet, or empty before the first. */
    public Optional<PlayerStatus> status() {
        return shell.read(ClientMachine::status);
    }

    /**
     * Fetches a record of the game's public content, in the newest version that this client has {@linkplain
     * ClientListener#onContent heard of}. Each call downloads it, and completes away from the event loop.
     */
    public <C extends Record> CompletableFuture<C> content(Class<C> type) {
        return content(type, shell.read(ClientMachine::contentVersion));
    }

    /** As {@link #content(Class)}, in one version. */
    public <C extends Record> CompletableFuture<C> content(Class<C> type, long version) {
        return downloads.fetch(Payload.typeOf(type), version).thenApply(json -> RecordReader.read(json, type));
    }

    /** The newest snapshot, or empty before the first. */
    public Optional<WorldSnapshot> snapshot() {
        return shell.read(ClientMachine::snapshot);
    }

    /** The other bodies, where they should be drawn now, as {@link ClientMachine#show} gives them. */
    public List<Pose> show() {
        return shell.read(ClientMachine::show);
    }

    /** Keeps a prediction of the player's own position up to date. Its step runs under the client's lock. */
    public void predict(Prediction own) {
        shell.change(machine -> machine.predict(own));
    }

    /** The actions that have no answer yet, in order, those of a saved session too. */
    public List<PendingAction> unanswered() {
        return shell.read(ClientMachine::unanswered);
    }

    /** Whether the client has a welcomed connection now. */
    public boolean isConnected() {
        return shell.read(ClientMachine::isConnected);
    }

    public ClientCounters counters() {
        return shell.read(ClientMachine::counters);
    }

    /** The size of all messages from the server so far, without what WebSocket, TLS or QUIC add. */
    public long bytesReceived() {
        return shell.bytesReceived();
    }

    /** What {@link Builder#resume} needs to take over from this client. It works after a close too. */
    public SavedSession save() {
        return shell.read(ClientMachine::save);
    }

    /** The thread that calls this client's listeners. A bot scheduled on it needs no lock. */
    public ScheduledExecutorService eventLoop() {
        return loop;
    }

    /** Stops for good. The futures of unanswered actions fail with an {@link OutcomeUnknownException}. */
    @Override
    public void close() {
        shell.change(ClientMachine::close);
    }

    /** Describes a client. It is not thread-safe. */
    public static final class Builder {
        private final List<URI> servers = new ArrayList<>();
        private final Map<String, Consumer<GameEvent>> eventHandlers = new HashMap<>();
        private final Map<String, Class<?>> eventTypes = new HashMap<>();
        private ClientOptions options;
        private ClientListener listener = new ClientListener() {};
        private LinkFaults faults = LinkFaults.NONE;
        private @Nullable TokenSource tokens;
        private @Nullable SavedSession saved;
        private @Nullable EventLoopGroup group;
        private @Nullable TrustManagerFactory trust;

        private Builder(URI server, String token) {
            servers.add(server);
            options = ClientOptions.of(token);
        }

        /** Adds a server of the same world. Each new connection goes to the next one in turn. */
        public Builder server(URI server) {
            servers.add(server);
            return this;
        }

        /** Changes how the client retries, as in {@code options(o -> o.withSilenceMs(5000))}. */
        public Builder options(UnaryOperator<ClientOptions> change) {
            options = change.apply(options);
            return this;
        }

        public Builder listener(ClientListener listener) {
            this.listener = listener;
            return this;
        }

        /**
         * Adds a handler for the reliable events that have this record's name, or that of any variant of a sealed interface.
         *
         * @throws IllegalArgumentException if another record of that name has a handler
         */
        public <E> Builder onEvent(Class<E> type, Consumer<? super E> handler) {
            Variants.require(type).forEach(variant -> onRecord(variant, event -> handler.accept(type.cast(event))));
            return this;
        }

        private void onRecord(Class<? extends Record> type, Consumer<Record> handler) {
            Class<?> earlier = eventTypes.putIfAbsent(Payload.typeOf(type), type);
            if (earlier != null && earlier != type) {
                throw new IllegalArgumentException(earlier.getName() + " and " + type.getName() + " are both sent as "
                        + Payload.typeOf(type) + "; give one another name with @RecordName, on the server too");
            }
            eventHandlers.merge(Payload.typeOf(type), event -> handler.accept(event.as(type)), Consumer::andThen);
        }

        /** Goes on with a saved session. The listener hears the answers to its actions. */
        public Builder resume(SavedSession saved) {
            this.saved = saved;
            return this;
        }

        /** Runs on this group, which the caller shuts down after closing the client. See {@link EventLoops}. */
        public Builder group(EventLoopGroup group) {
            this.group = group;
            return this;
        }

        /** Trusts these certificates instead of the JVM's. The host name is still checked. */
        public Builder trust(TrustManagerFactory trust) {
            this.trust = trust;
            return this;
        }

        /**
         * Trusts the certificates in a PEM file instead of the JVM's.
         *
         * @throws IllegalArgumentException if it cannot be read or holds none
         */
        public Builder trust(Path certificates) {
            return trust(TrustFile.read(certificates));
        }

        /** Drops and repeats frames on purpose. */
        public Builder faults(LinkFaults faults) {
            this.faults = faults;
            return this;
        }

        /** Starts to connect, and returns at once. */
        public SeamlineClient connect() {
            SeamlineClient client = new SeamlineClient(this);
            // The turn that follows any change opens the first connection.
            client.shell.change(machine -> {
                if (saved != null) {
                    machine.restore(saved);
                }
            });
            return client;
        }
    }
}
