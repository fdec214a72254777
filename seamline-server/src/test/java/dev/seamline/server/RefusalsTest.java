package dev.seamline.server;

import static dev.seamline.server.SocketTest.EARN;
import static dev.seamline.server.SocketTest.assertClosed;
import static dev.seamline.server.TestServers.earn;
import static dev.seamline.server.TestServers.meadow;
import static dev.seamline.server.TestServers.soon;
import static dev.seamline.server.TestServers.sqlite;
import static dev.seamline.server.TestServers.status;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.seamline.api.Game;
import dev.seamline.core.config.Limit;
import dev.seamline.protocol.Aim;
import dev.seamline.protocol.ClientFrame;
import dev.seamline.protocol.CloseCode;
import dev.seamline.protocol.FrameWriter;
import dev.seamline.protocol.Json;
import dev.seamline.protocol.Outcome;
import dev.seamline.protocol.Payload;
import dev.seamline.protocol.ServerFrame;
import dev.seamline.protocol.WireLimits;
import dev.seamline.server.base.net.ServerLimit;
import dev.seamline.server.base.time.Monotonic;
import dev.seamline.server.peer.ServerInfo;
import dev.seamline.verify.postgres.ThrowawayPostgres;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.function.Executable;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Each refusal comes about on real sockets, and is counted. One that has no story here does not compile. */
class RefusalsTest {

    record Essay(String text) {}

    @TempDir
    Path folder;

    private final TestServers rig = new TestServers();
    private Server server;
    private ServerLimit expected;

    @AfterEach
    void closeAll() {
        rig.close();
    }

    @ParameterizedTest
    @EnumSource
    void eachRefusalHappensIsCountedAndIsInTheManual(ServerLimit refusal) throws Throwable {
        expected = refusal;
        Executable story = switch (refusal) {
            case CONNECTIONS -> this::aFullServerSaysSoAndStillAnswersProbes;
            case CONNECTIONS_PER_ADDRESS -> this::anAddressGetsItsPlaceBackWhenItCloses;
            case ANONYMOUS_SOCKETS -> this::idleSocketsGiveWayAndPlayersDoNot;
            case ANONYMOUS_LINKS -> this::idleSocketsDoNotKeepAServerOut;
            case HELLO_TIMEOUT -> this::aSocketThatSaysNothingIsClosed;
            case WAITING_LOGINS -> this::aLoginThatWaitedTooLongIsPutOff;
            case BAD_TOKEN -> () -> assertClosed(start().open().hello(""), CloseCode.UNAUTHORIZED, "token");
            case BAD_MESSAGE ->
                () -> assertClosed(
                        start().play("ada").send(RawSocket.BINARY, new byte[WireLimits.CLIENT_MESSAGE_BYTES + 1]),
                        CloseCode.PROTOCOL_ERROR,
                        "65536 bytes");
            case FRAMES_PER_SECOND -> this::evenEmptyFragmentsCount;
            case ACTIONS_PER_SECOND ->
                () -> theRestWaitsForTheNextSecond("--actions-per-second=5", new ClientFrame.Lookup(9), 6);
            case INPUTS_PER_SECOND ->
                () -> theRestWaitsForTheNextSecond(
                        "--inputs-per-second=5",
                        new ClientFrame.Inputs(1, Collections.nCopies(6, new Payload("Walk", "{\"dx\":1,\"dy\":0}"))),
                        1);
            case WAITING_WORK -> this::actionsThatWaitedTooLongAreDroppedAndRunWhenSentAgain;
            case UNREAD_BYTES -> this::aClientThatNeverReadsIsDropped;
            case SILENCE ->
                () -> assertClosed(start("--limit.logout-ms=400").open().hello("ada"), CloseCode.RETRY, "silent");
        };

        story.execute();

        awaitCounted();
        assertThat(Files.readString(Path.of("../docs/limits.md")))
                .contains("`" + refusal.name().toLowerCase(Locale.ROOT) + "`");
    }

    private RefusalsTest start(String... flags) {
        return start(meadow(sqlite(folder)).flags(flags));
    }

    private RefusalsTest start(ServerBuilder builder) {
        server = rig.start(builder);
        assertThat(counted()).isZero();
        return this;
    }

    private long counted() {
        return server.metrics.refusals().count(expected);
    }

    private void awaitCounted() {
        soon().until(() -> counted() > 0);
    }

    private RawSocket open(String... headers) throws IOException {
        return rig.own(new RawSocket(server.port(), headers));
    }

    private RawSocket play(String token) throws IOException {
        RawSocket socket = open().hello(token);
        socket.next(ServerFrame.Welcome.class);
        return socket;
    }

    private Socket mute(int port) throws IOException {
        Socket socket = rig.own(new Socket(InetAddress.getLoopbackAddress(), port));
        socket.setSoTimeout(60_000);
        return socket;
    }

    private static void assertApplied(RawSocket socket) throws IOException {
        ServerFrame.Answer answer;
        do {
            answer = socket.next(ServerFrame.Answer.class);
        } while (answer.sequence() != EARN.sequence());
        assertThat(answer.outcome()).isEqualTo(Outcome.APPLIED);
    }

    private void aFullServerSaysSoAndStillAnswersProbes() throws Exception {
        start("--max-connections=1", "--probe-port=0", "--hello-timeout-ms=600000")
                .play("ada");

        assertThat(open().status).isEqualTo(503);
        assertThat(status(server.port(), "/healthz")).isEqualTo(200);
        assertThat(status(server.port(), "/readyz")).isEqualTo(200);
        assertThat(status(server.port(), "/other")).isEqualTo(404);

        soon().until(() -> {
            for (int i = 0; i < 64; i++) {
                mute(server.port());
            }
            return catchThrowable(() -> status(server.port(), "/healthz")) instanceof IOException;
        });
        assertThat(status(server.probePort, "/healthz")).isEqualTo(200);
        assertThat(status(server.probePort, "/readyz")).isEqualTo(200);
        assertThat(status(server.probePort, "/ws")).isEqualTo(404);
    }

    private void anAddressGetsItsPlaceBackWhenItCloses() throws IOException {
        RawSocket ada = start("--connections-per-address=2", "--proxies=none").play("ada");
        play("bob");

        assertThatThrownBy(() -> open("X-Forwarded-For: 192.0.2.1")).isInstanceOf(IOException.class);
        ada.close();
        earn(rig.connect(server.uri(), "eve"));
    }

    private void idleSocketsGiveWayAndPlayersDoNot() throws Exception {
        start(meadow(sqlite(folder)).apiToken(Api.TOKEN).flags("--max-anonymous=1", "--hello-timeout-ms=600000"));
        RawSocket ada = play("ada");
        new Api(server).balances("ada");
        Socket idle = mute(server.port());
        assertThat(counted()).isZero();

        earn(rig.connect(server.uri(), "bob"));

        assertThat(idle.getInputStream().read()).isEqualTo(-1);
        assertApplied(ada.send(EARN));
    }

    private void idleSocketsDoNotKeepAServerOut() throws IOException {
        assumeTrue(ThrowawayPostgres.availableForTests());
        String db = Postgres.SHARED.newDatabase();
        start(meadow(db).gateways(1));
        int port = Json.LENIENT
                .readValue(TestServers.sql(db, "SELECT address FROM node"), ServerInfo.class)
                .port();
        soon().until(() -> {
            for (int i = 0; i < 64; i++) {
                mute(port);
            }
            return counted() > 0;
        });

        Server joining = rig.start(meadow(db).gateways(1));

        soon().until(() -> joining.counts().peers() == 1);
    }

    private void aSocketThatSaysNothingIsClosed() throws IOException {
        start("--hello-timeout-ms=1000");
        Socket mute = mute(server.port());

        // On a busy machine, the time may be over before the handshake is, and then no reason can be given.
        soon().ignoreExceptionsInstanceOf(IOException.class)
                .untilAsserted(() -> assertClosed(open(), CloseCode.RETRY, "No Hello"));
        assertThat(mute.getInputStream().read()).isEqualTo(-1);
    }

    private void aLoginThatWaitedTooLongIsPutOff() throws IOException {
        AtomicInteger asked = new AtomicInteger();
        CompletableFuture<Optional<String>> slow = new CompletableFuture<>();
        start(meadow(sqlite(folder)).authenticator(token -> {
            asked.incrementAndGet();
            return slow.join();
        }));
        for (int i = 0; i < 16; i++) {
            open().hello("slow");
        }
        soon().until(() -> asked.get() == 16);
        RawSocket late = open().hello("late");
        // The pong shows that the hello before it has been read.
        late.send(RawSocket.PING, new byte[0]).awaitPong();
        var unused = slow.completeOnTimeout(Optional.empty(), 1_600, TimeUnit.MILLISECONDS);

        assertClosed(late, CloseCode.UNAVAILABLE, "cannot check tokens");
        assertThat(asked).hasValue(16);
    }

    private void evenEmptyFragmentsCount() throws IOException {
        start("--frames-per-second=50");
        long startMs = Monotonic.nowMs();
        RawSocket eager = play("ada").send(0x02, new FrameWriter().write(EARN).toByteArray());
        for (int i = 0; i < 60; i++) {
            eager.send(0x00, new byte[0]);
        }
        soon().until(() -> eager.send(0x00, new byte[0]) != null && counted() > 0);

        assertApplied(eager.send(0x80, new byte[0]));
        assertThat(Monotonic.nowMs() - startMs).isGreaterThanOrEqualTo(1_000);
    }

    private void theRestWaitsForTheNextSecond(String flag, ClientFrame frame, int times) throws IOException {
        start(flag);
        long startMs = Monotonic.nowMs();
        RawSocket eager = play("ada");
        FrameWriter message = new FrameWriter();
        Collections.nCopies(times, frame).forEach(message::write);
        eager.send(RawSocket.BINARY, message.toByteArray());
        awaitCounted();

        assertApplied(eager.send(EARN));
        assertThat(Monotonic.nowMs() - startMs).isGreaterThanOrEqualTo(1_000);
    }

    private void actionsThatWaitedTooLongAreDroppedAndRunWhenSentAgain() throws IOException {
        RawSocket eager = start(Seamline.server(Quarry.game(100))
                        .db(sqlite(folder))
                        .port(0)
                        .nodes(1))
                .play("ada");
        Payload dig = new Payload("Dig", "{\"note\":\"\"}");
        FrameWriter message = new FrameWriter();
        IntStream.rangeClosed(1, 60)
                .forEach(sequence -> message.write(new ClientFrame.Act(sequence, 1, 0, 0, Aim.NONE, dig)));
        eager.send(RawSocket.BINARY, message.toByteArray());
        awaitCounted();

        eager.send(new ClientFrame.Lookup(60)).send(new ClientFrame.Act(59, 1, 0, 0, Aim.NONE, dig));

        Map<Long, Outcome> outcomes = new HashMap<>();
        while (!outcomes.containsKey(59L) || !outcomes.containsKey(60L)) {
            ServerFrame.Answer answer = eager.next(ServerFrame.Answer.class);
            outcomes.put(answer.sequence(), answer.outcome());
        }
        assertThat(outcomes)
                .containsEntry(59L, Outcome.APPLIED)
                .containsEntry(60L, Outcome.NOT_APPLIED)
                .doesNotContainKey(58L);
    }

    private void aClientThatNeverReadsIsDropped() throws IOException {
        Game wordy = Game.define(
                "wordy",
                rules -> rules.player(Essay.class, id -> new Essay(""))
                        .onAction(
                                Essay.class,
                                (author, essay) -> author.reply(new Essay(essay.text() + "x".repeat(16_000)))));
        start(Seamline.server(wordy).db(sqlite(folder)).port(0).limit(Limit.LOGOUT_MS, 600_000));
        RawSocket deaf = play("ada");

        AtomicLong made = new AtomicLong();

        // Each of these has a large answer. Statuses would wait for acks.
        soon().ignoreExceptionsInstanceOf(IOException.class).until(() -> {
            if (server.counts().connections() == 0) {
                return true;
            }
            long sequence = made.incrementAndGet();
            Payload essay = new Payload("Essay", "{\"text\":\"" + sequence + "\"}");
            deaf.send(new ClientFrame.Act(sequence, sequence, 0, 0, Aim.NONE, essay));
            return false;
        });

        assertThat(rig.connect(server.uri(), "ada").isConnected()).isTrue();
    }
}
