package dev.seamline.testkit;

import static dev.seamline.testkit.LobbyGame.LOGOUT;
import static dev.seamline.testkit.LobbyGame.MATCH_TIME;
import static dev.seamline.testkit.LobbyGame.READY_TIME;
import static dev.seamline.testkit.LobbyGame.coins;
import static dev.seamline.testkit.Market.last;
import static dev.seamline.testkit.Market.race;
import static org.assertj.core.api.Assertions.assertThat;

import dev.seamline.api.EntityId;
import dev.seamline.api.Game;
import dev.seamline.api.MatchSettled;
import dev.seamline.api.queue.Queues;
import dev.seamline.client.ActionResult;
import dev.seamline.core.config.Limit;
import dev.seamline.testkit.sim.SimServer;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Queues know where their players are, and what else they have joined. */
class QueuePresenceTest {
    private Simulation sim;
    private TestClient ada;
    private TestClient bob;
    private TestClient eve;

    private void start(Simulation simulation, Game game) {
        sim = simulation.start(game);
        List<TestClient> all = LobbyGame.members(sim, "ada", "bob", "eve");
        ada = all.get(0);
        bob = all.get(1);
        eve = all.get(2);
    }

    private ActionResult join(TestClient player, String mode, TestClient... with) {
        ActionResult result = player.act(
                new Queues.JoinQueue(mode, Stream.of(with).map(TestClient::id).toList()));
        sim.skip(Duration.ofMillis(200));
        return result;
    }

    private void accept(TestClient player) {
        player.act(new Queues.AcceptMatch(
                last(sim, player, Queues.MatchFound.class).readyCheck()));
    }

    private void assertPlayTogether(TestClient... players) {
        assertThat(last(sim, players[0], Queues.MatchFound.class).players())
                .containsExactlyInAnyOrderElementsOf(
                        Stream.of(players).map(TestClient::id).toList());
        Stream.of(players).forEach(this::accept);
        sim.skip(Duration.ofMillis(200));
        assertThat(players)
                .allSatisfy(each ->
                        assertThat(each.events(Queues.MatchStarted.class)).hasSize(1));
    }

    private void deploy(Game game) {
        for (SimServer server : sim.cluster().servers()) {
            server.install(game);
            server.crash();
        }
        sim.settle();
    }

    @SimulatedTest
    void onePlayerQueuesAndQuitsAndTheNextTwoPlay(Simulation simulation) {
        start(simulation, LobbyGame.PLAIN);
        join(ada, "duo");
        ada.crash();
        sim.skip(LOGOUT);
        assertThat(coins(sim, ada)).containsExactly(10L);
        sim.skip(Duration.ofMinutes(2));

        join(bob, "duo");
        join(eve, "duo");

        assertPlayTogether(bob, eve);
        assertThat(bob.events(Queues.MatchFound.class)).hasSize(1);
    }

    @SimulatedTest
    void whoeverAcceptedKeepsTheirPlaceAheadOfLaterPlayers(Simulation simulation) {
        start(simulation, LobbyGame.PLAIN);
        TestClient kim = Market.trader(sim, "kim", 0);
        TestClient lou = Market.trader(sim, "lou", 1);
        join(ada, "trio");
        join(bob, "trio");
        join(eve, "trio");
        accept(bob);
        join(kim, "trio");

        sim.skip(READY_TIME);
        assertThat(coins(sim, ada, bob, eve)).containsExactly(10L, 7L, 10L);
        assertThat(bob.events(Queues.QueueLeft.class)).isEmpty();
        join(lou, "trio");

        assertThat(last(sim, bob, Queues.MatchFound.class).players()).containsExactly(bob.id(), kim.id(), lou.id());
        assertPlayTogether(bob, kim, lou);
    }

    @ParameterizedTest
    @ValueSource(strings = {"leaves", "logs out", "accepts and leaves", "accepts and logs out"})
    void aPlayerWhoGoesDuringAReadyCheckEndsItAndTheOtherWaitsOn(String how) {
        start(new Simulation(1), LobbyGame.PLAIN);
        join(ada, "duo");
        join(bob, "duo");
        if (how.startsWith("accepts")) {
            accept(ada);
        }

        if (how.endsWith("leaves")) {
            ada.act(new Queues.LeaveQueue("duo"));
        } else {
            ada.crash();
            sim.skip(LOGOUT);
        }
        assertThat(coins(sim, ada, bob)).containsExactly(10L, 7L);
        join(eve, "duo");

        assertPlayTogether(bob, eve);
        sim.verify();
    }

    @SimulatedTest
    void aPlayerIsInOneQueueReadyCheckOrMatchAtATime(Simulation simulation) {
        start(simulation, LobbyGame.PLAIN);
        join(ada, "duo");
        assertThat(join(ada, "trio").reason()).isEqualTo("The player is in the queue for duo already.");
        join(bob, "duo");
        assertThat(join(ada, "trio").applied()).isFalse();
        assertPlayTogether(ada, bob);
        assertThat(join(ada, "duo").reason()).isEqualTo("The player is in a match.");
        ada.act(new Market.Leap(HandoffGame.EAST));
        assertThat(join(ada, "duo").reason()).as("outside its space").isEqualTo("The player is in a match.");

        sim.await("the match is settled", () -> !bob.events(MatchSettled.class).isEmpty());

        assertThat(join(bob, "duo").applied()).isTrue();
        assertThat(join(ada, "duo").applied()).isTrue();
    }

    @SimulatedTest
    void nobodyIsPulledOutOfAMatchThatTheGameStarted(Simulation simulation) {
        start(simulation, LobbyGame.PLAIN);
        join(ada, "duo");
        ada.act(new LobbyGame.Practise());
        sim.skip(Duration.ofSeconds(1));

        join(bob, "duo");

        assertThat(ada.events(Queues.MatchFound.class)).isEmpty();
        assertThat(last(sim, ada, Queues.QueueLeft.class).reason()).isEqualTo("The player is in a match.");
        assertThat(join(ada, "duo").applied()).isFalse();
        join(eve, "duo");
        assertPlayTogether(bob, eve);
    }

    @SimulatedTest
    void aLeaverMayQueueAsSoonAsItIsBackAfterTheMatch(Simulation simulation) {
        start(simulation, LobbyGame.PLAIN);
        race(sim, ada, bob);
        bob.crash();
        sim.skip(MATCH_TIME.plusSeconds(1));

        assertThat(join(bob.start(), "duo").applied()).isTrue();
    }

    @SimulatedTest(seeds = 3)
    void aMatchThatEndsAtOnceHoldsNobodyBack(Simulation simulation) {
        Queues.Mode toss = new Queues.Mode("duo", 2, Market.FEE, READY_TIME, parties -> new Sandbox.Go());
        start(
                simulation,
                LobbyGame.of(
                        List.of(toss),
                        (rules, members) ->
                                rules.match(Sandbox.Go.class).onSpawn(match -> match.voidAndRefund("No."))));

        race(sim, ada, bob);

        assertThat(List.of(join(ada, "duo"), join(bob, "duo"))).allMatch(ActionResult::applied);
    }

    @SimulatedTest(seeds = 3)
    void aPlayerMayLeaveAndJoinAgainWithoutWaiting(Simulation simulation) {
        start(simulation, LobbyGame.PLAIN);
        for (int i = 0; i < 2; i++) {
            ada.send(new Queues.JoinQueue("duo", List.of()));
            ada.act(new Queues.LeaveQueue("duo"));
        }

        assertThat(join(ada, "duo").applied()).isTrue();
        join(bob, "duo");

        assertPlayTogether(ada, bob);
        assertThat(coins(sim, ada, bob)).containsExactly(7L, 7L);
    }

    @SimulatedTest
    void aPartyIsNotMatchedWhileAMemberIsGoneAndIsWholeAgainWhenItJoins(Simulation simulation) {
        start(simulation, LobbyGame.PLAIN);
        join(ada, "trio", bob);
        join(bob, "trio", ada);
        bob.crash();
        sim.skip(LOGOUT);

        join(eve, "trio");
        assertThat(eve.events(Queues.MatchFound.class)).isEmpty();
        assertThat(last(sim, ada, Queues.QueueWaiting.class).reason()).contains("party");
        join(bob.start(), "trio", ada);

        assertPlayTogether(ada, bob, eve);
    }

    @SimulatedTest
    void aModeThatABuildDropsGivesEveryFeeBack(Simulation simulation) {
        start(simulation, LobbyGame.PLAIN);
        TestClient kim = Market.trader(sim, "kim", 0);
        join(eve, "trio");
        join(kim, "trio");
        join(ada, "duo");
        join(bob, "duo");

        deploy(LobbyGame.of(List.of(LobbyGame.mode("solo", 1)), (rules, members) -> {}));
        accept(ada);
        assertThat(eve.act(new Queues.LeaveQueue("trio")).applied()).isTrue();
        sim.skip(LobbyGame.READY_TIME);

        assertThat(coins(sim, ada, bob, eve, kim)).containsOnly(10L);
        assertThat(List.of(ada, bob, kim))
                .allSatisfy(each -> assertThat(each.events(Queues.QueueLeft.class))
                        .map(Queues.QueueLeft::reason)
                        .containsExactly("The mode is closed."));
        assertThat(join(kim, "solo").applied()).isTrue();
    }

    @SimulatedTest
    void aFullQueueSaysSoAndStillMatchesThoseWhoAreReady(Simulation simulation) {
        simulation.limit(Limit.STATE_BYTES, 65_536);
        sim = simulation.start(
                Game.define("crowd", rules -> {
                    Queues.define(
                            rules,
                            rules.player(Sandbox.Go.class, id -> new Sandbox.Go())
                                    .onSpawn(me -> me.wallet().grant(Market.COIN, 10)),
                            LobbyGame.mode("duo", 2));
                    rules.match(LobbyGame.Contest.class);
                }),
                1,
                1);
        List<TestClient> crowd = IntStream.range(0, 200)
                .mapToObj(i -> sim.connect("p".repeat(200) + i))
                .toList();
        crowd.forEach(each -> each.send(new Queues.JoinQueue("duo", List.of(EntityId.player("absent")))));
        sim.skip(Duration.ofSeconds(1));

        assertThat(crowd)
                .filteredOn(each -> each.balance(Market.COIN) == 10)
                .hasSizeBetween(1, 60)
                .allSatisfy(each -> assertThat(each.events(Queues.QueueLeft.class))
                        .map(Queues.QueueLeft::reason)
                        .containsExactly("The queue is full."));
        ada = sim.connect("a".repeat(240));
        bob = sim.connect("b".repeat(240));
        join(ada, "duo");
        join(bob, "duo");
        assertPlayTogether(ada, bob);

        crowd.forEach(TestClient::crash);
        sim.skip(LOGOUT);
        assertThat(coins(sim, crowd.toArray(TestClient[]::new))).containsOnly(10L);
    }
}
