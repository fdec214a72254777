package dev.seamline.server.edge.gateway;

import dev.seamline.core.gateway.Gateway;
import dev.seamline.core.model.GatewayId;
import dev.seamline.protocol.FrameWriter;
import dev.seamline.protocol.ServerFrame;
import dev.seamline.server.base.bus.Mailbox;
import dev.seamline.server.base.bus.MailboxRegistry;
import dev.seamline.server.base.bus.Sender;
import dev.seamline.server.base.net.CoalescedTask;
import dev.seamline.server.base.net.EventLoops;
import dev.seamline.server.base.time.Monotonic;
import dev.seamline.server.edge.http.RequestHeads;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandler;
import io.netty.channel.EventLoop;
import io.netty.handler.codec.http.HttpObjectAggregator;
import io.netty.handler.codec.quic.QuicChannel;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** One event loop, its sockets and their gateway. What a turn of the loop produces is flushed together at its end. */
final class GatewayLoop {
    private static final int MESSAGES_PER_TURN = 4_096;

    /** Waking a node costs more than running an input, so inputs gather for this long. Anything else takes them along. */
    private static final int INPUTS_WAIT_MS = 10;

    private static final int UPKEEP_MS = 100;
    private static final int MOVE_STEPS = 200;
    private static final int MOVE_STEP_MS = 10;

    private final EventLoop loop;
    private final Gateways gateways;
    private final Sender sender;
    final Gateway gateway;
    private final CoalescedTask turn;
    private final Mailbox mailbox;
    private final FrameWriter scratch = new FrameWriter();
    private final Map<Long, ClientSocket> sockets = new HashMap<>();
    private final List<ClientSocket> unflushed = new ArrayList<>();
    private final ReadThrottle readThrottle = new ReadThrottle();
    private long nowMs = Monotonic.nowMs();
    private long lastNumber;
    private long upkeepAtMs;
    private boolean inputsWait;
    private @Nullable Future<?> nextPoll;
    private volatile long heldInputs;

    GatewayLoop(GatewayId id, EventLoop loop, Gateways gateways, MailboxRegistry mailboxes) {
        this.loop = loop;
        this.gateways = gateways;
        sender = new Sender(mailboxes);
        gateway = new Gateway(id, gateways.rules.limits(), () -> nowMs, sender);
        turn = new CoalescedTask(loop, this::turn);
        mailbox = new Mailbox(() -> {
            turn.request();
            readThrottle.wake();
        });
        mailboxes.add(id, mailbox);
        mailboxes.watchNodes(nodes -> execute(() -> gateway.nodes(nodes)));
        execute(this::poll);
    }

    /** Takes a TCP socket or a QUIC connection. */
    void accept(Channel channel) {
        if (channel instanceof QuicChannel quic) {
            quic.pipeline().addLast(new QuicWire(this, quic, gateways::isFull));
            return;
        }
        channel.pipeline().addLast(new WebSocketWire.ReadPause());
        Tls tls = gateways.rules.tls();
        if (tls != null) {
            channel.pipeline().addLast(tls.tcp().newHandler(channel.alloc()));
        }
        WebSocketWire wire = new WebSocketWire(channel, this::open);
        ChannelHandler api = gateways.api.handler(
                wire.socket::keepOpenFor, wire.socket::identified, headers -> RequestOrigin.isAtHome(channel, headers));
        channel.pipeline()
                .addLast(
                        RequestHeads.newCodec(),
                        api,
                        new HttpObjectAggregator(HttpRoutes.BODY_BYTES),
                        new HttpRoutes(gateways, wire.socket),
                        wire);
    }

    ClientSocket open(Channel channel, Wire wire) {
        long number = ++lastNumber;
        ClientSocket socket = new ClientSocket(this, gateways, channel, wire, number);
        sockets.put(number, socket);
        channel.closeFuture()
                .addListener(closed -> execute(() -> {
                    socket.end();
                    sockets.remove(number);
                }));
        return socket;
    }

    private void turn() {
        readClock();
        try {
            mailbox.drain(MESSAGES_PER_TURN, (to, message) -> gateway.receive(message));
        } finally {
            wakeReceivers();
            unflushed.forEach(ClientSocket::flush);
            unflushed.clear();
            if (!mailbox.isEmpty()) {
                turn.request();
            }
        }
        readThrottle.rest(mailbox);
    }

    private void wakeReceivers() {
        sender.post();
        if (!sender.holdsOnlyInputs()) {
            sender.flush();
        } else if (!inputsWait) {
            inputsWait = true;
            var unused = loop.schedule(this::sendInputs, INPUTS_WAIT_MS, TimeUnit.MILLISECONDS);
        }
    }

    private void sendInputs() {
        inputsWait = false;
        sender.flush();
    }

    /** Each poll brings on the next, unless an error such as a full heap comes between them. */
    void keepPolling() {
        execute(() -> {
            poll();
            sendInputs();
        });
    }

    private void poll() {
        if (nextPoll != null) {
            nextPoll.cancel(false);
        }
        long dueMs = nowMs + UPKEEP_MS;
        try {
            dueMs = Math.min(dueMs, gateway.poll());
            if (nowMs >= upkeepAtMs) {
                upkeepAtMs = nowMs + UPKEEP_MS;
                heldInputs = gateway.heldInputs();
                sockets.values().forEach(socket -> socket.upkeep(nowMs));
            }
        } finally {
            turn.request();
            nextPoll = loop.schedule(() -> execute(this::poll), Monotonic.nanosUntil(dueMs), TimeUnit.NANOSECONDS);
        }
    }

    /** Runs a task on this loop, and then a turn. */
    void execute(Runnable task) {
        EventLoops.execute(loop, () -> {
            readClock();
            task.run();
            turn.request();
        });
    }

    /** A client has sent inputs. */
    void inputsRead() {
        readThrottle.input(nowMs);
    }

    /** Sets the gateway's clock, which stands still between one piece of work and the next. */
    long readClock() {
        nowMs = Monotonic.nowMs();
        return nowMs;
    }

    long nowMs() {
        return nowMs;
    }

    void turnSoon() {
        turn.request();
    }

    void flushSoon(ClientSocket socket) {
        unflushed.add(socket);
    }

    void sendAwayInSteps() {
        execute(() -> sendAway(List.copyOf(sockets.values()).iterator(), 1 + sockets.size() / MOVE_STEPS));
    }

    private void sendAway(Iterator<ClientSocket> left, int perStep) {
        for (int i = 0; i < perStep && left.hasNext(); i++) {
            left.next().sendAway();
        }
        turn.request();
        if (left.hasNext()) {
            var unused = loop.schedule(() -> sendAway(left, perStep), MOVE_STEP_MS, TimeUnit.MILLISECONDS);
        }
    }

    void sendAllAway() {
        sockets.values().forEach(ClientSocket::sendAway);
    }

    /** As of the last upkeep. Any thread may ask. */
    long heldInputs() {
        return heldInputs;
    }

    /** Valid until the next call. */
    ByteBuffer bytesOf(ServerFrame frame) {
        scratch.reset();
        return scratch.write(frame).buffer();
    }
}
