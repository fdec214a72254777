package dev.seamline.testkit;

import static dev.seamline.testkit.Grove.at;
import static dev.seamline.testkit.Grove.field;
import static dev.seamline.testkit.Grove.nearby;
import static dev.seamline.testkit.Grove.plant;
import static dev.seamline.testkit.Grove.seen;
import static dev.seamline.testkit.Grove.workOfASecond;
import static org.assertj.core.api.Assertions.assertThat;

import dev.seamline.api.EntityId;
import dev.seamline.api.Goods;
import dev.seamline.api.Position;
import dev.seamline.api.Terrain;
import dev.seamline.core.cluster.PeerMessage;
import dev.seamline.core.port.Branch;
import dev.seamline.protocol.Body;
import dev.seamline.testkit.Grove.Deed;
import dev.seamline.testkit.Grove.Species;
import dev.seamline.testkit.Grove.Tell;
import dev.seamline.testkit.Grove.Work;
import dev.seamline.testkit.Range.Blast;
import dev.seamline.testkit.Range.Damage;
import dev.seamline.testkit.Range.Struck;
import dev.seamline.testkit.Range.Walk;
import dev.seamline.testkit.Sandbox.Boss;
import dev.seamline.testkit.Sandbox.Chest;
import dev.seamline.testkit.Sandbox.Count;
import dev.seamline.testkit.Sandbox.Go;
import dev.seamline.testkit.sim.Hold;
import dev.seamline.testkit.sim.Packet;
import dev.seamline.testkit.sim.Weather;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Bodies that do nothing cost nothing, and are still there for all who look. */
class IdleWorldTest {
    /** Just east of the first border. */
    private static final Position BORDER = Position.of(105, 50);

    private static Simulation planted(int servers) {
        Simulation sim = new Simulation(1).start(Grove.game(), servers, 1);
        plant(sim, BORDER, 2, Species.TREE, Species.ROCK);
        return sim;
    }

    /** On the far side of the border, if there is one. */
    private static TestClient onlooker(Simulation sim) {
        return at(sim, "ada", 92, 50);
    }

    private static void tellAll(TestClient client, Deed deed, int afterMs) {
        nearby(client).forEach(body -> client.act(new Tell(body, deed, afterMs)));
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 3})
    void anIdleWorldIsNeitherVisitedNorSampledNorGhosted(int servers) {
        Simulation sim = new Simulation(1).start(Grove.game(), servers, 1);
        plant(sim, BORDER, 20, Species.values());
        sim.skip(Duration.ofSeconds(10));

        Work work = workOfASecond(sim);

        assertThat(work.visits()).isZero();
        assertThat(work.samples()).isZero();
        assertThat(work.ghosts()).isZero();
        assertThat(work.ghostBytes()).isLessThan(12_000);
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 3})
    void aPlayerAmongRestingBodiesPaysOnlyForItself(int servers) {
        Simulation sim = new Simulation(1).start(Grove.game(), servers, 1);
        plant(sim, BORDER, 20, Species.TREE, Species.ROCK);
        plant(sim, Position.of(105, 150), 20, Species.BEAR, Species.WOLF);
        sim.skip(Duration.ofSeconds(10));
        TestClient ada = onlooker(sim);

        Work work = workOfASecond(sim, () -> ada.keepSending(new Walk(0, 1), Duration.ofSeconds(1)));

        assertThat(seen(ada)).hasSizeGreaterThan(100);
        assertThat(List.of(work.visits(), work.samples()))
                .allSatisfy(count -> assertThat(count).isBetween(19L, 21L));
        assertThat(work.ghosts()).isLessThanOrEqualTo(42);
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 3})
    void aNewcomerSeesFindsAndHitsRestingBodies(int servers) {
        Simulation sim = planted(servers);
        sim.skip(Duration.ofSeconds(10));
        TestClient ada = onlooker(sim);

        assertThat(seen(ada))
                .hasSize(8)
                .allSatisfy(body -> assertThat(body.tick())
                        .isGreaterThanOrEqualTo(ada.snapshot().tick() - 2));
        assertThat(nearby(ada)).hasSize(8);
        assertThat(ada.show()).hasSize(8);
        assertThat(ada.act(new Blast(BORDER, 0.1)).result(Struck.class).targets())
                .hasSize(2);

        sim.skip(Duration.ofMillis(300));
        assertThat(seen(ada)).filteredOn(body -> field(body, "scars") == 1).hasSize(2);
        sim.verify();
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 3})
    void aBodyThatSetsOffAfterALongRestIsHitWhereItWasDrawn(int servers) {
        Simulation sim = planted(servers);
        TestClient ada = onlooker(sim);
        tellAll(ada, Deed.STEP, 20_000);
        sim.skip(Duration.ofMillis(19_500));
        ada.show();
        sim.skip(Duration.ofMillis(700));
        assertThat(seen(ada)).allSatisfy(body -> assertThat(body.x()).isGreaterThanOrEqualTo(106));

        assertThat(ada.act(new Blast(BORDER.plus(-0.4, 0, 0), 0))
                        .result(Struck.class)
                        .targets())
                .hasSize(2);

        sim.verify();
        assertThat(sim.count(Branch.HIT_LANDED)).isEqualTo(2);
    }

    @Test
    void theOwnerStillChecksAHitOnARestingBody() {
        Simulation sim = planted(3);
        TestClient ada = onlooker(sim);
        tellAll(ada, Deed.STEP, 500);
        sim.skip(Duration.ofSeconds(2));
        // The attacker's node is told that they rest a step short of where they do.
        sim.network()
                .tamper(packet ->
                        packet.message() instanceof PeerMessage.Ghosts ghosts ? shifted(ghosts) : packet.message());
        tellAll(ada, Deed.SCAR, 0);
        sim.skip(Duration.ofSeconds(10));
        ada.show();

        assertThat(ada.act(new Blast(BORDER, 0.1)).result(Struck.class).targets())
                .hasSize(2);

        sim.settle();
        assertThat(sim.count(Branch.HIT_MISSED)).isEqualTo(2);
    }

    private static PeerMessage shifted(PeerMessage.Ghosts ghosts) {
        PeerMessage.Resting resting = ghosts.resting();
        List<PeerMessage.Ghost> added = resting.added().stream()
                .map(ghost -> {
                    Body was = ghost.body();
                    Body body = new Body(
                            was.id(),
                            was.tick(),
                            was.xCenti() - Body.CENTI,
                            was.yCenti(),
                            0,
                            0,
                            0,
                            0,
                            0,
                            was.viewJson());
                    return new PeerMessage.Ghost(ghost.epoch(), ghost.space(), body, false);
                })
                .toList();
        return new PeerMessage.Ghosts(
                ghosts.source(),
                ghosts.tick(),
                ghosts.moving(),
                new PeerMessage.Resting(resting.sinceTick(), added, resting.removed()),
                ghosts.signals());
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 3})
    void aFarTimerCostsNothingUntilItIsDueAndThenFiresOnTime(int servers) {
        Simulation sim = planted(servers);
        TestClient ada = onlooker(sim);
        tellAll(ada, Deed.VANISH, 30_000);
        sim.skip(Duration.ofSeconds(28));

        assertThat(workOfASecond(sim).visits()).isLessThanOrEqualTo(21);
        assertThat(seen(ada)).hasSize(8);
        sim.skip(Duration.ofMillis(1_200));
        assertThat(seen(ada)).isEmpty();
        assertThat(nearby(ada)).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(ints = {900, 5_000})
    void changesThatAreLostOnTheWayArriveWhenTheLinkIsBack(int lostMs) {
        Simulation sim = planted(3);
        TestClient ada = onlooker(sim);
        List<EntityId> bodies = nearby(ada);
        for (int i = 0; i < bodies.size(); i++) {
            ada.send(new Tell(bodies.get(i), i % 2 == 0 ? Deed.VANISH : Deed.SCAR, 200));
        }
        Hold<Packet> lost = sim.network().hold(HandoffGame.carrying(PeerMessage.Ghosts.class));
        sim.skip(Duration.ofMillis(lostMs));
        lost.stop();
        sim.skip(Duration.ofMillis(300));

        assertThat(seen(ada))
                .hasSize(4)
                .allSatisfy(body -> assertThat(field(body, "scars")).isOne());
        lost.release();
        sim.skip(Duration.ofMillis(100));
        assertThat(seen(ada))
                .hasSize(4)
                .allSatisfy(body -> assertThat(field(body, "scars")).isOne());
    }

    @SimulatedTest(seeds = 5)
    void bothSidesOfABorderAgreeAfterBadWeather(Simulation sim) {
        plant(sim.start(Grove.game()), BORDER, 3, Species.TREE, Species.ROCK);
        TestClient ada = onlooker(sim);
        TestClient bob = at(sim, "bob", 110, 50);
        List<EntityId> bodies = nearby(ada);
        sim.cluster().weather(new Weather(5, 0.4, 0.2, 0.2, 0));
        for (int i = 0; i < 40; i++) {
            Deed deed = Deed.values()[i % 10 == 0 ? 2 : sim.random().nextInt(2)];
            bob.send(new Tell(bodies.get(sim.random().nextInt(bodies.size())), deed, 0));
            sim.skip(Duration.ofMillis(sim.random().nextInt(400)));
        }
        sim.settle();
        sim.skip(Duration.ofSeconds(3));

        assertThat(looks(ada)).isNotEmpty().containsExactlyInAnyOrderElementsOf(looks(bob));
    }

    private static List<String> looks(TestClient client) {
        return seen(client).stream()
                .map(body -> body.id() + body.xCenti() + body.viewJson())
                .toList();
    }

    @Test
    void restingBodiesFollowTheirCellsAndStayInViewAsServersComeAndGo() {
        Simulation sim = planted(1);
        TestClient ada = onlooker(sim);
        EntityId tree = sim.stored().entities("Tree").get(0);
        List<String> before = looks(ada);

        sim.cluster().addServer(Grove.game(), 2).start();
        sim.skip(Duration.ofSeconds(5));
        assertThat(sim.ownerOf(tree)).isSameAs(sim.server(2));
        assertThat(sim.ownerOf(ada.id())).isSameAs(sim.server(1));
        assertThat(looks(ada)).containsExactlyInAnyOrderElementsOf(before);

        sim.server(1).drain();
        sim.skip(Duration.ofSeconds(8));
        assertThat(looks(ada)).containsExactlyInAnyOrderElementsOf(before);
        assertThat(workOfASecond(sim).samples()).isLessThanOrEqualTo(21);
        sim.verify();
    }

    @Test
    void aStockedCellIsNotVisitedAndRestocksInTimeAfterALoss() {
        Simulation sim = new Simulation(1).start(Sandbox.game((rules, heroes) -> {
            heroes.onAction(
                    Blast.class,
                    (me, blast) -> me.attack(new Damage(1, me.id())).area(me.position(), 25));
            rules.ephemeral(Boss.class, 0)
                    .spawner(2, Duration.ofSeconds(5), place -> Optional.of(new Boss()))
                    .onHit(Damage.class, (boss, damage, delivery) -> boss.despawn());
        }));
        sim.skip(Duration.ofSeconds(20));
        assertThat(workOfASecond(sim).visits()).isZero();

        TestClient ada = at(sim, "ada", 30, 30);
        assertThat(seen(ada)).isNotEmpty();
        ada.act(new Blast(BORDER, 0));
        sim.skip(Duration.ofMillis(4_800));
        assertThat(seen(ada)).isEmpty();
        sim.skip(Duration.ofMillis(600));
        assertThat(seen(ada)).isNotEmpty();
    }

    @Test
    void restingBodiesInAMatchFollowItToAnotherNodeAndEndWithIt() {
        Simulation sim = new Simulation(1).start(Sandbox.game((rules, heroes) -> {
            heroes.onAction(Go.class, (me, go) -> me.spawnMatch(new Count(0), Map.of(me.id(), Goods.NONE)));
            rules.entity(Chest.class);
            rules.ephemeral(Boss.class, 0);
            rules.match(Count.class)
                    .space(10, 10, Terrain.OPEN)
                    .onSpawn(match -> {
                        match.spawn(new Chest(), match.at(1, 1));
                        match.spawnEphemeral(new Boss(), match.at(2, 2));
                        match.players().forEach(player -> match.admit(player, match.at(5, 5)));
                        match.after(Duration.ofSeconds(40), new Go());
                    })
                    .onTimer(Go.class, (match, go) -> match.finish(List.of()));
        }));
        TestClient ada = at(sim, "ada", 10, 10);
        ada.act(new Go());
        sim.skip(Duration.ofSeconds(15));
        assertThat(workOfASecond(sim).visits()).isLessThanOrEqualTo(21);

        EntityId match = sim.stored().entities("Count").get(0);
        sim.ownerOf(match).drain();
        sim.skip(Duration.ofSeconds(5));
        assertThat(sim.ownerOf(sim.stored().entities("Chest").get(0))).isSameAs(sim.ownerOf(match));
        assertThat(seen(ada)).hasSize(2);

        sim.skip(Duration.ofSeconds(20));
        assertThat(sim.stored().entities("Chest")).isEmpty();
        sim.verify();
    }

    @Test
    void aCrashEndsTheEphemeralBodiesThatRestedAndBringsBackTheStoredOnes() {
        Simulation sim = planted(3);
        TestClient ada = onlooker(sim);

        sim.ownerOf(sim.stored().entities("Tree").get(0)).crash();
        sim.skip(Duration.ofSeconds(6));

        assertThat(seen(ada))
                .hasSize(4)
                .allSatisfy(body -> assertThat(body.id()).startsWith("Tree/"));
        assertThat(nearby(ada)).hasSize(4);
    }
}
