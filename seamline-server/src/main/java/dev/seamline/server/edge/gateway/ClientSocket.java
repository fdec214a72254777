package dev.seamline.server.edge.gateway;

import dev.seamline.api.EntityId;
import dev.seamline.core.config.Limit;
import dev.seamline.protocol.ClientFrame;
import dev.seamline.protocol.CloseCode;
import dev.seamline.protocol.FrameCodec;
import dev.seamline.protocol.MalformedFrameException;
import dev.seamline.protocol.ServerFrame;
import dev.seamline.protocol.WireLimits;
import dev.seamline.server.base.net.ServerLimit;
import dev.seamline.server.base.time.Monotonic;
import io.netty.buffer.ByteBuf;
import io.netty.channel.Channel;
import io.netty.handler.codec.CodecException;
import io.netty.handler.codec.DecoderException;
import io.netty.handler.codec.quic.QuicException;
import java.io.IOException;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * One client's connection, from its first byte to its close, whatever {@link Wire} carries it. It runs on its gateway's
 * thread.
 */
final class ClientSocket {
    private static final Logger LOG = LoggerFactory.getLogger(ClientSocket.class);

    /** Closing with unread data resets the socket, and the client would lose the reason. */
    private static final int LINGER_MS = 1_000;

    private static final int MAX_UNSENT_BYTES = 1 << 20;
    private static final int MOVE_MS = 3_000;
    private static final int BYTES_PER_FRAME = 256;

    /** While snapshots are at most this far apart, a pong travels with the next and saves a packet. */
    private static final int PONG_WAIT_MS = 100;

    private enum State {
        /** In its transport's handshake. */
        OPENING,
        GREETING,
        CHECKING,
        PLAYING,
        /** Told to go elsewhere. It gets snapshots until it has, and is no longer read. */
        MOVING,
        CLOSING
    }

    private final GatewayLoop loop;
    private final Gateways gateways;
    private final long number;
    private final Channel channel;
    private final Wire wire;
    private final RateLimiter rates;
    private State state = State.OPENING;
    private Consumer<ClientFrame> receiver = early -> {};
    private boolean local;
    private boolean speaksApi;
    private boolean paused;
    private boolean unflushed;
    /** A decoder that has thrown may have lost its place, and would blame the client for what it reads next. */
    private boolean broken;

    private @Nullable ServerFrame owedPong;
    private long pongWaitsUntilMs;
    private long deadlineMs;

    ClientSocket(GatewayLoop loop, Gateways gateways, Channel channel, Wire wire, long number) {
        this.loop = loop;
        this.gateways = gateways;
        this.channel = channel;
        this.wire = wire;
        this.number = number;
        rates = new RateLimiter(gateways.rules.quotas());
        deadlineMs = Monotonic.nowMs() + gateways.rules.quotas().helloTimeoutMs();
    }

    /** The wire can carry frames. */
    void opened(boolean fromThisMachine) {
        if (state == State.OPENING) {
            state = State.GREETING;
            local = fromThisMachine;
        }
    }

    void read(ByteBuf message) {
        charge(message);
        if (state == State.CLOSING || broken) {
            return;
        }
        List<ClientFrame> frames;
        try {
            frames = FrameCodec.readClientFrames(message.nioBuffer());
        } catch (MalformedFrameException e) {
            refuse(
                    ServerLimit.BAD_MESSAGE,
                    CloseCode.PROTOCOL_ERROR,
                    "The message is refused: " + e.getMessage() + ".");
            return;
        }
        rates.addFrames(Math.max(0, frames.size() - 1));
        for (int i = 0; i < frames.size(); i++) {
            ClientFrame frame = frames.get(i);
            rates.addContent(frame);
            if (state == State.PLAYING) {
                if (frame instanceof ClientFrame.Inputs) {
                    loop.inputsRead();
                }
                receiver.accept(frame);
            } else if (state == State.GREETING) {
                greet(frame);
            }
        }
        keepToRates();
    }

    private void greet(ClientFrame frame) {
        if (!(frame instanceof ClientFrame.Hello hello)) {
            refuse(ServerLimit.BAD_MESSAGE, CloseCode.PROTOCOL_ERROR, "The first frame must be a Hello.");
            return;
        }
        state = State.CHECKING;
        gateways.logins.check(
                hello.token(),
                local,
                player -> loop.execute(() -> play(player, hello)),
                refusal -> loop.execute(() -> send(refusal)));
    }

    private void play(EntityId player, ClientFrame.Hello hello) {
        if (state != State.CHECKING) {
            return;
        }
        if (gateways.isDraining()) {
            sendAway();
            return;
        }
        state = State.PLAYING;
        gateways.loggedIn(1);
        identified();
        heard();
        // The connection keeps its hello, and a token may be most of its memory.
        ClientFrame.Hello tokenless =
                new ClientFrame.Hello(hello.version(), "", hello.session(), hello.secret(), hello.attempt());
        receiver = loop.gateway.open(number, player, tokenless, this::send);
    }

    /** Counts a message against the client's rate. */
    void charge(ByteBuf message) {
        rates.advance(loop.readClock());
        rates.addFrames(1 + message.readableBytes() / BYTES_PER_FRAME);
        heard();
        keepToRates();
    }

    private void heard() {
        if (state == State.PLAYING) {
            deadlineMs = loop.nowMs() + 2L * gateways.rules.limits().get(Limit.LOGOUT_MS);
        }
    }

    /** A client that sends too much is not read until time has made up for it. What it sent waits in its socket. */
    private void keepToRates() {
        ServerLimit exceeded = rates.exceeded();
        if (paused != (exceeded != null)) {
            paused = !paused;
            if (exceeded != null) {
                gateways.refused(exceeded);
            }
            wire.pause(paused);
        }
    }

    /** The socket has shown a player's token, or the API's. */
    void identified() {
        gateways.anonymous.remove(channel);
    }

    /** Moves the deadline of a socket that speaks the HTTP API. */
    void keepOpenFor(long ms) {
        speaksApi = true;
        deadlineMs = Monotonic.nowMs() + ms;
    }

    void upkeep(long nowMs) {
        if (broken && state != State.CLOSING) {
            drop();
        }
        if (nowMs >= pongWaitsUntilMs) {
            payPong();
        }
        if (paused) {
            rates.advance(nowMs);
            keepToRates();
        }
        if (nowMs >= deadlineMs) {
            switch (state) {
                case OPENING -> {
                    // A caller of the API never shakes hands, and has deadlines of its own.
                    if (!speaksApi) {
                        gateways.refused(ServerLimit.HELLO_TIMEOUT);
                    }
                    drop();
                }
                case GREETING -> refuse(ServerLimit.HELLO_TIMEOUT, CloseCode.RETRY, "No Hello came in time.");
                case CHECKING ->
                    refuse(ServerLimit.HELLO_TIMEOUT, CloseCode.UNAVAILABLE, "The token could not be checked in time.");
                case PLAYING -> refuse(ServerLimit.SILENCE, CloseCode.RETRY, "The client was silent for too long.");
                case MOVING, CLOSING -> drop();
            }
        }
    }

    void send(ServerFrame frame) {
        if (frame instanceof ServerFrame.Pong && loop.nowMs() < pongWaitsUntilMs) {
            owedPong = frame;
            return;
        }
        if (frame instanceof ServerFrame.Snapshot) {
            pongWaitsUntilMs = loop.nowMs() + PONG_WAIT_MS;
        }
        payPong();
        write(frame);
    }

    private void payPong() {
        ServerFrame pong = owedPong;
        if (pong != null) {
            owedPong = null;
            write(pong);
        }
    }

    private void write(ServerFrame frame) {
        if (state == State.OPENING
                || state == State.CLOSING
                || (state == State.MOVING && !(frame instanceof ServerFrame.Snapshot))) {
            return;
        }
        if (wire.unsentBytes() > MAX_UNSENT_BYTES) {
            // It would not read a reason. It resumes on a new connection, and is then told all that it lacks.
            gateways.refused(ServerLimit.UNREAD_BYTES);
            drop();
            return;
        }
        if (!unflushed) {
            unflushed = true;
            loop.flushSoon(this);
        }
        wire.add(frame, loop.bytesOf(frame));
        if (frame instanceof ServerFrame.Close close && close.code() == CloseCode.MOVED && state == State.PLAYING) {
            state = State.MOVING;
            deadlineMs = Monotonic.nowMs() + MOVE_MS;
        } else if (frame instanceof ServerFrame.Close close) {
            end();
            wire.flush();
            wire.finish(close.code());
        }
    }

    void flush() {
        unflushed = false;
        wire.flush();
    }

    /** Tells the client that this server is leaving. */
    void sendAway() {
        gateways.destination(local)
                .ifPresentOrElse(
                        url -> close(CloseCode.MOVED, wire.addressOf(url)),
                        () -> close(CloseCode.RETRY, "The server is stopping."));
    }

    void refuse(ServerLimit limit, CloseCode code, String reason) {
        if (state != State.CLOSING) {
            gateways.refused(limit);
        }
        close(code, reason);
    }

    void close(CloseCode code, String reason) {
        send(new ServerFrame.Close(code, reason));
    }

    void drop() {
        end();
        wire.drop();
    }

    /** Nothing more is read or sent. */
    void end() {
        if (state == State.PLAYING || state == State.MOVING) {
            // Later, because the gateway may be going through its connections now.
            loop.execute(() -> loop.gateway.closed(number));
            gateways.loggedIn(-1);
        }
        state = State.CLOSING;
        deadlineMs = Monotonic.nowMs() + LINGER_MS;
    }

    void readComplete() {
        loop.turnSoon();
    }

    void broke(Throwable cause, String transport) {
        boolean first = !broken;
        broken = true;
        // With a cause, it only wraps a failure of the decoder itself.
        if (cause instanceof DecoderException
                && cause.getCause() == null
                && state != State.OPENING
                && (first || state == State.CLOSING)) {
            refuse(
                    ServerLimit.BAD_MESSAGE,
                    CloseCode.PROTOCOL_ERROR,
                    "The message is not a valid " + transport + " message of at most " + WireLimits.CLIENT_MESSAGE_BYTES
                            + " bytes.");
            return;
        }
        drop();
        Throwable root = cause instanceof DecoderException && cause.getCause() != null ? cause.getCause() : cause;
        if (!(root instanceof IOException || root instanceof CodecException || root instanceof QuicException)) {
            LOG.error("A client's connection broke.", cause);
        }
    }
}
