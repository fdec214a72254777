package dev.seamline.server;

import static dev.seamline.server.TestServers.get;
import static dev.seamline.server.TestServers.soon;
import static org.assertj.core.api.Assertions.assertThat;

import dev.seamline.api.EntityId;
import dev.seamline.api.spec.Trigger;
import dev.seamline.client.SeamlineClient;
import dev.seamline.core.backend.Order;
import dev.seamline.core.config.Limit;
import dev.seamline.core.port.Branch;
import dev.seamline.protocol.Outcome;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.composite.CompositeMeterRegistry;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A server's meters, as Prometheus reads them, and the names of the handlers that misbehave. */
class MetricsTest {
    private static final Pattern METRIC = Pattern.compile("\\b(?:seamline|jvm|process)_[a-z_]+");

    @TempDir
    Path folder;

    private final TestServers rig = new TestServers();
    private final FaultyHandlersGame mischief = new FaultyHandlersGame();
    private final List<String> log = new CopyOnWriteArrayList<>();

    @BeforeEach
    void listenToTheLog() {
        rig.listenToTheLog(event -> log.add(event.getFormattedMessage() + ' ' + event.getKeyValuePairs()));
    }

    @AfterEach
    void closeAll() {
        rig.close();
    }

    private ServerBuilder builder() {
        return Seamline.server(mischief.game())
                .db(TestServers.sqlite(folder))
                .port(0)
                .apiReadToken(Scrape.TOKEN);
    }

    private static void awaitPositive(Server server, String name, String... labels) {
        soon().untilAsserted(() -> assertThat(Scrape.of(server).sum(name, labels))
                .as("%s %s", name, List.of(labels))
                .isPositive());
    }

    private static Outcome act(SeamlineClient client, Record action) {
        return get(client.act(action)).outcome();
    }

    private void awaitLine(String start, String... parts) {
        soon().untilAsserted(() -> assertThat(log)
                .anySatisfy(line -> assertThat(line).startsWith(start).contains(parts)));
    }

    @Test
    void theHooksOfAFirstStartAndOfARestartAreNamedWhenTheyThrow() {
        for (String trigger : List.of("first_start", "ephemerals_lost")) {
            Server server = rig.start(Seamline.server(FaultyHandlersGame.withBrokenHooks())
                    .db(TestServers.sqlite(folder))
                    .port(0)
                    .apiReadToken(Scrape.TOKEN));

            awaitPositive(server, "seamline_handler_failures_total", "trigger=" + trigger);
            awaitLine("A handler threw", "trigger=\"" + trigger + '"');
            awaitLine("A handler threw", "kind=\"cell\", trigger=\"tick\"");
            server.close();
        }
    }

    @Test
    void everyKindOfHandlerIsNamedWhenItIsSlowOrThrows() {
        Server server = rig.start(builder().flags("--slow-handler-ms=5"));
        assertThat(Scrape.of(server).sum("seamline_handler_failures_total", "record=Trip"))
                .isZero();

        SeamlineClient ada = rig.connect(server.uri(), "ada");
        ada.input(new FaultyHandlersGame.Step());
        assertThat(act(ada, new FaultyHandlersGame.Trip())).isEqualTo(Outcome.FAILED);
        assertThat(act(ada, new FaultyHandlersGame.Stir())).isEqualTo(Outcome.APPLIED);
        soon().until(() ->
                act(ada, new FaultyHandlersGame.Swing()) == Outcome.APPLIED && server.count(Branch.HIT_LANDED) > 0);
        for (int i = 0; i < 40; i++) {
            act(ada, new FaultyHandlersGame.Rest());
        }
        TestServers.get(server.order(Order.command(EntityId.player("ada"), "k", new FaultyHandlersGame.Trip())));
        ada.close();

        Set<String> triggers = new HashSet<>(Set.of("shutdown", "first_start", "ephemerals_lost"));
        for (String handler : List.of(
                "player spawn player",
                "player login player",
                "player command Trip",
                "player ask Letter",
                "player reply Letter",
                "player connect player",
                "player disconnect player",
                "player tick player",
                "player view player",
                "player input Step",
                "player action Trip",
                "player message Letter",
                "player return Letter",
                "player timer Alarm",
                "Dummy hit Punch",
                "Bout review Bout")) {
            String[] parts = handler.split(" ");
            String[] labels = {"kind=" + parts[0], "trigger=" + parts[1], "record=" + parts[2]};
            String keys = "kind=\"%s\", trigger=\"%s\", record=\"%s\", entity=\"%1$s/".formatted((Object[]) parts);
            awaitPositive(server, "seamline_handler_slow_total", labels);
            awaitPositive(server, "seamline_handler_failures_total", labels);
            awaitLine("A handler was slow", keys, "took_ms");
            awaitLine("A handler threw", keys, "operation");
            triggers.add(parts[1]);
        }
        // A busy machine can hold up any one run.
        assertThat(Scrape.of(server).sum("seamline_handler_slow_total", "record=Rest"))
                .isLessThan(20);
        server.close();
        awaitLine("A handler was slow", "trigger=\"shutdown\"");
        awaitLine("A handler threw", "trigger=\"shutdown\"");
        assertThat(triggers).hasSameSizeAs(Trigger.values());
    }

    @Test
    void aPausedWorldShowsWhileTheStoreIsAway() throws SQLException {
        Server server = rig.start(builder().limit(Limit.STORE_AWAY_MS, 100));
        try (var lock = DriverManager.getConnection(TestServers.sqlite(folder));
                Statement statement = lock.createStatement()) {
            statement.execute("PRAGMA busy_timeout = 60000");
            statement.execute("BEGIN IMMEDIATE");
            awaitPositive(server, "seamline_node_state", "state=paused");
        }
        soon().until(() -> Scrape.of(server).sum("seamline_node_state", "state=running") == 2);
    }

    @Test
    void itCountsWhatHappensUnderTheNamesThatTheManualTheDashboardAndTheAlertsUse()
            throws IOException, InterruptedException {
        Server server = rig.start(builder().flags("--event-tries=1").broker("crm", event -> {
            throw new IOException("down");
        }));
        assertThat(Scrape.get(server, "/metrics", "wrong").statusCode()).isEqualTo(401);
        assertThat(TestServers.status(server.port(), "/metrics")).isEqualTo(401);

        SeamlineClient ada = rig.connect(server.uri(), "ada");
        act(ada, new FaultyHandlersGame.Stir());
        act(ada, new FaultyHandlersGame.Rest());
        act(ada, new FaultyHandlersGame.Trip());
        act(ada, new MadeUp());
        ada.input(new MadeUp());
        Scrape.get(server, "/v1/players/MadeUp/wallet", Scrape.TOKEN);
        Scrape.get(server, "/v1/MadeUp", Scrape.TOKEN);
        awaitPositive(server, "seamline_unreadable_records_total");
        awaitPositive(server, "seamline_outbox_dead_letters", "target=sink:crm");

        awaitPositive(server, "seamline_stuck_matches");
        TestServers.sql(
                TestServers.sqlite(folder),
                "INSERT INTO entity_row (id, epoch, problem, version, state_version, wallet, pending, runtime) VALUES ('player/old', 1, 'too old', 1, 1, '{}', '{}', '{}')");
        awaitPositive(server, "seamline_rows_set_aside");

        Scrape scrape = Scrape.of(server);
        assertThat(scrape.sum("seamline_stuck_matches"))
                .as("the one whose review throws")
                .isEqualTo(1);
        assertThat(scrape.text()).doesNotContain("MadeUp", "guest-");
        assertThat(scrape.sum("seamline_actions_total", "outcome=applied")).isEqualTo(2);
        assertThat(scrape.sum("seamline_actions_total", "outcome=failed")).isEqualTo(1);
        assertThat(scrape.sum("seamline_actions_total", "outcome=invalid")).isEqualTo(1);
        assertThat(scrape.sum("seamline_connections")).isEqualTo(1);
        assertThat(scrape.sum("seamline_tick_period_seconds")).isEqualTo(0.05);
        assertThat(scrape.sum("seamline_outbox_tries_total", "target=sink:crm", "outcome=failed"))
                .isEqualTo(1);
        assertThat(scrape.sum("seamline_http_seconds_count", "route=GET /v1/players/{id}/wallet"))
                .isEqualTo(1);
        assertThat(scrape.sum("seamline_http_seconds_count", "route=refused", "status=401"))
                .isEqualTo(2);
        assertThat(scrape.sum("seamline_tick_seconds_sum"))
                .as("the slow tick handler")
                .isGreaterThan(FaultyHandlersGame.SLOW_MS / 1_000.0);
        assertThat(scrape.sum("seamline_ticks_late_total"))
                .isPositive()
                .isLessThan(scrape.sum("seamline_tick_seconds_count"));
        assertThat(List.of("entities", "commit_seconds_sum", "batch_rows_sum", "node_busy_seconds_total"))
                .allSatisfy(name ->
                        assertThat(scrape.sum("seamline_" + name)).as(name).isPositive());

        FaultyHandlersGame.cross(ada);
        awaitPositive(server, "seamline_handoffs_total", "outcome=cut_over");
        awaitPositive(server, "seamline_handoff_pause_seconds_sum");
        server.crashNode(server.nodes().get(0).id(), Duration.ZERO);
        awaitPositive(server, "seamline_node_replacements_total");

        System.gc();
        soon().untilAsserted(() -> assertNamesMatch(Scrape.of(server).names()));
    }

    private static void assertNamesMatch(Set<String> exported) throws IOException {
        for (String file : List.of("deploy/alerts.yaml", "deploy/dashboard.json")) {
            assertThat(metricsIn(file)).as(file).isNotEmpty().isSubsetOf(exported);
        }
        // The manual names a histogram once, and not each of its series.
        Set<String> families = exported.stream()
                .map(name -> name.replaceFirst("(?<=_seconds|_rows)_(bucket|count|sum|max)$", ""))
                .collect(Collectors.toSet());
        assertThat(metricsIn("docs/monitoring.md"))
                .isSubsetOf(families)
                .containsAll(families.stream()
                        .filter(name -> name.startsWith("seamline_"))
                        .toList());
    }

    private static Set<String> metricsIn(String file) throws IOException {
        return METRIC.matcher(read(file)).results().map(found -> found.group()).collect(Collectors.toSet());
    }

    private static String read(String file) throws IOException {
        return Files.readString(Path.of("..", file));
    }

    @Test
    void theManualSaysWhatToDoAboutEachAlertAndEachHasARuleTest() throws IOException {
        List<String> alerts = Pattern.compile("- alert: (\\w+)")
                .matcher(read("deploy/alerts.yaml"))
                .results()
                .map(found -> found.group(1))
                .toList();

        assertThat(alerts).isNotEmpty();
        assertThat(read("docs/monitoring.md"))
                .contains(alerts.stream().map(alert -> "| `" + alert + "` |").toList());
        assertThat(read("deploy/alerts.test.yaml")).contains(alerts);
    }

    @Test
    void anEventThatCannotBeRoutedShowsItsAge() {
        Server server = rig.start(builder());
        String db = TestServers.sqlite(folder);
        TestServers.sql(db, "CREATE TRIGGER broken BEFORE UPDATE ON outbox BEGIN SELECT RAISE(ABORT, 'broken'); END");
        TestServers.sql(db, "INSERT INTO outbox (id, type, body, at_ms) VALUES ('old', 'T', '{}', 1)");
        awaitPositive(server, "seamline_outbox_unrouted_age_seconds");

        TestServers.sql(db, "DROP TRIGGER broken");
        soon().until(() -> Scrape.of(server).sum("seamline_outbox_unrouted_age_seconds") == 0);
    }

    @Test
    void aStudiosMetersAreExportedAndItsRegistryGetsTheServers() {
        SimpleMeterRegistry yourRegistry = new SimpleMeterRegistry();
        ServerBuilder builder = builder();

        CompositeMeterRegistry meters = new CompositeMeterRegistry();
        Counter potions = meters.counter("meadow.potions"); // Your own meter, exported at /metrics.
        meters.add(yourRegistry); // Any Micrometer registry. It gets Seamline's meters too.
        builder.meters(meters);

        for (int run = 1; run <= 2; run++) {
            try (Server server = builder.start();
                    SeamlineClient ada = rig.connect(server.uri(), "ada")) {
                potions.increment();
                act(ada, new FaultyHandlersGame.Rest());

                assertThat(Scrape.of(server).sum("meadow_potions_total")).isEqualTo(1);
                assertThat(yourRegistry
                                .get("seamline.actions")
                                .tag("outcome", "applied")
                                .functionCounter()
                                .count())
                        .isEqualTo(1);
                assertThat(yourRegistry.get("seamline.connections").gauge().value())
                        .isEqualTo(1);
            }
        }
        assertThat(yourRegistry.get("meadow.potions").counter().count()).isEqualTo(2);
    }

    record MadeUp() {}
}
