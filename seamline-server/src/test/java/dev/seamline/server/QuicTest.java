package dev.seamline.server;

import static dev.seamline.server.TestServers.assertAuditIsClean;
import static dev.seamline.server.TestServers.balance;
import static dev.seamline.server.TestServers.earn;
import static dev.seamline.server.TestServers.get;
import static dev.seamline.server.TestServers.meadow;
import static dev.seamline.server.TestServers.soon;
import static dev.seamline.server.TestServers.sqlite;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.seamline.api.Entity;
import dev.seamline.api.Game;
import dev.seamline.client.ActionResult;
import dev.seamline.client.ClientListener;
import dev.seamline.client.Prediction;
import dev.seamline.client.SeamlineClient;
import dev.seamline.client.WorldSnapshot;
import dev.seamline.core.config.Limit;
import dev.seamline.protocol.Aim;
import dev.seamline.protocol.Body;
import dev.seamline.protocol.ClientFrame;
import dev.seamline.protocol.CloseCode;
import dev.seamline.protocol.FrameWriter;
import dev.seamline.protocol.Outcome;
import dev.seamline.protocol.Payload;
import dev.seamline.protocol.ServerFrame;
import dev.seamline.server.base.net.ServerLimit;
import java.io.IOException;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import org.assertj.core.api.ThrowingConsumer;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIf;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** QUIC, and that it gives a client what WebSocket does. */
class QuicTest {
    private static final int LONG_MS = 600_000;
    private static final ClientFrame.Ack HEARTBEAT = new ClientFrame.Ack(1, 0, 0);

    record Essay(String text) {}

    record Write(int letters) {}

    record Recite(int letters) {}

    record Wave(String padding) {}

    /** Its state, and so its snapshots, are as large as a test likes. */
    private static final Game WORDY = Game.define("wordy", rules -> {
        rules.tick(Duration.ofMillis(10)).world(100, 100);
        rules.player(Essay.class, id -> new Essay(""))
                .onAction(Write.class, (me, write) -> me.set(new Essay("x".repeat(write.letters()))))
                .onInput(Write.class, (me, write) -> me.set(new Essay("x".repeat(write.letters()))))
                .onAction(Recite.class, (me, recite) -> me.reply(new Essay("x".repeat(recite.letters()))))
                .onInput(Wave.class, Entity::signal);
    });

    @TempDir
    Path folder;

    private final TestServers rig = new TestServers();
    private Pem pem;

    @BeforeEach
    void makeCertificate() throws Exception {
        pem = Pem.in(folder);
    }

    @AfterEach
    void closeAll() {
        rig.close();
    }

    private Server start(ServerBuilder builder, String... flags) {
        return rig.start(pem.secure(builder)
                .gateways(2)
                .limit(Limit.LOGOUT_MS, LONG_MS)
                .flags("--hello-timeout-ms=" + LONG_MS)
                .flags(flags));
    }

    private ServerBuilder wordy() {
        return Seamline.server(WORDY).db(sqlite(folder)).port(0);
    }

    private RawQuic open(Server server) throws Exception {
        return rig.own(new RawQuic(pem, server.port()));
    }

    private RawQuic play(Server server, String token) throws Exception {
        RawQuic client = open(server).hello(token);
        client.next(ServerFrame.Welcome.class);
        return client;
    }

    private static ClientFrame.Act write(long sequence, int letters) {
        return new ClientFrame.Act(
                sequence, sequence, 0, 0, new Aim(0, 0), new Payload("Write", "{\"letters\":" + letters + "}"));
    }

    private static void assertClosed(RawQuic client, CloseCode code, String reason) throws InterruptedException {
        ServerFrame.Close close = client.next(ServerFrame.Close.class);
        assertThat(close.code()).isEqualTo(code);
        assertThat(close.reason()).contains(reason);
    }

    @Test
    void withATenthOfThePacketsLostEachActionAppliesOnceAndAHandoffCorrectsNoPrediction() throws IOException {
        int steps = 100;
        Server server = start(meadow(sqlite(folder))
                .nodes(4)
                .limit(Limit.GAP_MS, LONG_MS)
                .limit(Limit.INPUT_BURST_MS, LONG_MS)
                .limit(Limit.LEASE_MS, 60_000));
        LossyUdp proxy = rig.own(new LossyUdp(server.port(), 0.1, 20, 7));
        Stroll stroll = new Stroll();
        SeamlineClient ada = rig.connect(pem.client("quic", proxy.port(), "ada").listener(stroll));
        // Four nodes share the world in quarters, so a line through the middle crosses a border.
        get(ada.act(new Meadow.Jump(175, 175)));
        soon().until(() -> xOf(ada) == 175);
        ada.predict(stroll.prediction);
        soon().until(() -> stroll.prediction.position().isPresent());

        stroll.start(ada, steps);
        soon().until(() -> ada.snapshot().orElseThrow().appliedInput() == steps && stroll.owners.size() > 1);

        assertThat(stroll.answers).hasSize(steps).allMatch(answer -> get(answer).applied());
        soon().until(() -> balance(ada, "gold") >= steps);
        assertThat(balance(ada, "gold")).isEqualTo(steps);
        assertThat(xOf(ada)).isEqualTo(175 + steps * Stroll.STRIDE);
        assertThat(stroll.worstCorrection).isLessThan(0.01);
        assertThat(stroll.furthestAhead).as("the prediction's lead").isGreaterThanOrEqualTo(Stroll.STRIDE);
        assertThat(proxy.droppedUp).hasValueGreaterThan(5);
        assertThat(proxy.droppedDown).hasValueGreaterThan(5);
        assertThat(ada.counters().reconnects()).isZero();
        assertAuditIsClean(sqlite(folder));
    }

    private static double xOf(SeamlineClient client) {
        return client.snapshot().flatMap(WorldSnapshot::self).map(Body::x).orElse(-1.0);
    }

    /** Takes a step and earns a coin at each snapshot, so it keeps the server's pace on any machine. */
    private static final class Stroll implements ClientListener {
        static final double STRIDE = 0.5;

        final Prediction prediction = Prediction.of(
                Meadow.Walk.class, (at, walk) -> new Prediction.Point(at.x() + walk.dx() * STRIDE, at.y(), at.z()));
        final List<CompletableFuture<ActionResult>> answers = new CopyOnWriteArrayList<>();
        final Set<Long> owners = ConcurrentHashMap.newKeySet();
        volatile double worstCorrection;
        volatile double furthestAhead;
        private volatile SeamlineClient client;
        private int steps;

        void start(SeamlineClient walker, int count) {
            steps = count;
            client = walker;
        }

        @Override
        public void onSnapshot(WorldSnapshot snapshot) {
            if (client == null) {
                return;
            }
            double x = snapshot.self().orElseThrow().x();
            // Not the owners from before the jump's own handoff.
            if (x > 195) {
                owners.add(snapshot.node());
            }
            worstCorrection = Math.max(worstCorrection, prediction.correction());
            furthestAhead =
                    Math.max(furthestAhead, prediction.position().orElseThrow().x() - x);
            if (answers.size() < steps) {
                answers.add(client.act(new Meadow.Earn()));
                client.input(new Meadow.Walk(1, 0));
            }
        }
    }

    @Test
    void snapshotsTooLargeForADatagramKeepComingThroughLoss() throws IOException {
        LossyUdp proxy = rig.own(new LossyUdp(start(wordy()).port(), 0.1, 0, 11));
        SeamlineClient ada = rig.connect(pem.client("quic", proxy.port(), "ada"));

        // More of them than the streams that the client allows at first.
        for (int letters = 3_000; letters < 3_040; letters++) {
            awaitEssay(ada, letters);
        }
        awaitEssay(ada, 30_000);
    }

    private static void awaitEssay(SeamlineClient client, int letters) {
        client.input(new Write(letters));
        soon().until(() -> client.snapshot()
                .filter(seen -> seen.state(Essay.class).text().length() == letters)
                .isPresent());
    }

    @Test
    void aLargeSnapshotThatIsStuckHoldsUpNeitherAnswersNorNewerSnapshots() throws Exception {
        RawQuic ada = play(start(wordy().limit(Limit.CHECKPOINT_MS, LONG_MS)), "ada");
        // What an input changes is in each snapshot until it is stored.
        ada.send(new ClientFrame.Inputs(1, List.of(Payload.of(new Write(7_000)))));
        soon().until(() -> ada.stalledStreams.get() > 0);

        assertThat(ada.send(write(1, 0)).next(ServerFrame.Answer.class).sequence())
                .isEqualTo(1);
        ClientFrame.Inputs wave = new ClientFrame.Inputs(2, List.of(new Payload("Wave", "{\"padding\":\"\"}")));
        ada.datagram(new FrameWriter().write(wave).toByteArray());

        soon().until(() -> ada.inDatagrams.stream()
                .anyMatch(frame -> frame instanceof ServerFrame.Snapshot snapshot && snapshot.appliedInput() == 2));
        soon().until(() -> ada.inDatagrams.stream().anyMatch(ServerFrame.Signal.class::isInstance));
        assertThat(ada.stalledStreams)
                .as("large snapshots that the server keeps")
                .hasValue(1);
    }

    @Test
    void aBurstOfInputsLargerThanADatagramIsApplied() {
        SeamlineClient ada = rig.connect(pem.client("quic", start(wordy()).port(), "ada"));

        for (int i = 0; i < 40; i++) {
            ada.input(new Wave("x".repeat(480)));
        }

        soon().until(() -> ada.snapshot().map(WorldSnapshot::appliedInput).orElse(0L) == 40);
    }

    @Test
    void aQuicClientThatStopsReadingIsDroppedWhileOthersPlay() throws Exception {
        Server server = start(wordy(), "--gateways=1");
        RawQuic deaf = play(server, "deaf").send(write(1, 60_000));
        deaf.next(ServerFrame.Answer.class);
        deaf.main.config().setAutoRead(false);

        assertDroppedWhileOthersPlay(server, deaf::send);
    }

    @Test
    void aWebSocketClientThatStopsReadingIsDroppedWhileOthersPlay() throws Exception {
        Server server = rig.start(wordy().gateways(1).limit(Limit.LOGOUT_MS, LONG_MS));
        RawSocket deaf = rig.own(new RawSocket(server.port())).hello("deaf");
        deaf.next(ServerFrame.Welcome.class);
        deaf.send(write(1, 60_000)).next(ServerFrame.Answer.class);

        assertDroppedWhileOthersPlay(server, deaf::send);
    }

    /** The bystander shares the one gateway thread, and is served between any two of the deaf client's requests. */
    private void assertDroppedWhileOthersPlay(Server server, ThrowingConsumer<ClientFrame> deaf) {
        String scheme = server.uri().getScheme().equals("wss") ? "quic" : "ws";
        SeamlineClient bystander = rig.connect(pem.client(scheme, server.port(), "bystander"));
        // Each has an answer of 16 KB, of which the kernel's buffers take a few megabytes. Statuses would wait for
        // acks.
        for (int asked = 2; asked < 1_000 && server.counts().connections() == 2; asked++) {
            ClientFrame act = new ClientFrame.Act(asked, asked, 0, 0, Aim.NONE, Payload.of(new Recite(16_000)));
            var unused = catchThrowable(() -> deaf.acceptThrows(act));
            assertThat(get(bystander.act(new Write(asked))).applied()).isTrue();
        }
        soon().until(() -> server.counts().connections() == 1);
        awaitEssay(bystander, 1_234);
        assertThat(bystander.counters().reconnects()).isZero();
    }

    @Test
    void aBadMessageOrTokenClosesTheConnectionWithTheReason() throws Exception {
        Server server = start(wordy());

        assertClosed(play(server, "a").send(new byte[] {0}), CloseCode.PROTOCOL_ERROR, "no client frame has type 0");
        assertClosed(play(server, "b").datagram(new byte[] {99}), CloseCode.PROTOCOL_ERROR, "type 99");
        assertClosed(play(server, "c").send(new byte[65_537]), CloseCode.PROTOCOL_ERROR, "65536 bytes");
        assertClosed(open(server).send(write(1, 1)), CloseCode.PROTOCOL_ERROR, "Hello");
        assertClosed(open(server).send(new byte[] {1, 9}), CloseCode.PROTOCOL_ERROR, "version 9");
        RawQuic refused = open(server).hello("");
        assertClosed(refused, CloseCode.UNAUTHORIZED, "token");

        soon().until(() -> !refused.connection.isOpen());
        assertThat(server.counts().connections()).isZero();
    }

    @Test
    void aClientThatSendsTooMuchIsReadAgainInTheNextSecond() throws Exception {
        RawQuic eager = play(start(wordy(), "--frames-per-second=5"), "ada");
        for (int i = 0; i < 6; i++) {
            eager.send(HEARTBEAT).next(ServerFrame.Pong.class);
        }

        assertThat(eager.send(write(1, 1)).next(ServerFrame.Answer.class).outcome())
                .isEqualTo(Outcome.APPLIED);
    }

    @Test
    void bothTransportsCountTowardsTheLimitOfConnections() throws Exception {
        Server server = start(wordy(), "--max-connections=1");
        rig.connect(pem.client("wss", server.port(), "ada"));

        assertClosed(open(server).hello("bob"), CloseCode.UNAVAILABLE, "full");
    }

    @Test
    void bothTransportsCountTowardsTheLimitOfAnAddress() {
        Server server = start(meadow(sqlite(folder)), "--connections-per-address=1", "--proxies=none");
        SeamlineClient ada = rig.connect(pem.client("wss", server.port(), "ada"));
        SeamlineClient bob = rig.own(pem.client("quic", server.port(), "bob")
                .options(options -> options.withSilenceMs(1_000))
                .connect());

        soon().until(() -> server.metrics.refusals().count(ServerLimit.CONNECTIONS_PER_ADDRESS) > 0);
        assertThat(bob.ready()).isNotDone();
        ada.close();
        earn(bob);
    }

    @Test
    void aTrustedFileMayHoldTheServersKeyToo() throws Exception {
        Path both = Files.writeString(
                folder.resolve("both.pem"), Files.readString(pem.key()) + Files.readString(pem.issuer()));

        earn(rig.connect(
                pem.client("wss", start(meadow(sqlite(folder))).port(), "ada").trust(both)));
    }

    @Test
    void aSessionGoesOnOverTheOtherTransportAndALaterLoginReplacesIt() {
        int port = start(meadow(sqlite(folder))).port();
        SeamlineClient first = rig.connect(pem.client("wss", port, "ada"));
        earn(first);
        first.close();
        SeamlineClient second = rig.connect(pem.client("quic", port, "ada").resume(first.save()));
        earn(second);

        assertThat(get(second.ready()).session()).isEqualTo(get(first.ready()).session());
        assertThat(balance(second, "gold")).isEqualTo(2);
        rig.connect(pem.client("wss", port, "ada"));
        assertThat(get(second.closed()).getMessage()).contains("REPLACED");
    }

    @Test
    void aClientFallsBackToWebSocketWhereUdpGetsNoAnswer() throws IOException {
        Server server = start(meadow(sqlite(folder)));
        DatagramSocket mute = rig.own(new DatagramSocket(0, InetAddress.getLoopbackAddress()));

        earn(rig.connect(pem.client("quic", mute.getLocalPort(), "ada")
                .server(server.uri())
                .options(options -> options.withSilenceMs(1_500))));
    }

    @ParameterizedTest
    @ValueSource(strings = {"wss", "quic"})
    void aCertificateOfAnotherIssuerOrForAnotherNameIsRefused(String scheme) throws Exception {
        int port = start(meadow(sqlite(folder))).port();

        assertRefused(Pem.in(folder).client(scheme, port, "ada"));
        assertRefused(SeamlineClient.builder(URI.create(scheme + "://127.0.0.1:" + port), "ada"));
        assertRefused(SeamlineClient.builder(URI.create(scheme + "://localhost:" + port), "ada")
                .trust(pem.issuer()));
    }

    private void assertRefused(SeamlineClient.Builder builder) {
        CompletableFuture<String> reason = new CompletableFuture<>();
        try (SeamlineClient client = builder.options(options -> options.withSilenceMs(60_000))
                .listener(new ClientListener() {
                    @Override
                    public void onDisconnected(String why) {
                        reason.complete(why);
                    }
                })
                .connect()) {
            assertThat(get(reason)).contains("SSLHandshakeException");
            assertThat(client.ready()).isNotDone();
        }
    }

    @Test
    @EnabledIf(Postgres.AVAILABLE)
    void aDrainMovesAQuicClientToAServerThatItDidNotKnow() {
        String db = Postgres.SHARED.newDatabase();
        Server first = start(meadow(db));
        Server second = start(meadow(db));
        SeamlineClient ada = rig.connect(pem.client("quic", first.port(), "ada"));
        earn(ada);
        soon().until(() -> first.counts().peers() == 1 && second.isReady());

        first.close();
        earn(ada);

        assertThat(balance(ada, "gold")).isEqualTo(2);
        assertThat(second.counts().connections()).isEqualTo(1);
    }

    @Test
    void aUdpPortThatIsTakenStopsTheStart() throws IOException {
        DatagramSocket taken = rig.own(new DatagramSocket(0, InetAddress.getLoopbackAddress()));

        assertThatThrownBy(() -> start(wordy().port(taken.getLocalPort())))
                .isInstanceOf(StartException.class)
                .hasMessageContainingAll("Cannot listen", "--port");
    }
}
