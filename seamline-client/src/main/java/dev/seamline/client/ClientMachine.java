package dev.seamline.client;

import dev.seamline.protocol.Aim;
import dev.seamline.protocol.CloseCode;
import dev.seamline.protocol.FrameCodec;
import dev.seamline.protocol.MalformedFrameException;
import dev.seamline.protocol.Payload;
import dev.seamline.protocol.Pose;
import dev.seamline.protocol.ServerFrame;
import dev.seamline.protocol.WireLimits;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Executor;
import java.util.function.LongSupplier;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/**
 * Every decision of a client, with no I/O, thread, clock or randomness of its own. It is not thread-safe.
 *
 * <p>A shell reports what the {@link Transport} does, and calls {@link #poll} at the start, at the deadline that the
 * last poll returned, and after any other call. The listener and the futures are called at the end of those calls.
 */
public final class ClientMachine {
    /** A heartbeat that is due this soon goes with an input, and saves a packet. */
    private static final long EARLY_ACK_MS = 60;

    /** While the game works through events, the server waits for acks to send more. */
    private static final long BUSY_ACK_MS = 100;

    private final LongSupplier clockMs;
    private final Notices notices;
    private final Connection connection;
    private final Actions actions;
    private final Inputs inputs;
    private final Events events;
    private final Statuses statuses;
    private final Views views;

    private long ackDueMs = Connection.NEVER;
    private int tickMs;
    private long contentVersion;
    private @Nullable Interpolation interpolation;
    private @Nullable Prediction prediction;
    private @Nullable ClientClosedException closed;

    /**
     * Starts a new session. The first poll connects.
     *
     * @param clockMs a clock that never goes back
     * @param random makes session secrets, so outside tests it must be a {@code SecureRandom}
     */
    public ClientMachine(
            ClientOptions options,
            Transport transport,
            ClientListener listener,
            LongSupplier clockMs,
            RandomGenerator random) {
        this(options, transport, new Notices(listener, Runnable::run), clockMs, random, Runnable::run);
    }

    /** Resumes a saved session. Its actions are in {@link #unanswered}. */
    public ClientMachine(
            ClientOptions options,
            Transport transport,
            ClientListener listener,
            LongSupplier clockMs,
            RandomGenerator random,
            SavedSession saved) {
        this(options, transport, listener, clockMs, random);
        restore(saved);
    }

    /** For a shell with threads: {@code byHand} guards the calls that reach the machine through an action. */
    ClientMachine(
            ClientOptions options,
            Transport transport,
            Notices notices,
            LongSupplier clockMs,
            RandomGenerator random,
            Executor byHand) {
        this.clockMs = clockMs;
        this.notices = notices;
        connection = new Connection(options, transport, notices, clockMs, random);
        actions = new Actions(options, connection, notices, clockMs, byHand);
        inputs = new Inputs(connection, clockMs);
        events = new Events(notices);
        statuses = new Statuses(notices);
        views = new Views(notices, statuses);
    }

    /** Makes an action, named after the record's class, at the revision of the newest status. */
    public PendingAction act(Record action) {
        return act(Payload.of(action));
    }

    /** Makes an action at the revision that the player saw. */
    public PendingAction act(Record action, long revision) {
        return act(Payload.of(action), revision);
    }

    /** Makes an action from its name and JSON, at the revision of the newest status. */
    public PendingAction act(Payload action) {
        return act(action, statuses.revision());
    }

    /**
     * Makes an action from its name and JSON. If this throws, the action was not made.
     *
     * @throws IllegalArgumentException if it is larger than {@link WireLimits#ACTION_BYTES}
     * @throws ActionQueueFullException if too many actions wait already
     * @throws ClientClosedException if the client is closed
     */
    public PendingAction act(Payload action, long revision) {
        if (closed != null) {
            throw closed.again();
        }
        if (revision < 0 || revision > FrameCodec.MAX_NUMBER) {
            throw new IllegalArgumentException("No status has revision " + revision + "; pass that of status()");
        }
        Payloads.requireFits(action, WireLimits.ACTION_BYTES);
        return actions.act(
                action, revision, new Aim(interpolation == null ? 0 : interpolation.shownMs(), inputs.last()));
    }

    /** Sends an input, named after the record's class. See {@link #input(Payload)}. */
    public long input(Record input) {
        return input(Payload.of(input));
    }

    /**
     * Sends an input from its name and JSON.
     *
     * @return its sequence; or 0, and it is dropped, if the input window is full, the session has had no welcome yet,
     *     or the client is closed
     * @throws IllegalArgumentException if it is larger than {@link WireLimits#INPUT_BYTES}
     */
    public long input(Payload input) {
        Payloads.requireFits(input, WireLimits.INPUT_BYTES);
        long sequence = closed == null ? inputs.input(input) : 0;
        if (sequence != 0 && prediction != null) {
            prediction.input(input);
        }
        views.acknowledge(connection);
        if (connection.isWelcomed() && clockMs.getAsLong() >= ackDueMs - EARLY_ACK_MS) {
            acknowledge();
        }
        return sequence;
    }

    /**
     * The other bodies, where they should be drawn now: smoothly, three ticks in the past. Call it for each frame. An attack
     * in a later action is judged against what the last call showed.
     */
    public List<Pose> show() {
        long nowMs = clockMs.getAsLong();
        WorldSnapshot newest = views.snapshot().orElse(null);
        if (interpolation == null && newest != null) {
            interpolation = new Interpolation(tickMs);
            interpolation.add(newest, nowMs);
        }
        return interpolation == null ? List.of() : interpolation.show(nowMs);
    }

    /** Keeps a prediction up to date with each input and each snapshot. */
    public void predict(Prediction own) {
        prediction = own;
    }

    /** The newest stored state and wallet, or empty before the first. */
    public Optional<PlayerStatus> status() {
        return statuses.newest();
    }

    /** The newest snapshot, or empty before the first. */
    public Optional<WorldSnapshot> snapshot() {
        return views.snapshot();
    }

    /** The actions that have no answer yet, in order. */
    public List<PendingAction> unanswered() {
        return actions.unanswered();
    }

    /** Whether the client has a welcomed connection now. */
    public boolean isConnected() {
        return connection.isWelcomed() && !actions.isSettling();
    }

    /** Whether the client has stopped for good. */
    public boolean isClosed() {
        return closed != null;
    }

    /** Why it has stopped for good, if it has. */
    public Optional<ClientClosedException> closedBy() {
        return Optional.ofNullable(closed);
    }

    public ClientCounters counters() {
        return new ClientCounters(actions.resends(), actions.lookups(), inputs.repeats(), connection.reconnects());
    }

    /** What another client needs to take over from this one. It works after a close too. */
    public SavedSession save() {
        return new SavedSession(
                events.player(),
                connection.session(),
                connection.secret(),
                connection.attempt(),
                actions.nextSequence(),
                actions.save(),
                events.seen());
    }

    /** Stops for good. The futures of unanswered actions fail with an {@link OutcomeUnknownException}. */
    public void close() {
        if (connection.isWelcomed()) {
            // Without a last ack, the player's next client would be shown the latest events again.
            acknowledge();
        }
        stop(new ClientClosedException(null, "the game closed it"));
        notices.release();
    }

    /** The transport has opened its connection. */
    public void connected() {
        connection.opened(null);
    }

    /** As {@link #connected()}, with a token for this connection in place of that of the options. */
    public void connected(String token) {
        connection.opened(token);
    }

    /** The transport has lost its connection, or could not open it. */
    public void disconnected() {
        disconnected("the connection was lost");
    }

    /** As {@link #disconnected()}, with a reason for the listener. */
    public void disconnected(String reason) {
        if (connection.isActive()) {
            connection.lost(reason);
            notices.release();
        }
    }

    /** A frame has come on the current connection. */
    public void receive(ServerFrame frame) {
        if (!connection.isWelcomed() && !connection.isGreeting()) {
            return;
        }
        if (frame instanceof ServerFrame.Close close) {
            onClose(close);
        } else if (frame instanceof ServerFrame.Welcome welcome) {
            onWelcome(welcome);
        } else if (connection.isWelcomed()) {
            onSessionFrame(frame);
        } else if (frame instanceof ServerFrame.Answer answer && connection.isGreeting()) {
            // A server that turns a session away first gives the answers that it owes.
            actions.answered(answer);
        }
        if (actions.hasSettled()) {
            connection.drop("the saved actions are settled");
            startNewSession();
        }
        notices.release();
    }

    /** A snapshot has come on the connection that the client is {@linkplain Transport#move moving} from. */
    public void receiveWhileMoving(ServerFrame.Snapshot snapshot) {
        if (closed == null && !connection.isWelcomed()) {
            onSnapshot(snapshot);
            notices.release();
        }
    }

    /** The newest version of the game's content that it has heard of, or 0. */
    public long contentVersion() {
        return contentVersion;
    }

    /** Does what is due, and returns the clock's time for the next poll, or {@code Long.MAX_VALUE} once closed. */
    public long poll() {
        long nowMs = clockMs.getAsLong();
        connection.poll(nowMs);
        actions.poll(nowMs);
        inputs.poll(nowMs);
        if (connection.isWelcomed() && nowMs >= ackDueMs) {
            acknowledge();
        }
        if (nowMs >= views.seenDueMs()) {
            views.acknowledge(connection);
        }
        notices.release();
        long dueMs = Math.min(connection.dueMs(), actions.dueMs());
        return connection.isWelcomed()
                ? Math.min(Math.min(dueMs, views.seenDueMs()), Math.min(inputs.dueMs(), ackDueMs))
                : dueMs;
    }

    void restore(SavedSession saved) {
        connection.restore(saved);
        actions.restore(saved);
        events.restore(saved);
    }

    private void onWelcome(ServerFrame.Welcome welcome) {
        if (connection.session() != 0 && connection.session() != welcome.session()) {
            // Resending under another session's IDs could run an action twice.
            endSession(welcome.player());
        } else if (connection.isGreeting()) {
            connection.welcomed(welcome.session());
            events.welcomed(welcome);
            statuses.welcomed();
            views.welcomed();
            tickMs = Math.max(1, welcome.tickMs());
            actions.welcomed(welcome);
            // The first ack fetches the status and the events, in case they overtook the welcome.
            ackDueMs = clockMs.getAsLong();
            if (!actions.isSettling()) {
                inputs.welcomed(welcome);
                notices.tell(listener -> listener.onConnected(welcome));
            }
        }
    }

    private void onSessionFrame(ServerFrame frame) {
        connection.heard();
        if (frame instanceof ServerFrame.Answer answer) {
            actions.answered(answer);
        } else if (frame instanceof ServerFrame.Status status) {
            onStatus(status);
        } else if (frame instanceof ServerFrame.Snapshot snapshot) {
            onSnapshot(snapshot);
        } else if (frame instanceof ServerFrame.Signal signal) {
            notices.tell(listener -> listener.onSignal(new GameSignal(signal.from(), signal.payload())));
        } else if (frame instanceof ServerFrame.Event event && events.received(event)) {
            ackDueMs = clockMs.getAsLong();
        } else if (frame instanceof ServerFrame.Pong pong && pong.contentVersion() > contentVersion) {
            contentVersion = pong.contentVersion();
            notices.tell(listener -> listener.onContent(pong.contentVersion()));
        } else if (frame instanceof ServerFrame.InvalidInput invalid) {
            notices.tell(listener -> listener.onInvalidInput(invalid));
        } else if (frame instanceof ServerFrame.UnknownAnswer answer) {
            actions.answered(answer);
        }
    }

    private void onStatus(ServerFrame.Status frame) {
        try {
            if (statuses.received(frame)) {
                ackDueMs = clockMs.getAsLong();
            }
        } catch (MalformedFrameException e) {
            malformed(e);
        }
    }

    private void malformed(MalformedFrameException cause) {
        stop(new ClientClosedException(CloseCode.PROTOCOL_ERROR, cause.getMessage() + "; check the SDK's version"));
    }

    private void onSnapshot(ServerFrame.Snapshot frame) {
        long nowMs = clockMs.getAsLong();
        WorldSnapshot newest;
        try {
            newest = views.received(frame, nowMs);
        } catch (MalformedFrameException e) {
            malformed(e);
            return;
        }
        if (newest == null) {
            return;
        }
        inputs.progressed(frame.appliedInput(), frame.storedInput());
        if (interpolation != null) {
            interpolation.add(newest, nowMs);
        }
        if (prediction != null && newest.self().isPresent()) {
            prediction.reconcile(newest.self().get(), inputs.unapplied());
        }
    }

    private void onClose(ServerFrame.Close close) {
        String reason = close.code() + ", " + close.reason();
        switch (close.code()) {
            case RETRY -> connection.retry(reason);
            case MOVED -> connection.move(close.reason());
            case UNAVAILABLE -> connection.dropAndWaitLong(reason);
            case SESSION_EXPIRED -> endSession(close.reason());
            case UNAUTHORIZED -> {
                if (connection.renewToken()) {
                    connection.drop(reason);
                } else {
                    stop(new ClientClosedException(close.code(), reason, close.reason()));
                }
            }
            case KICKED -> {
                // So a save that is made from now on leads to a new login.
                startNewSession();
                stop(new ClientClosedException(close.code(), reason, close.reason()));
            }
            case REPLACED, PROTOCOL_ERROR, LOGIN_REFUSED ->
                stop(new ClientClosedException(close.code(), reason, close.reason()));
        }
    }

    /** The token's player has no such session. */
    private void endSession(String player) {
        if (player.equals(events.player()) || events.player().isEmpty()) {
            connection.drop("SESSION_EXPIRED, the server has forgotten the session");
            notices.tell(ClientListener::onSessionExpired);
        } else {
            String reason = "The session belongs to " + events.player() + ", and the token to " + player + ".";
            connection.drop(reason);
            actions.disown(reason);
        }
        startNewSession();
    }

    private void startNewSession() {
        connection.forgetSession();
        actions.sessionEnded();
        inputs.sessionEnded();
    }

    private void stop(ClientClosedException cause) {
        if (closed == null) {
            closed = cause;
            actions.closed(cause);
            notices.tell(listener -> listener.onClosed(cause));
            connection.close();
        }
    }

    private void acknowledge() {
        ackDueMs = clockMs.getAsLong() + (events.isShowing() ? BUSY_ACK_MS : Connection.HEARTBEAT_MS);
        connection.send(statuses.ack(actions.answeredBelow(), events.seen()));
    }
}
