package dev.seamline.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.seamline.api.EntityId;
import dev.seamline.api.Game;
import dev.seamline.api.Goods;
import dev.seamline.api.Schedule;
import dev.seamline.api.Standing;
import dev.seamline.core.feature.match.Replay;
import dev.seamline.protocol.Outcome;
import dev.seamline.testkit.Sandbox.Go;
import dev.seamline.testkit.sim.Cluster;
import dev.seamline.testkit.sim.SimServer;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalTime;
import java.time.ZoneId;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;

/** Timers that follow the calendar. Days pass while the servers are down, which costs no ticks. */
class ScheduledTimersTest {
    record Refill() {}

    record ClaimDaily() {}

    record Stop() {}

    record Siege(EntityId player, Schedule ends) {}

    private static final Schedule RESET = Schedule.daily(LocalTime.of(2, 30), ZoneId.of("Europe/Berlin"));
    private static final EntityId ADA = EntityId.player("ada");

    private final AtomicBoolean broken = new AtomicBoolean();
    private final Simulation sim = new Simulation(1);

    private final Game game = Sandbox.game((rules, heroes) -> {
        heroes.onConnect(hero -> hero.every(RESET, new Refill()));
        heroes.onTimer(Refill.class, (hero, refill) -> hero.wallet().grant("energy", 100));

        heroes.action(ClaimDaily.class)
                .onceFor((hero, claim) -> RESET.periodStart(hero.now()).toString())
                .run((hero, claim) -> hero.wallet().grant("gem", 5));

        heroes.onAction(Stop.class, (hero, stop) -> hero.cancel(new Refill()))
                .onAction(Go.class, (hero, go) -> hero.spawn(new Siege(hero.id(), RESET)))
                .onAction(Schedule.class, (hero, schedule) -> hero.every(schedule, new Stop()))
                .onTimer(Stop.class, (hero, stop) -> {
                    if (broken.get()) {
                        throw new IllegalStateException("Broken.");
                    }
                    hero.wallet().grant("stop", 1);
                });
        rules.match(Siege.class)
                .recorded()
                .timeLimits(Duration.ofDays(3), Duration.ofDays(3))
                .onSpawn(siege -> {
                    siege.every(siege.state().ends(), new Refill());
                    siege.every(siege.state().ends(), new Stop());
                    siege.cancel(new Stop());
                })
                .onTimer(Stop.class, (siege, stop) -> {})
                .onTimer(
                        Refill.class,
                        (siege, dawn) ->
                                siege.settle(List.of(new Standing(siege.state().player(), "win", 1, Goods.NONE))));
    });

    /** Stops all servers until then, and runs them for some seconds. */
    private void resumeAt(String time, int seconds) {
        sim.cluster().servers().forEach(SimServer::crash);
        sim.skip(Duration.ofSeconds(1));
        sim.store().stepClock(Instant.parse(time).toEpochMilli() - sim.store().nowMs());
        sim.cluster().servers().forEach(SimServer::start);
        sim.skip(Duration.ofSeconds(seconds));
    }

    private TestClient startAt(String time) {
        sim.start(game, 2, 1);
        resumeAt(time, 3);
        return sim.connect("ada");
    }

    private List<Instant> refills() {
        return sim.stored().ledger().stream()
                .filter(row -> row.asset().equals("energy"))
                .map(row -> Instant.ofEpochSecond(row.atMs() / 60_000 * 60))
                .toList();
    }

    @Test
    void aDormantPlayerGetsOneRoundInTheNightThatHasTheTimeTwice() {
        TestClient ada = startAt("2040-10-27T12:00:00Z");
        sim.connect("ada").crash();
        ada.crash();
        resumeAt("2040-10-28T00:28:00Z", 110);
        assertThat(refills()).isEmpty();
        assertThat(sim.stored().row(ADA).owner()).isNull();
        sim.skip(Duration.ofSeconds(20));
        resumeAt("2040-10-28T01:29:50Z", 20);
        resumeAt("2040-10-29T01:29:50Z", 20);

        assertThat(refills())
                .containsExactly(Instant.parse("2040-10-28T00:30:00Z"), Instant.parse("2040-10-29T01:30:00Z"));
    }

    @Test
    void theNightThatLacksTheTimeHasItsRoundThroughAHandoff() {
        startAt("2040-03-25T01:29:50Z");
        sim.ownerOf(ADA).drain();
        sim.skip(Duration.ofSeconds(20));

        assertThat(refills()).containsExactly(Instant.parse("2040-03-25T01:30:00Z"));
        sim.verify();
    }

    @Test
    void missedRoundsRunAsOneAndTheNextIsOnTime() {
        TestClient ada = startAt("2040-01-01T12:00:00Z");
        assertThat(ada.act(new ClaimDaily()).applied()).isTrue();
        assertThat(ada.act(new ClaimDaily()).outcome()).isEqualTo(Outcome.KEY_USED);
        ada.crash();
        resumeAt("2040-01-05T01:29:00Z", 70);

        assertThat(refills())
                .containsExactly(Instant.parse("2040-01-05T01:29:00Z"), Instant.parse("2040-01-05T01:30:00Z"));
        ada = sim.connect("ada");
        assertThat(ada.act(new ClaimDaily()).applied()).isTrue();
        ada.act(new Stop());
        ada.crash();
        resumeAt("2040-01-07T12:00:00Z", 10);
        assertThat(refills()).hasSize(2);
    }

    @Test
    void oneRecordMayHaveTwoSchedulesAndAFailedRoundKeepsItsOwn() {
        sim.expectFailures(failure -> broken.get());
        TestClient ada = startAt("2040-01-01T07:59:40Z");
        ada.act(Schedule.daily(LocalTime.of(8, 0), ZoneId.of("UTC")));
        ada.act(Schedule.daily(LocalTime.of(8, 0, 1), ZoneId.of("UTC")));
        assertThat(ada.act(Schedule.daily(LocalTime.of(8, 0), ZoneId.of("UTC"))).applied())
                .isTrue();
        ada.crash();
        broken.set(true);
        sim.skip(Duration.ofSeconds(30));
        assertThat(sim.stored().failedTimers()).hasSize(2);

        broken.set(false);
        resumeAt("2040-01-02T07:59:30Z", 20);
        assertThat(sim.stored().balance(ADA, "stop")).isEqualTo(2);
        sim.skip(Duration.ofSeconds(20));
        assertThat(sim.stored().balance(ADA, "stop")).isEqualTo(4);
    }

    @Test
    void aRecordedMatchReplays() {
        startAt("2040-01-01T01:29:50Z").act(new Go());
        sim.await("the siege is over", () -> !sim.stored().results().isEmpty());

        var result = sim.stored().results().get(0);
        assertThat(Replay.of(Cluster.rulesOf(game), result, sim.store().rows().pages(result.match())))
                .isEqualTo(new Replay.Finding(2, 0, null));
    }
}
