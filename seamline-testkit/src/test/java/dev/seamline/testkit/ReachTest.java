package dev.seamline.testkit;

import static dev.seamline.testkit.Range.at;
import static dev.seamline.testkit.Range.scars;
import static dev.seamline.testkit.Sandbox.game;
import static dev.seamline.testkit.Sandbox.longRoad;
import static dev.seamline.testkit.Sandbox.onGo;
import static dev.seamline.testkit.Sandbox.x;
import static org.assertj.core.api.Assertions.assertThat;

import dev.seamline.api.Attack;
import dev.seamline.api.Game;
import dev.seamline.api.InvalidValueException;
import dev.seamline.api.Position;
import dev.seamline.client.ActionResult;
import dev.seamline.testkit.Range.Arrow;
import dev.seamline.testkit.Range.Damage;
import dev.seamline.testkit.Range.Leap;
import dev.seamline.testkit.Range.Loose;
import dev.seamline.testkit.Range.Walk;
import dev.seamline.testkit.Sandbox.Boss;
import dev.seamline.testkit.Sandbox.Count;
import dev.seamline.testkit.Sandbox.Go;
import dev.seamline.testkit.Sandbox.Hero;
import dev.seamline.testkit.Sandbox.Mob;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** The edges of movement and attacks: walls, reach, and bodies that are far from their node. */
class ReachTest {
    @SimulatedTest(seeds = 3)
    void anArrowThatAnInputLoosedHitsOnceThoughTheInputIsReplayed(Simulation sim) {
        sim.start(game((rules, heroes) -> {
            heroes.onInput(
                    Loose.class,
                    (me, loose) -> me.spawnEphemeral(new Arrow(me.id(), loose.dx(), loose.dy()), me.position()));
            rules.ephemeral(Arrow.class, 20).onTick(arrow -> {
                Arrow it = arrow.state();
                Attack attack = arrow.attack(new Damage(1, it.shooter())).sparing(it.shooter());
                if (attack.fly(it.dx(), it.dy(), 0, 20) != Attack.Flight.FLYING) {
                    arrow.despawn();
                }
            });
        }));
        TestClient ada = at(sim, "ada", 15, 10);
        TestClient bob = at(sim, "bob", 28, 10);
        ada.input(new Loose(1, 0));
        sim.await("the arrow hits", () -> scars(sim, bob) == 1);
        sim.ownerOf(ada.id()).crash();
        sim.skip(Duration.ofSeconds(8));
        assertThat(scars(sim, bob)).isEqualTo(1);
    }

    @SimulatedTest
    void aNamedAttackLandsAgainOnceItsWindowHasPassed(Simulation sim) {
        sim.start(Range.game(0));
        TestClient ada = at(sim, "ada", 10, 10);
        TestClient bob = at(sim, "bob", 12, 10);
        ada.act(new Range.Swing("slash", 0));
        sim.skip(Duration.ofSeconds(60));
        ada.act(new Range.Swing("slash", 0));
        sim.skip(Duration.ofSeconds(1));
        assertThat(scars(sim, bob)).isEqualTo(2);
    }

    @SimulatedTest
    void aNegativeRadiusBuysNoReach(Simulation sim) {
        sim.start(Range.game(0));
        TestClient ada = at(sim, "ada", 1, 1);
        TestClient bob = at(sim, "bob", 55, 55);
        sim.expectFailures(failure -> true);
        ada.act(new Range.Blast(Position.of(55, 55), -100));
        sim.skip(Duration.ofSeconds(1));
        assertThat(scars(sim, bob)).isZero();
    }

    @SimulatedTest
    void aBodyThatHugsAWallCanBeSeenAndBlasted(Simulation sim) {
        sim.start(Range.game(0));
        TestClient ada = at(sim, "ada", 3, 55);
        TestClient bob = at(sim, "bob", 9.5, 55);
        bob.input(new Walk(0.995, 0));
        sim.skip(Duration.ofSeconds(1));
        ActionResult look = ada.act(new Range.Look(20));
        ada.act(new Range.Blast(Position.of(7, 55), 5));
        sim.skip(Duration.ofSeconds(1));
        assertThat(scars(sim, bob)).as(look.toString()).isEqualTo(1);
        assertThat(look.toString()).contains("true");
    }

    @SimulatedTest
    void nobodyWalksRoundAWallAlongTheEdgeOfTheSpace(Simulation sim) {
        sim.start(game(".#....\n".repeat(6), (rules, heroes) -> {}));
        TestClient ada = at(sim, "ada", 5, 58);
        ada.keepSending(new Walk(1, 1), Duration.ofSeconds(4));
        assertThat(x(ada)).isLessThanOrEqualTo(10);
    }

    @SimulatedTest
    void aBodyThatFlewAgainstAWallCanWalkAway(Simulation sim) {
        sim.start(onGo(".#", me -> me.attack(new Damage(1, me.id())).fly(1, 0, 0, 200)));
        TestClient ada = at(sim, "ada", 5, 5);
        ada.act(new Go());
        ada.keepSending(new Walk(-1, 0), Duration.ofMillis(500));
        assertThat(x(ada)).isLessThan(8);
    }

    @SimulatedTest
    void aFreshLoginCanSaveUpNoMoreMovementThanTheBurst(Simulation sim) {
        TestClient ada = sim.start(Game.define("plain", rules -> {
                    rules.world(4_000, 400);
                    rules.player(Hero.class, id -> new Hero(""))
                            .startAt(id -> Position.of(0, 5))
                            .onInput(Walk.class, (me, walk) -> me.move(walk.dx(), walk.dy(), 10));
                }))
                .connect("ada");
        for (int i = 0; i < 250; i++) {
            ada.input(new Walk(1, 0));
        }
        sim.skip(Duration.ofMillis(300));
        assertThat(x(ada)).isLessThan(20);
    }

    @SimulatedTest
    void anEphemeralsHeirGetsItsLootOrTheCallFails(Simulation sim) {
        sim.expectFailures(failure -> true);
        TestClient ada = sim.start(game((rules, heroes) -> {
                    heroes.onAction(Go.class, (me, go) -> me.spawnEphemeral(new Mob(me.id()), me.position()));
                    rules.ephemeral(Mob.class, 1).onTick(mob -> {
                        mob.wallet().grant("coin", 2);
                        mob.despawn(mob.state().heir());
                    });
                }))
                .connect("ada");
        ada.act(new Go());
        sim.skip(Duration.ofSeconds(2));
        assertThat(sim.stored().balance(ada.id(), "coin"))
                .isEqualTo(sim.stored().supply("coin"));
    }

    @SimulatedTest
    void aLargeBodyIsHitAcrossABorderAsOnOneNode(Simulation sim) {
        sim.start(longRoad((rules, heroes) -> {
            heroes.onAction(Count.class, (me, at) -> me.spawn(new Boss(), Position.of(at.n(), 2)));
            heroes.onAction(
                    Go.class, (me, go) -> me.attack(new Damage(1, me.id())).ray(1, 0, 0, 10));
            rules.entity(Boss.class).radius(15).onHit(Damage.class, (boss, hit, from) -> {
                boss.wallet().grant("scar", 1);
                boss.despawn();
            });
        }));
        TestClient ada = sim.connect("ada");
        // Some of these pairs are on one node, and some on two.
        for (int x = 2; x < 90; x += 4) {
            ada.act(new Leap(Position.of(x, 2)));
            ada.act(new Count(x + 24));
            sim.skip(Duration.ofSeconds(4));
            long before = sim.stored().supply("scar");
            ada.act(new Go());
            sim.skip(Duration.ofSeconds(1));
            assertThat(sim.stored().supply("scar") - before).as("from " + x).isEqualTo(1);
        }
    }

    @SimulatedTest
    void aPlayerWhoHasLeftFindsNobodyAndItsLaterTimersRun(Simulation sim) {
        sim.start(longRoad((rules, heroes) -> heroes.onAction(Go.class, (me, go) -> {
                    me.after(Duration.ofMinutes(1), new Go());
                    me.after(Duration.ofMinutes(2), new Count(1));
                })
                .onHit(Damage.class, (me, hit, from) -> me.wallet().grant("scar", 1))
                .onTimer(Go.class, (me, go) -> {
                    int hit = me.attack(new Damage(1, me.id()))
                            .area(me.position(), 3)
                            .size();
                    me.wallet().grant("seen " + me.nearby(3).size() + ", hit " + hit, 1);
                })
                .onTimer(Count.class, (me, count) -> me.wallet().grant("later", 1))));
        sim.connect("witness").act(new Leap(Position.of(2, 2)));
        // They wake on different nodes, most of them far from the witness.
        List<TestClient> sleepers =
                IntStream.range(0, 6).mapToObj(i -> sim.connect("p" + i)).toList();
        for (TestClient sleeper : sleepers) {
            sleeper.act(new Leap(Position.of(3, 2)));
            sleeper.act(new Go());
            sleeper.crash();
        }

        sim.skip(Duration.ofSeconds(125));

        assertThat(sim.stored().supply("seen 0, hit 0")).isEqualTo(6);
        assertThat(sim.stored().supply("later")).isEqualTo(6);
    }

    @SimulatedTest
    void aHandlerThatCannotWaitForItsHandoffFailsAloud(Simulation sim) {
        sim.start(longRoad((rules, heroes) -> heroes.onAction(Go.class, (me, go) -> {
                    me.moveTo(Position.of(110, 2));
                    me.nearby(3);
                })
                .onInput(Leap.class, (me, leap) -> me.moveTo(leap.to()))
                .onInput(Go.class, (me, go) -> me.nearby(3))));
        List<String> failures = new ArrayList<>();
        sim.expectFailures(
                failure -> failures.add(failure.what() + ": " + failure.cause().getMessage()));
        TestClient ada = sim.connect("ada");
        ada.act(new Leap(Position.of(2, 2)));
        sim.skip(Duration.ofSeconds(4));

        ada.act(new Go());
        ada.input(new Leap(Position.of(110, 2)));
        ada.input(new Go());
        sim.skip(Duration.ofSeconds(1));

        assertThat(failures)
                .satisfiesExactly(
                        jump -> assertThat(jump).startsWith("action Go").contains("the handler that takes it far away"),
                        input -> assertThat(input).startsWith("input Go").contains("not yet on the node of its place"));
    }

    @SimulatedTest
    void aBombThatIsSpawnedFarAwayHitsWhoIsThere(Simulation sim) {
        sim.start(longRoad((rules, heroes) -> {
            heroes.onAction(Count.class, (me, at) -> me.spawn(new Boss(), Position.of(at.n(), 2)))
                    .onHit(Damage.class, (me, hit, from) -> me.wallet().grant("scar", 1));
            rules.entity(Boss.class)
                    .onSpawn(bomb -> bomb.after(Duration.ZERO, new Go()))
                    .onTimer(
                            Go.class,
                            (bomb, fuse) ->
                                    bomb.attack(new Damage(1, bomb.id())).area(bomb.position(), 3));
        }));
        TestClient ada = sim.connect("ada");
        TestClient bob = sim.connect("bob");
        ada.act(new Leap(Position.of(2, 2)));
        // The first place is on ada's node, and the second is not.
        for (int x : new int[] {35, 110}) {
            bob.act(new Leap(Position.of(x, 2)));
            sim.skip(Duration.ofSeconds(4));
            long before = scars(sim, bob);
            ada.act(new Count(x));
            sim.skip(Duration.ofSeconds(1));
            assertThat(scars(sim, bob) - before).as("at " + x).isEqualTo(1);
        }
    }

    @SimulatedTest
    void aNegativeRadiusIsRefusedThoughItsCentreIsNear(Simulation sim) {
        TestClient ada = sim.start(Range.game(0), 1, 1).connect("ada");
        ada.act(new Leap(Position.of(1, 1)));
        sim.expectFailures(failure -> failure.cause() instanceof InvalidValueException);

        assertThat(ada.act(new Range.Blast(Position.of(5, 1), 1)).applied()).isTrue();
        assertThat(ada.act(new Range.Blast(Position.of(5, 1), -1)).applied()).isFalse();
    }

    @SimulatedTest
    void aFlightStopsAtTheEndOfItsRange(Simulation sim) {
        List<String> flights = new ArrayList<>();
        Game game = game((rules, heroes) -> {
            heroes.onAction(Go.class, (me, go) -> me.spawnEphemeral(new Arrow(me.id(), 1, 0), me.position()));
            rules.ephemeral(Arrow.class, 2).onTick(arrow -> {
                Attack.Flight flight = arrow.attack(new Damage(1, arrow.state().shooter()))
                        .sparing(arrow.state().shooter())
                        .fly(1, 0, 0, 400);
                flights.add(flight + " at " + arrow.position().x());
                arrow.despawn();
            });
        });
        TestClient ada = sim.start(game, 1, 1).connect("ada");
        ada.act(new Leap(Position.of(15, 5)));

        ada.act(new Go());
        sim.skip(Duration.ofMillis(300));

        // Its cell ends at x = 20.
        assertThat(flights).containsExactly("STOPPED at 22.0");
    }

    @SimulatedTest
    void aHopOfABodyThatAlreadyAwaitsItsHandoffWaitsTooAndThenLooksAround(Simulation sim) {
        sim.start(longRoad((rules, heroes) -> heroes.onAction(Go.class, (me, go) -> {
            me.moveTo(me.position().plus(1, 0, 0));
            me.wallet().grant("seen", me.nearby(3).size());
        })));
        sim.connect("bob").act(new Leap(Position.of(112, 2)));
        TestClient ada = sim.connect("ada");
        ada.act(new Leap(Position.of(2, 2)));
        sim.skip(Duration.ofSeconds(4));

        ada.send(new Leap(Position.of(110, 2)));

        assertThat(ada.act(new Go()).applied()).isTrue();
        assertThat(sim.stored().balance(ada.id(), "seen")).isEqualTo(1);
    }
}
