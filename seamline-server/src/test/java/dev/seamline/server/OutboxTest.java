package dev.seamline.server;

import static dev.seamline.server.TestServers.get;
import static dev.seamline.server.TestServers.soon;
import static dev.seamline.server.TestServers.sql;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.seamline.api.EntityId;
import dev.seamline.api.Game;
import dev.seamline.client.SeamlineClient;
import dev.seamline.core.store.OutboxEvent;
import dev.seamline.core.store.RowVisitor;
import dev.seamline.protocol.Json;
import dev.seamline.protocol.Outcome;
import dev.seamline.store.JdbcStore;
import dev.seamline.store.outbox.Undelivered;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class OutboxTest {
    private static final MockEndpoint.Behaviour ACCEPT = MockEndpoint.status(200, "");
    private static final List<String> QUICK = List.of("--outbox-retry-ms", "20");

    /** No try of these tests runs out of time, and no lease ends, unless the test moves the clock. */
    private static final List<String> PATIENT = List.of("--outbox-timeout-ms", "600000");

    private static final String AN_HOUR_PASSES = "UPDATE outbox_delivery SET due_at_ms = due_at_ms - 3600000";

    private final TestServers rig = new TestServers();

    @TempDir
    Path folder;

    private String db;

    @AfterEach
    void close() {
        rig.close();
    }

    @ParameterizedTest
    @EnumSource
    void eachCommittedEventArrivesSignedWhileAnotherEndpointHangs(Databases database) throws IOException {
        db = database.create(folder);
        MockEndpoint good = rig.own(new MockEndpoint(ACCEPT));
        MockEndpoint slow = rig.own(new MockEndpoint(MockEndpoint.NEVER_ANSWER));
        Server server = rig.start(outpost(good.flags("--webhooks", "good"), slow.flags("--webhooks", "slow"), PATIENT));
        SeamlineClient ada = rig.connect(server.uri(), "ada");

        assertThat(get(ada.act(new Outpost.Report(-1))).outcome()).isEqualTo(Outcome.REJECTED);
        report(ada, 0, 50);
        get(ada.act(new Outpost.Play()));

        soon().until(() -> waitingFor("sink:good") == 0 && good.accepted.size() >= 51 && slow.posts.size() >= 32);
        assertThat(numbers(good)).isEqualTo(range(50));
        assertThat(good.posts).hasSize(51).allMatch(MockEndpoint.Post::isSigned);
        assertThat(slow.posts).hasSize(32);
        String match = sql(db, "SELECT match_id FROM match_result");
        assertThat(good.posts)
                .filteredOn(post -> post.id().equals("result:" + match))
                .singleElement()
                .satisfies(post -> {
                    assertThat(post.json().get("type").asString()).isEqualTo("match.settled");
                    assertThat(post.json().get("data"))
                            .isEqualTo(Json.STRICT.readTree(sql(db, "SELECT result FROM match_result")));
                    assertThat(Instant.parse(post.json().get("timestamp").asString())
                                    .toEpochMilli())
                            .hasToString(sql(db, "SELECT at_ms FROM match_result"));
                });
        slow.close();
    }

    @ParameterizedTest
    @EnumSource
    void aReceiverThatWasDownWhileTheServerWasKilledGetsEveryEvent(Databases database) throws IOException {
        db = database.create(folder);
        MockEndpoint receiver = rig.own(new MockEndpoint(MockEndpoint.HANG_UP));
        List<String> flags = join(receiver.flags("--webhooks", "crm"), QUICK, PATIENT);
        ServerProcess doomed = process(flags);
        try (SeamlineClient ada = rig.connect(doomed.uri(), "ada")) {
            report(ada, 0, 20);
            soon().until(() -> doomed.log().contains("A delivery to sink:crm failed"));
            report(ada, 20, 40);
            doomed.close();
        }

        report(rig.connect(rig.start(outpost(flags)).uri(), "bob"), 40, 60);
        assertThat(receiver.accepted).isEmpty();
        receiver.become(ACCEPT);

        soon().until(() -> {
            sql(db, AN_HOUR_PASSES);
            return numbers(receiver).equals(range(60)) && waitingFor("sink:crm") == 0;
        });
        assertThat(receiver.posts.stream().map(post -> post.id() + post.body()).distinct())
                .hasSize(60);
        assertThat(doomed.log()).doesNotContain(MockEndpoint.SECRET.substring(6), "hush");
    }

    @ParameterizedTest
    @EnumSource
    void aWorkerKilledAfterTheReceiverAcceptedIsFollowedByTheSameKey(Databases database) throws IOException {
        db = database.create(folder);
        MockEndpoint hook = rig.own(new MockEndpoint(MockEndpoint.NEVER_ANSWER));
        MockEndpoint bank = rig.own(new MockEndpoint(MockEndpoint.NEVER_ANSWER));
        List<String> flags = join(hook.flags("--webhooks", "crm"), bank.flags("--services", "bank"), PATIENT);
        ServerProcess doomed = process(flags);
        try (SeamlineClient ada = rig.connect(doomed.uri(), "ada")) {
            report(ada, 0, 1);
            get(ada.act(new Outpost.Ask("bank", "pay out")));
            soon().until(() -> hook.posts.size() == 1 && bank.posts.size() == 1);
            doomed.close();
        }
        hook.become(ACCEPT);
        bank.become(MockEndpoint.status(200, "paid"));

        // The dead worker's leases hold, and hold up nothing else.
        Server heir = rig.start(outpost(flags));
        report(rig.connect(heir.uri(), "bob"), 1, 2);
        soon().until(() -> numbers(hook).contains(1) && waitingFor("sink:crm") == 1);
        assertThat(hook.posts).hasSize(2);
        assertThat(bank.posts).hasSize(1);
        sql(db, AN_HOUR_PASSES);

        SeamlineClient ada = rig.connect(heir.uri(), "ada");
        soon().until(() ->
                numbers(hook).contains(0) && TestServers.balance(ada, "reply") == 1 && waitingFor("replies") == 0);
        for (MockEndpoint endpoint : List.of(hook, bank)) {
            MockEndpoint.Post first = endpoint.posts.get(0);
            assertThat(endpoint.posts)
                    .filteredOn(post -> post.id().equals(first.id()))
                    .hasSize(2)
                    .allMatch(post -> post.body().equals(first.body()) && post.isSigned());
        }
        assertThat(replies())
                .containsExactly(new Outpost.Heard(
                        "bank", bank.posts.get(0).json().get("id").asString(), true, "paid"));
    }

    @ParameterizedTest
    @EnumSource
    void aDeadLetterOutlastsRetentionAndCanBeRedelivered(Databases database) throws IOException {
        db = database.create(folder);
        MockEndpoint receiver = rig.own(new MockEndpoint(exchange -> {
            exchange.getResponseHeaders().set("location", "/elsewhere");
            exchange.sendResponseHeaders(307, -1);
        }));
        Server server = rig.start(outpost(
                receiver.flags("--webhooks", "crm"),
                QUICK,
                PATIENT,
                List.of("--event-tries", "3", "--keep-events", "PT0.05S")));
        get(rig.connect(server.uri(), "ada").act(new Outpost.Play()));
        Undelivered undelivered = rig.own(JdbcStore.openBeside(db)).undelivered();

        soon().until(() -> !undelivered.list(Undelivered.ANY, true, 9).isEmpty());
        String routedAtMs = sql(db, "SELECT routed_at_ms FROM outbox");
        soon().until(() -> !routedAtMs.equals(sql(db, "SELECT routed_at_ms FROM outbox")));
        String event = sql(db, "SELECT id FROM outbox");
        assertThat(undelivered.list(Undelivered.ANY, true, 9))
                .containsExactly(new Undelivered.Entry(event, "sink:crm", 3, null, "HTTP 307"));
        assertThat(receiver.posts).extracting(MockEndpoint.Post::path).containsExactly("/hook", "/hook", "/hook");

        receiver.become(ACCEPT);
        assertThat(undelivered.redeliverAll(Undelivered.ANY, true)).isOne();
        soon().until(() -> receiver.accepted.size() == 1 && sql(db, "SELECT id FROM outbox") == null);
        TestServers.assertAuditIsClean(db);
    }

    @ParameterizedTest
    @EnumSource
    void everyCallEndsInOneReply(Databases database) throws IOException {
        db = database.create(folder);
        MockEndpoint refusing = rig.own(new MockEndpoint(MockEndpoint.status(402, "no funds")));
        MockEndpoint failing = rig.own(new MockEndpoint(MockEndpoint.status(503, "")));
        MockEndpoint wordy = rig.own(new MockEndpoint(exchange -> {
            exchange.sendResponseHeaders(200, 0);
            exchange.getResponseBody().write(new byte[1 << 20]);
            exchange.getResponseBody().flush();
            new CountDownLatch(1).await();
        }));
        List<String> flakyKeys = new CopyOnWriteArrayList<>();
        Server server = rig.start(outpost(
                        refusing.flags("--services", "refusing"),
                        failing.flags("--services", "failing"),
                        wordy.flags("--services", "wordy"),
                        QUICK,
                        PATIENT,
                        List.of("--call-tries", "3"))
                .service("echo", request -> request.type() + request.json() + "\0é")
                .service("strict", request -> {
                    throw new Service.RefusedException("cheater");
                })
                .service("flaky", request -> {
                    flakyKeys.add(request.key());
                    if (flakyKeys.size() < 3) {
                        throw new IOException("password=hush");
                    }
                    return "at last";
                })
                .service("broken", request -> {
                    throw new IOException("password=hush");
                }));
        SeamlineClient ada = rig.connect(server.uri(), "ada");
        Map<String, String> due = Map.of(
                "echo", "true Question{\"text\":\"hi\"}\0é",
                "flaky", "true at last",
                "strict", "false cheater",
                "refusing", "false HTTP 402: no funds",
                "failing", "false The last of 3 tries failed: HTTP 503.",
                "broken", "false The last of 3 tries failed: java.io.IOException.",
                "wordy", "false The service's answer does not fit in a message of 16384 bytes.",
                "nobody", "false No server has a service of this name.");

        due.keySet().forEach(service -> get(ada.act(new Outpost.Ask(service, "hi"))));
        soon().until(() -> TestServers.balance(ada, "reply") >= due.size()
                && sql(db, "SELECT event FROM outbox_delivery") == null);
        assertThat(replies().stream()
                        .collect(Collectors.toMap(Outpost.Heard::service, reply -> reply.ok() + " " + reply.body())))
                .isEqualTo(due);
        assertThat(flakyKeys)
                .hasSize(3)
                .containsOnly(replies().stream()
                        .filter(reply -> reply.service().equals("flaky"))
                        .findAny()
                        .orElseThrow()
                        .call());
        assertThat(refusing.posts)
                .singleElement()
                .satisfies(post ->
                        assertThat(post.json().get("caller").asString()).isEqualTo("player/" + Guests.nameOf("ada")));

        // As if each reply had been sent and its worker had died before it could say so.
        sql(
                db,
                "INSERT INTO outbox_delivery (event, target, tries, due_at_ms) SELECT id, 'replies', 1, 0 FROM outbox WHERE type = '(call)'");
        soon().until(() -> waitingFor("replies") == 0);
        report(ada, 0, 1);
        assertThat(replies()).hasSize(due.size());
    }

    @Test
    void aServiceThatNeverReturnsFailsItsCall() {
        db = TestServers.sqlite(folder);
        AtomicInteger interrupts = new AtomicInteger();
        AtomicInteger starts = new AtomicInteger();
        Server server = rig.start(outpost(QUICK, List.of("--outbox-timeout-ms", "300", "--call-tries", "1"))
                .service("stuck", request -> {
                    starts.incrementAndGet();
                    try {
                        new CountDownLatch(1).await();
                    } finally {
                        interrupts.incrementAndGet();
                    }
                    return "never";
                }));

        get(rig.connect(server.uri(), "ada").act(new Outpost.Ask("stuck", "hi")));

        soon().until(() -> !replies().isEmpty() && interrupts.get() == starts.get());
        assertThat(replies())
                .singleElement()
                .matches(reply -> !reply.ok() && reply.body().endsWith("no answer in time."));
    }

    @Test
    void aTargetThatNoServerHasKeepsItsEventsAndFailsItsCalls() {
        db = TestServers.sqlite(folder);
        List<Broker.Event> published = new CopyOnWriteArrayList<>();
        rig.start(outpost().broker("queue", published::add).service("old", request -> "here"))
                .close();

        Server bare = rig.start(outpost(List.of("--keep-events", "PT0.05S")));
        try (SeamlineClient ada = rig.connect(bare.uri(), "ada")) {
            report(ada, 0, 1);
            get(ada.act(new Outpost.Ask("old", "hi")));
            soon().until(() -> waitingFor("sink:queue") == 1 && waitingFor("service:old") == 1);
        }
        bare.close();
        sql(db, "UPDATE outbox_target SET seen_at_ms = 0");
        rig.start(outpost().broker("queue", published::add));

        soon().until(() -> published.size() >= 2);
        assertThat(published).extracting(Broker.Event::type).containsExactlyInAnyOrder("Reported", "Heard");
        assertThat(replies()).singleElement().matches(reply -> !reply.ok());
    }

    @Test
    void threeServersShareTheWorkAndSendNothingTwice() {
        db = Databases.POSTGRES.create(folder);
        Map<String, Integer> sent = new ConcurrentHashMap<>();
        Broker counter = event -> sent.merge(event.id(), 1, Integer::sum);
        for (int i = 0; i < 3; i++) {
            rig.start(outpost(PATIENT).broker("queue", counter));
        }

        sql(
                db,
                "INSERT INTO outbox (id, type, body, at_ms) SELECT 'event:' || i, 'T', '{}', i FROM generate_series(1, 3000) i");
        soon().until(() -> sent.size() == 3_000 && waitingFor("sink:queue") == 0);
        assertThat(sent.values()).containsOnly(1);

        // A row that commits late is older than all that has been delivered.
        sql(db, "INSERT INTO outbox (id, type, body, at_ms) VALUES ('event:0', 'T', '{}', 0)");
        soon().until(() -> sent.containsKey("event:0"));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "--webhooks=http://127.0.0.1/hush|has an entry with no name",
                "--webhooks=a=http://127.0.0.1/hush|The secret of a is missing",
                "--webhooks=a=http://127.0.0.1/ --signing-secrets=a=whsec_hush|The secret of a is missing or malformed",
                "--webhooks=a=http://127.0.0.1/ --signing-secrets=whsec_hush=|has an entry with no name",
                "--services=a=ftp://127.0.0.1/hush --signing-secrets=a=$|The URL of a is malformed",
                "--services=a=http://me:hush@127.0.0.1/ --signing-secrets=a=$|with no user or password",
                "--webhooks=a=http://127.0.0.1/,a=http://127.0.0.1/ --signing-secrets=a=$|are named a",
                "--event-tries=0|make it 1 or more",
                "--keep-events=PT0S|so make it PT0.001S",
            })
    void aWrongSettingIsNamedButNotQuoted(String flags, String cure) {
        db = TestServers.sqlite(folder);
        assertThatThrownBy(() -> rig.start(
                        outpost(List.of(flags.replace("$", MockEndpoint.SECRET).split(" ")))))
                .isInstanceOf(StartException.class)
                .hasMessageContaining(cure)
                .hasMessageNotContaining("hush");
    }

    /** The example of docs/outbox.md. */
    @Test
    void theManualsBrokerAndServiceWork() {
        Game game = Outpost.game();
        Map<String, String> topic = new ConcurrentHashMap<>();
        Set<EntityId> banned = Set.of(EntityId.player(Guests.nameOf("ada")));
        ServerBuilder builder = Seamline.server(game)
                .broker("topic", event -> topic.put(event.id(), event.json()))
                .service("anticheat", request -> banned.contains(request.caller()) ? "banned" : "clean");

        get(rig.connect(
                        rig.start(builder.db(TestServers.sqlite(folder)).port(0))
                                .uri(),
                        "ada")
                .act(new Outpost.Ask("anticheat", "")));

        soon().until(() -> topic.values().stream().anyMatch(json -> json.contains("banned")));
    }

    @SafeVarargs
    private static List<String> join(List<String>... flags) {
        List<String> all = new ArrayList<>();
        for (List<String> some : flags) {
            all.addAll(some);
        }
        return all;
    }

    @SafeVarargs
    @SuppressWarnings("varargs") // The array is only read.
    private ServerBuilder outpost(List<String>... flags) {
        return Seamline.server(Outpost.game())
                .db(db)
                .port(0)
                .nodes(1)
                .flags(join(flags).toArray(String[]::new));
    }

    private ServerProcess process(List<String> flags) throws IOException {
        return rig.own(new ServerProcess(
                Outpost.class,
                folder,
                join(List.of("--db", db, "--port", "0", "--nodes", "1"), flags).toArray(String[]::new)));
    }

    private static void report(SeamlineClient client, int from, int to) {
        IntStream.range(from, to)
                .mapToObj(number -> client.act(new Outpost.Report(number)))
                .toList()
                .forEach(answer -> assertThat(get(answer).outcome()).isEqualTo(Outcome.APPLIED));
    }

    private static Set<Integer> range(int count) {
        return IntStream.range(0, count).boxed().collect(Collectors.toSet());
    }

    private static Set<Integer> numbers(MockEndpoint receiver) {
        return receiver.accepted.stream()
                .map(MockEndpoint.Post::json)
                .filter(json -> json.get("type").asString().equals("Reported"))
                .map(json -> json.at("/data/number").intValue())
                .collect(Collectors.toSet());
    }

    private int waitingFor(String target) {
        return Integer.parseInt(sql(db, "SELECT count(*) FROM outbox_delivery WHERE target = '" + target + "'"));
    }

    /** What the game's handler was given. */
    private List<Outpost.Heard> replies() {
        List<Outpost.Heard> replies = new ArrayList<>();
        try (JdbcStore store = JdbcStore.openReadOnly(db)) {
            store.scan(new RowVisitor() {
                @Override
                public void outbox(OutboxEvent event) {
                    if (event.type().equals("Heard")) {
                        replies.add(Json.STRICT.readValue(event.json(), Outpost.Heard.class));
                    }
                }
            });
        }
        return replies;
    }
}
