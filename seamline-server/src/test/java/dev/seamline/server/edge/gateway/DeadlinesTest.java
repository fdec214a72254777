package dev.seamline.server.edge.gateway;

import static dev.seamline.server.TestServers.soon;
import static org.assertj.core.api.Assertions.assertThat;

import dev.seamline.core.backend.Reply;
import dev.seamline.core.config.Limits;
import dev.seamline.core.content.ContentLibrary;
import dev.seamline.core.model.GatewayId;
import dev.seamline.protocol.ClientFrame;
import dev.seamline.protocol.FrameWriter;
import dev.seamline.server.TestServers;
import dev.seamline.server.base.bus.MailboxRegistry;
import dev.seamline.server.base.metrics.Metrics;
import dev.seamline.server.base.net.EventLoops;
import dev.seamline.server.base.net.ServerLimit;
import dev.seamline.server.base.time.Monotonic;
import dev.seamline.server.edge.http.ApiTokens;
import dev.seamline.server.edge.http.HttpApi;
import dev.seamline.store.JdbcStore;
import io.netty.channel.Channel;
import io.netty.handler.codec.DecoderException;
import io.netty.util.IllegalReferenceCountException;
import java.io.DataInputStream;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** How long a socket may wait at each stage. The sockets are real, and are told a later time than the clock's. */
class DeadlinesTest {
    private static final int HELLO_MS = 600_000;
    private static final String AUTHORIZED = " HTTP/1.1\r\nAuthorization: Bearer secret\r\n";

    private final List<ServerLimit> refusals = new CopyOnWriteArrayList<>();
    private final CompletableFuture<Channel> accepted = new CompletableFuture<>();
    private final CompletableFuture<Void> checking = new CompletableFuture<>();
    private final CompletableFuture<Optional<String>> player = new CompletableFuture<>();
    private final EventLoops loops = new EventLoops("test", 1);
    private final long startMs = Monotonic.nowMs();
    private JdbcStore store;
    private HttpApi api;
    private Gateways gateways;
    private Socket socket;
    private Channel listener;
    private Channel channel;

    @BeforeEach
    void connect(@TempDir Path folder) throws IOException {
        store = JdbcStore.open(TestServers.sqlite(folder), 1);
        api = new HttpApi(
                new ApiTokens("secret", "", ""),
                store,
                order -> new CompletableFuture<Reply>(),
                1,
                new ContentLibrary("game", List.of()),
                new Metrics(null));
        Quotas quotas = new Quotas(9, 9, new Proxies(List.of()), 9, HELLO_MS, 99, 99, 99);
        GatewayRules rules = new GatewayRules(this::check, false, List.of(), null, quotas, Limits.DEFAULTS, null);
        gateways = new Gateways(1, rules, loops, new MailboxRegistry(), null, api, refusals::add);
        GatewayLoop loop = new GatewayLoop(new GatewayId(1, 1), loops.all().get(0), gateways, new MailboxRegistry());
        listener = loops.listen(new InetSocketAddress("127.0.0.1", 0), "--port", made -> {
            loop.accept(made);
            accepted.complete(made);
        });
        socket = new Socket("127.0.0.1", ((InetSocketAddress) listener.localAddress()).getPort());
        socket.setSoTimeout(60_000);
        channel = accepted.join();
    }

    private Optional<String> check(String token) {
        checking.complete(null);
        return player.join();
    }

    @AfterEach
    void closeAll() throws IOException {
        player.complete(Optional.empty());
        socket.close();
        gateways.close();
        loops.close();
        api.close();
        store.close();
    }

    private void send(String text) throws IOException {
        socket.getOutputStream().write(text.getBytes(StandardCharsets.ISO_8859_1));
    }

    private void readUntil(String end) throws IOException {
        StringBuilder read = new StringBuilder();
        DataInputStream in = new DataInputStream(socket.getInputStream());
        while (read.indexOf(end) < 0) {
            read.append((char) in.readUnsignedByte());
        }
    }

    private boolean isOpenAt(long nowMs) throws Exception {
        return channel.eventLoop()
                .submit(() -> {
                    channel.pipeline().get(WebSocketWire.class).socket.upkeep(nowMs);
                    return channel.isOpen();
                })
                .get();
    }

    private void assertClosedAfter(int waitMs) throws Exception {
        assertThat(isOpenAt(startMs + waitMs - 1)).isTrue();
        assertThat(isOpenAt(Monotonic.nowMs() + waitMs)).isFalse();
        assertThat(socket.getInputStream()).asString(StandardCharsets.UTF_8).isBlank();
    }

    @Test
    void aSocketThatNeverShakesHandsIsClosedAndCounted() throws Exception {
        assertClosedAfter(HELLO_MS);
        assertThat(refusals).containsExactly(ServerLimit.HELLO_TIMEOUT);
    }

    private void shakeHands() throws IOException {
        send("GET /ws HTTP/1.1\r\nHost: x\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n"
                + "Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n");
        readUntil("\r\n\r\n");
    }

    /** A client that is told of a protocol error does not come back. */
    @Test
    void aFailureOfTheServersOwnDecoderIsNotBlamedOnTheClient() throws Exception {
        shakeHands();
        channel.pipeline().fireExceptionCaught(new DecoderException(new IllegalReferenceCountException()));

        assertThat(socket.getInputStream()).asString(StandardCharsets.UTF_8).doesNotContain("not a valid");
        assertThat(refusals).isEmpty();
    }

    @Test
    void aLoginWhoseCheckNeverEndsIsPutOff() throws Exception {
        shakeHands();
        byte[] hello = new FrameWriter()
                .write(new ClientFrame.Hello(ClientFrame.VERSION, "ada", 0, "secret", 1))
                .toByteArray();
        // One binary message, with a mask of zeros.
        socket.getOutputStream().write(new byte[] {(byte) 0x82, (byte) (0x80 | hello.length), 0, 0, 0, 0});
        socket.getOutputStream().write(hello);
        soon().until(checking::isDone);

        assertThat(isOpenAt(startMs + HELLO_MS - 1)).isTrue();
        assertThat(refusals).isEmpty();
        isOpenAt(Monotonic.nowMs() + HELLO_MS);

        assertThat(refusals).containsExactly(ServerLimit.HELLO_TIMEOUT);
        readUntil("The token could not be checked in time.");
    }

    @Test
    void aListenerThatMeetsAFullHeapNeedsNoTimerToGoOn() throws Exception {
        assertThat(listener.eventLoop()
                        .submit(() -> {
                            listener.pipeline().fireExceptionCaught(new OutOfMemoryError());
                            return listener.config().isAutoRead();
                        })
                        .get())
                .isTrue();
    }

    @Test
    void aCallsBodyHasThirtySeconds() throws Exception {
        send("PUT /v1/matches/m/result" + AUTHORIZED + "Expect: 100-continue\r\nContent-Length: 9\r\n\r\n");
        readUntil("100 Continue\r\n\r\n");

        assertClosedAfter(30_000);
        assertThat(refusals).isEmpty();
    }

    @Test
    void anIdleConnectionOfTheApiHasTwoMinutes() throws Exception {
        send("GET /v1/players/ada/wallet" + AUTHORIZED + "\r\n");
        readUntil("{\"balances\":{}}");

        assertClosedAfter(120_000);
        assertThat(refusals).isEmpty();
    }
}
