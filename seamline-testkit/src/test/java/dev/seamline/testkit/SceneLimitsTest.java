package dev.seamline.testkit;

import static dev.seamline.testkit.Range.at;
import static dev.seamline.testkit.Range.scars;
import static dev.seamline.testkit.Sandbox.game;
import static dev.seamline.testkit.Sandbox.onGo;
import static org.assertj.core.api.Assertions.assertThat;

import dev.seamline.api.Attack;
import dev.seamline.api.Player;
import dev.seamline.api.Position;
import dev.seamline.client.ClientListener;
import dev.seamline.client.GameSignal;
import dev.seamline.core.cluster.PeerMessage;
import dev.seamline.core.config.Limit;
import dev.seamline.core.config.WorkLimit;
import dev.seamline.core.port.Branch;
import dev.seamline.core.store.Batch;
import dev.seamline.protocol.Aim;
import dev.seamline.protocol.ClientFrame;
import dev.seamline.protocol.Outcome;
import dev.seamline.protocol.Payload;
import dev.seamline.testkit.Range.Damage;
import dev.seamline.testkit.Sandbox.Boss;
import dev.seamline.testkit.Sandbox.Go;
import dev.seamline.testkit.Sandbox.Hero;
import dev.seamline.testkit.check.StoredRuntime;
import dev.seamline.testkit.sim.Hold;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** What the world refuses, and where it stops. */
class SceneLimitsTest {
    private static Arguments refusal(String reason, Consumer<Player<Hero>> handler) {
        return Arguments.of(reason, handler);
    }

    static Stream<Arguments> refusals() {
        return Stream.of(
                refusal(
                        "past the view radius",
                        me -> me.attack(new Damage(1, me.id())).ray(1, 0, 0, 26)),
                refusal(
                        "past the view radius",
                        me -> me.attack(new Damage(1, me.id())).fly(1, 0, 0, 600)),
                refusal("the limit is 512", me -> me.signal(new Hero("x".repeat(600)))),
                refusal(
                        "at most 2 ephemeral",
                        me -> IntStream.range(0, 3).forEach(i -> me.spawnEphemeral(new Boss(), me.position()))));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("refusals")
    void aHandlerIsToldTheLimitThatItMet(String reason, Consumer<Player<Hero>> handler) {
        Simulation sim = new Simulation(1).limit(Limit.CELL_EPHEMERALS, 2).start(game((rules, heroes) -> {
            rules.ephemeral(Boss.class, 1);
            heroes.onAction(Go.class, (me, go) -> handler.accept(me));
        }));

        sim.expectFailures(failure -> failure.limit() != null);
        assertThat(at(sim, "ada", 10, 10).act(new Go()).reason()).contains(reason);
    }

    @SimulatedTest
    void aHitThatIsTooLongOnItsWayOrFindsItsTargetGoneComesBack(Simulation sim) {
        TestClient target = at(sim.limit(Limit.HIT_MS, 300).start(Range.game(0)), "target", 25, 30);
        TestClient shooter = at(sim, "shooter", 15, 30);
        Hold<Batch> late = sim.store().holdCommits(Range.sendingAHit());
        shooter.send(new Range.Shoot(1, 0, 1));
        sim.skip(Duration.ofMillis(500));
        late.release();
        sim.settle();
        assertThat(sim.count(Branch.HIT_TOO_OLD)).isEqualTo(1);

        sim.network()
                .hold(HandoffGame.carrying(PeerMessage.Ghosts.class)
                        .and(packet -> sim.stored().supply("logout") > 0));
        target.crash();
        sim.await("the target has left the world", () -> sim.stored().supply("logout") > 0);
        assertThat(shooter.act(new Range.Shoot(1, 0, 1))
                        .result(Range.Struck.class)
                        .targets())
                .hasSize(1);

        sim.settle();
        assertThat(scars(sim, target)).isZero();
        assertThat(shooter.events(Range.Refused.class)).hasSize(2);
    }

    @SimulatedTest
    void oneHandlerLandsEachContactOnce(Simulation sim) {
        sim.start(onGo("", me -> {
            Attack attack = me.attack(new Damage(1, me.id()));
            Stream.of(0, 0, 1).forEach(contact -> attack.contact(contact).area(me.position(), 5));
        }));
        TestClient bob = at(sim, "bob", 12, 10);

        at(sim, "ada", 10, 10).act(new Go());

        sim.settle();
        assertThat(scars(sim, bob)).isEqualTo(2);
    }

    @SimulatedTest
    void anAttackNeverStartsFromWhereAPlayerWasBeforeAJump(Simulation sim) {
        TestClient target = at(sim.start(Range.game(0)), "target", 15, 30);
        TestClient cheat = at(sim, "cheat", 5, 30);
        cheat.keepSending(new Range.Walk(0, 0), Duration.ofMillis(200));
        cheat.act(new Range.Leap(Position.of(5, 20)));

        cheat.process()
                .send(new ClientFrame.Act(
                        3, 3, 0, 0, new Aim(0, 1), new Payload("Shoot", "{\"dx\":1,\"dy\":0,\"damage\":1}")));

        sim.skip(Duration.ofMillis(100));
        assertThat(StoredRuntime.of(sim.stored().row(cheat.id()))
                        .player()
                        .sessions()
                        .get(0)
                        .receipts())
                .anyMatch(receipt -> receipt.sequence() == 3 && receipt.outcome() == Outcome.APPLIED);
        assertThat(scars(sim, target)).isZero();
    }

    @SimulatedTest
    void aViewHoldsTheNearestBodiesAndAFewSignalsAndNoOversizedView(Simulation sim) {
        sim.limit(Limit.SNAPSHOT_BODIES, 3).limit(Limit.TICK_SIGNALS, 4).start(onGo("", me -> {
            me.set(new Hero("x".repeat(3_000)));
            IntStream.range(0, 9).forEach(i -> me.signal(new Go()));
        }));
        sim.expectFailures(
                failure -> failure.what().equals("view player") || failure.limit() == WorkLimit.TICK_SIGNALS);
        List<GameSignal> heard = new ArrayList<>();
        ClientListener ear = new ClientListener() {
            @Override
            public void onSignal(GameSignal signal) {
                heard.add(signal);
            }
        };
        TestClient ada = at(sim, sim.client("ada", ear), 1, 10);
        List<TestClient> others =
                Stream.of(5, 4, 3, 2).map(x -> at(sim, "at " + x, x, 10)).toList();

        others.get(3).act(new Go());
        sim.skip(Duration.ofMillis(200));

        assertThat(heard).hasSize(4);
        assertThat(ada.snapshot().others())
                .map(body -> body.id() + " " + body.viewJson())
                .containsExactlyInAnyOrder("player/at 2 ", "player/at 3 {\"note\":\"\"}");
    }
}
