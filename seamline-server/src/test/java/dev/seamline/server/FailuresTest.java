package dev.seamline.server;

import static dev.seamline.server.TestServers.get;
import static dev.seamline.server.TestServers.soon;
import static org.assertj.core.api.Assertions.assertThat;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.spi.ILoggingEvent;
import dev.seamline.api.EntityId;
import dev.seamline.api.Game;
import dev.seamline.api.Goods;
import dev.seamline.client.SeamlineClient;
import dev.seamline.core.config.Limit;
import dev.seamline.core.feature.audit.Audit;
import dev.seamline.protocol.Outcome;
import dev.seamline.store.JdbcStore;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import tools.jackson.databind.JsonNode;

/** What an operator sees of work that fails, and does about it, on real stores at the default limits. */
class FailuresTest {
    record Hero() {}

    record Season() {}

    record Payout(int winners) {}

    record Ring() {}

    record Burn(long coins) {}

    private static final String TIMER = "/failed-timers/Season/a%2Fb/1";

    @TempDir
    Path folder;

    private final TestServers rig = new TestServers();
    private final List<ILoggingEvent> log = new CopyOnWriteArrayList<>();
    private final AtomicBoolean broken = new AtomicBoolean(true);
    private final Game game = Game.define("seasons", rules -> {
        rules.player(Hero.class, id -> new Hero())
                .onAction(Payout.class, (me, payout) -> me.send(me.named(Season.class, "a/b"), payout))
                .onAction(Ring.class, (me, ring) -> me.send(me.named(Season.class, "a/b"), ring))
                .onAction(Burn.class, (me, burn) -> me.wallet().spend("coin", burn.coins()));
        rules.named(Season.class, id -> new Season())
                .onMessage(Payout.class, (season, payout) -> season.after(Duration.ZERO, payout))
                .onMessage(Ring.class, (season, ring) -> season.after(Duration.ZERO, ring))
                .onTimer(
                        Payout.class,
                        (season, payout) -> IntStream.range(0, payout.winners()).forEach(i -> {
                            season.wallet().grant("gold", 1);
                            season.award(EntityId.player("winner-" + i), Goods.of("gold", 1));
                        }))
                .onTimer(Ring.class, (season, ring) -> {
                    if (broken.get()) {
                        throw new IllegalStateException("No bell at https://bells.example/?token=hush");
                    }
                    season.wallet().grant("ring", 1);
                });
    });

    @BeforeEach
    void listenToTheLog() {
        rig.listenToTheLog(log::add);
    }

    @AfterEach
    void closeAll() {
        rig.close();
    }

    private ServerBuilder builder(String db) {
        return Seamline.server(game).db(db).port(0).nodes(1).apiToken(Api.TOKEN).apiReadToken(Scrape.TOKEN);
    }

    private static JsonNode awaitKept(Server server) {
        return soon().until(
                        () -> new Api(server).get("/failed-timers").is(200).get("timers"), timers -> !timers.isEmpty())
                .get(0);
    }

    @ParameterizedTest
    @EnumSource
    void aPayoutPastALimitIsNamedEverywhereAndPaidOnceTheLimitIsRaised(Databases database) {
        String db = database.create(folder);
        Server server = rig.start(builder(db).limit(Limit.IDLE_MS, 50).limit(Limit.HANDLER_EFFECTS, 4_096));
        get(rig.connect(server.uri(), "ada").act(new Payout(1_400)));

        String cure = "raise --limit.handler-effects";
        assertThat(awaitKept(server).get("reason").asString()).contains("HANDLER_EFFECTS", cure);
        assertThat(log)
                .anySatisfy(line -> assertThat(line.getMessage() + line.getKeyValuePairs())
                        .contains("A handler met a limit", "Season/a/b", "Payout", "HANDLER_EFFECTS", cure));
        Scrape scrape = Scrape.of(server);
        assertThat(scrape.sum("seamline_limits_met_total", "limit=handler_effects"))
                .isPositive();
        assertThat(scrape.sum("seamline_handler_failures_total", "trigger=timer", "record=Payout"))
                .isPositive();
        soon().until(() -> Scrape.of(server).sum("seamline_failed_timers") == 1);
        Operator operator = new Operator(server, Api.TOKEN);
        assertThat(operator.read("trouble").get("failedTimers").toString()).contains("Season/a/b", cure);
        assertThat(operator.read("failures").toString()).contains("Season/a/b", "timer Payout", cure);
        try (JdbcStore store = JdbcStore.openReadOnly(db)) {
            assertThat(Audit.of(store).violations()).singleElement().asString().contains("Season/a/b", cure);
        }

        soon().until(() -> TestServers.sql(db, "SELECT owner FROM entity WHERE id = 'Season/a/b'") == null);
        server.close();
        // So that only the new node can be why it wakes.
        TestServers.sql(db, "UPDATE entity_row SET wake_at_ms = NULL WHERE id = 'Season/a/b'");
        Api next = new Api(rig.start(builder(db).limit(Limit.HANDLER_EFFECTS, 8_192)));
        soon().until(() -> next.balances("winner-1399").has("gold"));
        assertThat(TestServers.sql(db, "SELECT sum(amount) FROM ledger WHERE from_account IS NULL"))
                .isEqualTo("1400");
        TestServers.assertAuditIsClean(db);
    }

    @Test
    void anOperatorRetriesOneAndDiscardsAnother() {
        String db = TestServers.sqlite(folder);
        Server server = rig.start(builder(db));
        SeamlineClient ada = rig.connect(server.uri(), "ada");
        Api api = new Api(server);
        get(ada.act(new Ring()));
        assertThat(awaitKept(server).get("reason").asString())
                .startsWith("IllegalStateException: No bell")
                .doesNotContain("hush");

        new Api(server.port(), Scrape.TOKEN).call("DELETE", TIMER, "").is(403);
        assertThat(api.call("POST", TIMER + "/retry", "").is(422).get("detail").asString())
                .contains("No bell");
        api.call("DELETE", "/failed-timers/Season/other/1", "").is(404);
        api.call("DELETE", TIMER, "").is(200);
        api.call("DELETE", TIMER, "").is(404);

        get(ada.act(new Ring()));
        awaitKept(server);
        Operator operator = new Operator(server, Api.TOKEN);
        String retry = "failed-timers/Season/a%2Fb/2/retry";
        operator.call("POST", retry, "").is(422);
        broken.set(false);
        // Its own next try may come first.
        assertThat(operator.call("POST", retry, "").status()).isIn(200, 404);
        assertThat(TestServers.sql(db, "SELECT sum(amount) FROM ledger")).isEqualTo("1");
        assertThat(TestServers.sql(db, "SELECT id FROM entity WHERE id = 'Season/other'"))
                .isNull();
        TestServers.assertAuditIsClean(db);
    }

    @Test
    void aFloodOfFailuresIsCountedInFullAndLoggedInBrief() {
        Server server = rig.start(builder(TestServers.sqlite(folder)).limit(Limit.RECORD_BYTES, 1));
        SeamlineClient ada = rig.connect(server.uri(), "ada");
        IntStream.range(0, 300).mapToObj(i -> ada.act(new Ring())).toList().forEach(TestServers::get);

        assertThat(Scrape.of(server).sum("seamline_limits_met_total", "limit=record_bytes"))
                .isEqualTo(300);
        assertThat(new Operator(server, Api.TOKEN)
                        .read("failures")
                        .at("/failures/0/count")
                        .asInt())
                .isEqualTo(300);
        // One in five seconds, and a test has a minute.
        assertThat(log)
                .filteredOn(line -> line.getMessage().contains("met a limit"))
                .hasSizeBetween(1, 13);
    }

    @Test
    void aClientsBadAmountIsCountedAndRaisesNoAlert() {
        Server server = rig.start(builder(TestServers.sqlite(folder)));
        assertThat(get(rig.connect(server.uri(), "ada").act(new Burn(-5))).outcome())
                .isEqualTo(Outcome.REJECTED);

        Scrape scrape = Scrape.of(server);
        assertThat(scrape.sum("seamline_refused_values_total")).isEqualTo(1);
        assertThat(scrape.sum("seamline_handler_failures_total")).isZero();
        assertThat(log).noneMatch(line -> line.getLevel() == Level.ERROR || line.getThrowableProxy() != null);
    }
}
