package dev.seamline.client;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.seamline.client.TestMachine.Buy;
import dev.seamline.client.netty.EventLoops;
import dev.seamline.protocol.ClientFrame;
import dev.seamline.protocol.CloseCode;
import dev.seamline.protocol.DeltaWriter;
import dev.seamline.protocol.FrameWriter;
import dev.seamline.protocol.Payload;
import dev.seamline.protocol.ServerFrame;
import dev.seamline.protocol.View;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.MultiThreadIoEventLoopGroup;
import io.netty.channel.nio.NioIoHandler;
import io.netty.handler.ssl.SslContextBuilder;
import java.net.URI;
import java.nio.file.Path;
import java.security.KeyStore;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.TrustManagerFactory;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(120)
class SeamlineClientTest {
    record Say(String text) {}

    private final TinyServer server = new TinyServer(null);
    private final URI uri = server.uri("ws://127.0.0.1");
    private final List<SeamlineClient> clients = new ArrayList<>();

    @AfterEach
    void closeAll() {
        clients.forEach(SeamlineClient::close);
        server.close();
    }

    @Test
    void actionsFromManyThreadsEachGetTheirOwnAnswerOverAFaultyLink() throws Exception {
        SeamlineClient client = connect(patient(uri).faults(new LinkFaults(0.2, 0.2, 1)));
        List<CompletableFuture<ActionResult>> answers = IntStream.range(0, 300)
                .parallel()
                .mapToObj(i -> client.act(new Buy(i)))
                .toList();

        for (int i = 0; i < answers.size(); i++) {
            assertThat(answers.get(i).get().result(Buy.class)).isEqualTo(new Buy(i));
        }
        assertThat(client.counters().resends()).isPositive();
        assertThat(server.frames(ClientFrame.Act.class).stream()
                        .map(ClientFrame.Act::sequence)
                        .distinct())
                .hasSize(300);
    }

    @Test
    void aMovedClientShowsItsOldServersSnapshotsUntilTheNewOneWelcomesIt() throws Exception {
        List<String> disconnections = new CopyOnWriteArrayList<>();
        CompletableFuture<WorldSnapshot> shown = new CompletableFuture<>();
        SeamlineClient client = connect(patient(uri).listener(new ClientListener() {
            @Override
            public void onDisconnected(String reason) {
                disconnections.add(reason);
            }

            @Override
            public void onSnapshot(WorldSnapshot snapshot) {
                shown.complete(snapshot);
            }
        }));
        client.ready().get();
        server.answering = false;
        CompletableFuture<ActionResult> answer = client.act(new Buy(1));

        try (TinyServer other = new TinyServer(null)) {
            server.push(new FrameWriter()
                    .write(new ServerFrame.Close(
                            CloseCode.MOVED, other.uri("ws://127.0.0.1").toString()))
                    .write(new ServerFrame.Snapshot(
                            1,
                            42,
                            1,
                            0,
                            0,
                            0,
                            new DeltaWriter().write(View.EMPTY, new View(42, "", "{}", false, List.of()))))
                    .toByteArray());

            assertThat(shown.get().tick()).isEqualTo(42);
            assertThat(answer.get().applied()).isTrue();
            assertThat(other.frames(ClientFrame.Hello.class)).allMatch(hello -> hello.session() == 7);
            server.newest.closeFuture().sync();
            assertThat(disconnections).isEmpty();
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "not a URL", "wss://127.0.0.1:1"})
    void aMoveToAnUnusableUrlLeadsToTheClientsOwnServer(String url) throws Exception {
        BlockingQueue<String> heard = new LinkedBlockingQueue<>();
        connect(patient(uri).listener(new ClientListener() {
            @Override
            public void onConnected(ServerFrame.Welcome welcome) {
                heard.add("connected");
            }

            @Override
            public void onDisconnected(String reason) {
                heard.add(reason);
            }
        }));
        heard.take();

        server.push(new FrameWriter()
                .write(new ServerFrame.Close(CloseCode.MOVED, url))
                .toByteArray());

        assertThat(heard.take()).isEqualTo("connected");
    }

    @Test
    void theFramesOfOneTurnShareMessagesThatFitTheLimit() throws Exception {
        // On a busy machine an early resend would fall in the same turn.
        SeamlineClient client = connect(patient(uri).options(options -> options.withResends(100_000, 100_000, 5)));
        client.ready().get();
        List<CompletableFuture<ActionResult>> answers = client.eventLoop()
                .submit(() -> IntStream.range(0, 6)
                        .mapToObj(i -> client.act(new Say("x".repeat(16_000))))
                        .toList())
                .get();
        answers.get(5).get();

        assertThat(server.messages.stream()
                        .map(frames -> frames.stream()
                                .filter(ClientFrame.Act.class::isInstance)
                                .count())
                        .filter(count -> count > 0))
                .startsWith(4L, 2L);
    }

    @Test
    void afterAMoveTheNextConnectionGoesToAnotherServer() throws Exception {
        try (TinyServer other = new TinyServer(null)) {
            URI otherUri = other.uri("ws://127.0.0.1");
            Semaphore welcomes = new Semaphore(0);
            connect(patient(uri).server(otherUri).listener(new ClientListener() {
                @Override
                public void onConnected(ServerFrame.Welcome welcome) {
                    welcomes.release();
                }
            }));
            welcomes.acquire();
            FrameWriter moved = new FrameWriter().write(new ServerFrame.Close(CloseCode.MOVED, otherUri + "/ws"));
            byte[] message = new byte[moved.size()];
            moved.buffer().get(message);
            server.push(message);
            welcomes.acquire();

            other.newest.close();
            welcomes.acquire();

            assertThat(server.frames(ClientFrame.Hello.class).stream()
                            .map(ClientFrame.Hello::attempt)
                            .distinct())
                    .hasSize(2);
        }
    }

    @Test
    void movesToTheNextServerAndResumesItsSession() throws Exception {
        try (TinyServer other = new TinyServer(null)) {
            server.answering = false;
            SeamlineClient client = connect(patient(uri).server(other.uri("ws://127.0.0.1")));
            client.ready().get();
            CompletableFuture<ActionResult> answer = client.act(new Buy(1));
            server.newest.close();

            assertThat(answer.get().applied()).isTrue();
            assertThat(other.frames(ClientFrame.Hello.class).get(0).session()).isEqualTo(7);
            assertThat(client.counters().reconnects()).isEqualTo(1);
        }
    }

    sealed interface News {}

    record Dawn() implements News {}

    record Rumour(News about) implements News {}

    @Test
    void oneHandlerHearsEachVariantOfASealedInterface() throws Exception {
        BlockingQueue<News> heard = new LinkedBlockingQueue<>();
        connect(patient(uri).onEvent(News.class, heard::add)).ready().get();
        server.push(new FrameWriter()
                .write(new ServerFrame.Event(1, 1, new Payload("Dawn", "{}")))
                .write(new ServerFrame.Event(2, 1, new Payload("Buy", "{}")))
                .write(new ServerFrame.Event(3, 1, new Payload("Rumour", "{\"about\":{\"$type\":\"Dawn\"}}")))
                .toByteArray());

        assertThat(List.of(heard.take(), heard.take())).containsExactly(new Dawn(), new Rumour(new Dawn()));
    }

    @Test
    void eventsReachTheirHandlerAndInputsTheServer() throws Exception {
        CompletableFuture<Say> said = new CompletableFuture<>();
        SeamlineClient client = connect(patient(uri).onEvent(Say.class, said::complete));
        client.ready().get();
        server.push(new FrameWriter()
                .write(new ServerFrame.Event(1, 1, new Payload("Buy", "{}")))
                .write(new ServerFrame.Event(2, 1, new Payload("Say", "{\"text\":\"hi\"}")))
                .toByteArray());

        assertThat(said.get()).isEqualTo(new Say("hi"));
        assertThat(client.input(new Buy(4))).isEqualTo(1);
        client.act(new Buy(1)).get();
        assertThat(server.frames(ClientFrame.Inputs.class))
                .contains(new ClientFrame.Inputs(1, List.of(new Payload("Buy", "{\"count\":4}"))));
    }

    @Test
    void aRestartLearnsWhatTheCloseLeftUnknown() throws Exception {
        server.answering = false;
        SeamlineClient first = connect(patient(uri));
        first.ready().get();
        CompletableFuture<ActionResult> unknown = first.act(new Buy(5));
        first.close();
        assertThatThrownBy(unknown::get).hasCauseInstanceOf(OutcomeUnknownException.class);
        server.newest.closeFuture().sync();

        server.answering = true;
        CompletableFuture<ActionResult> learned = new CompletableFuture<>();
        connect(patient(uri).resume(first.save()).listener(new ClientListener() {
            @Override
            public void onAnswer(PendingAction action, ActionResult result) {
                learned.complete(result);
            }
        }));
        assertThat(learned.get().result(Buy.class)).isEqualTo(new Buy(5));
    }

    @Test
    void aTokenSourceIsAskedAtEachConnectionAndMayFailOrBeSlow() throws Exception {
        List<Boolean> questions = new CopyOnWriteArrayList<>();
        CompletableFuture<String> slow = new CompletableFuture<>();
        Iterator<CompletableFuture<String>> first = List.of(
                        CompletableFuture.completedFuture("expired"),
                        CompletableFuture.<String>failedFuture(new IllegalStateException("offline")),
                        slow)
                .iterator();
        SeamlineClient client = connect(SeamlineClient.builder(uri, refused -> {
                    questions.add(refused);
                    return first.hasNext() ? first.next() : slow;
                })
                .options(options -> options.withSilenceMs(1_000).withChecking(ClientOptions.Checking.RESEND))
                .listener(new ClientListener() {
                    @Override
                    public void onDisconnected(String reason) {
                        if (!first.hasNext()) {
                            slow.complete("good");
                        }
                    }
                }));

        assertThat(client.act(new Buy(1)).get().applied()).isTrue();
        assertThat(questions).startsWith(false, true, true);
        int asked = questions.size();
        server.newest.close().sync();
        assertThat(client.act(new Buy(2)).get().applied()).isTrue();
        assertThat(questions.subList(asked, questions.size())).containsOnly(false);

        server.push(new FrameWriter()
                .write(new ServerFrame.Close(CloseCode.UNAUTHORIZED, "erased"))
                .toByteArray());
        assertThat(client.closed().get()).hasMessageContaining("erased");
    }

    @Test
    void aWrongTokenAMalformedMessageAndABadAddressEachSayWhy() throws Exception {
        SeamlineClient refused = connect(SeamlineClient.builder(uri, "bad"));
        assertThatThrownBy(() -> refused.ready().get()).hasMessageContaining("UNAUTHORIZED, wrong token");

        SeamlineClient confused = connect(patient(uri));
        confused.ready().get();
        server.push(new byte[] {0});
        assertThat(confused.closed().get().code()).contains(CloseCode.PROTOCOL_ERROR);

        assertThatThrownBy(() -> SeamlineClient.connect(server.uri("http://127.0.0.1"), "good"))
                .hasMessageContaining("ws://HOST:PORT");
    }

    @Test
    void runsOnNioAndFailsItsFuturesIfTheGroupIsGone() throws Exception {
        EventLoopGroup group = new MultiThreadIoEventLoopGroup(1, NioIoHandler.newFactory());
        SeamlineClient client = connect(patient(uri).group(group));
        client.ready().get();
        server.answering = false;
        CompletableFuture<ActionResult> answer = client.act(new Buy(1));
        group.shutdownGracefully(0, 5, TimeUnit.SECONDS).sync();

        assertThatThrownBy(answer::get).hasCauseInstanceOf(OutcomeUnknownException.class);
    }

    @Test
    void manyClientsShareOneThread() throws Exception {
        EventLoopGroup group = EventLoops.newGroup(1);
        try {
            List<CompletableFuture<ActionResult>> answers = IntStream.range(0, 100)
                    .mapToObj(i -> connect(patient(uri).group(group)).act(new Buy(i)))
                    .toList();
            for (int i = 0; i < answers.size(); i++) {
                assertThat(answers.get(i).get().result(Buy.class)).isEqualTo(new Buy(i));
            }
        } finally {
            group.shutdownGracefully(0, 5, TimeUnit.SECONDS).sync();
        }
    }

    @Test
    void tlsChecksTheCertificateAndItsHostName(@TempDir Path folder) throws Exception {
        KeyStore keys = certificateFor127001(folder.resolve("keys.p12"));
        KeyManagerFactory identity = KeyManagerFactory.getInstance("PKIX");
        identity.init(keys, "changeit".toCharArray());
        TrustManagerFactory trust = TrustManagerFactory.getInstance("PKIX");
        trust.init(keys);

        try (TinyServer secure =
                new TinyServer(SslContextBuilder.forServer(identity).build())) {
            assertThat(firstFailure(patient(secure.uri("wss://localhost")).trust(trust)))
                    .contains("SSLHandshakeException", "localhost found");
            assertThat(firstFailure(patient(secure.uri("wss://127.0.0.1")))).contains("SSLHandshakeException");
            assertThat(secure.messages).isEmpty();

            SeamlineClient client =
                    connect(patient(secure.uri("wss://127.0.0.1")).trust(trust));
            assertThat(client.act(new Buy(1)).get().applied()).isTrue();
        }
    }

    private String firstFailure(SeamlineClient.Builder builder) throws Exception {
        CompletableFuture<String> failure = new CompletableFuture<>();
        SeamlineClient client = connect(builder.listener(new ClientListener() {
            @Override
            public void onDisconnected(String reason) {
                failure.complete(reason);
            }
        }));
        return failure.whenComplete((reason, error) -> client.close()).get();
    }

    private static KeyStore certificateFor127001(Path file) throws Exception {
        List<String> command = new ArrayList<>();
        command.add(Path.of(System.getProperty("java.home"), "bin", "keytool").toString());
        command.addAll(List.of("-genkeypair", "-keyalg", "EC", "-dname", "CN=test", "-ext", "san=ip:127.0.0.1"));
        command.addAll(List.of("-storepass", "changeit", "-keystore", file.toString()));
        assertThat(new ProcessBuilder(command).start().waitFor()).isZero();
        return KeyStore.getInstance(file.toFile(), "changeit".toCharArray());
    }

    /** A client that a slow machine cannot push into a reconnect or a lookup. */
    private static SeamlineClient.Builder patient(URI server) {
        return SeamlineClient.builder(server, "good")
                .options(options -> options.withSilenceMs(100_000)
                        .withResends(50, 100, 5)
                        .withChecking(ClientOptions.Checking.RESEND));
    }

    private SeamlineClient connect(SeamlineClient.Builder builder) {
        SeamlineClient client = builder.connect();
        clients.add(client);
        return client;
    }
}
