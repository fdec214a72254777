package dev.seamline.testkit;

import static dev.seamline.testkit.LobbyGame.coins;
import static dev.seamline.testkit.Market.COIN;
import static org.assertj.core.api.Assertions.assertThat;

import dev.seamline.api.EntityId;
import dev.seamline.api.Position;
import dev.seamline.api.queue.Queues;
import dev.seamline.api.queue.Queues.Place;
import dev.seamline.api.queue.Queues.Stage;
import dev.seamline.client.PendingAction;
import dev.seamline.core.config.Limit;
import dev.seamline.protocol.Outcome;
import java.time.Duration;
import java.time.Instant;
import java.util.List;

/** Each action of a queue is answered with what became of it, and a client's status has its place. */
class QueueAnswersTest {
    private static final Queues.JoinQueue DUO = new Queues.JoinQueue("duo", List.of());
    private static final Queues.LeaveQueue LEAVE = new Queues.LeaveQueue("duo");

    private static Place placeOf(TestClient player) {
        return player.status().component(Place.class);
    }

    private static EntityId callBoth(Simulation sim, List<TestClient> pair) {
        pair.forEach(each -> each.act(DUO));
        sim.await(
                "both are called",
                () -> pair.stream().allMatch(each -> placeOf(each).stage() == Stage.CALLED));
        return placeOf(pair.get(0)).readyCheck();
    }

    @SimulatedTest
    void aClientThatStartsAnewFindsItsTicketAndThenItsReadyCheck(Simulation sim) {
        List<TestClient> pair = LobbyGame.members(sim.start(LobbyGame.PLAIN), "ada", "bob");
        pair.get(0).act(DUO);
        pair.get(0).crash();
        TestClient ada = sim.connect("ada");
        assertThat(placeOf(ada)).isEqualTo(new Place(Stage.WAITING, "duo", null, List.of(), null, null));

        pair.get(1).act(DUO);
        sim.skip(Duration.ofSeconds(1));
        ada.crash();
        TestClient again = sim.connect("ada");

        Place called = placeOf(again);
        assertThat(called.players()).containsExactly(ada.id(), pair.get(1).id());
        assertThat(Duration.between(Instant.ofEpochMilli(sim.store().nowMs()), called.acceptBy()))
                .isBetween(Duration.ofSeconds(17), LobbyGame.READY_TIME);
        again.act(new Queues.AcceptMatch(called.readyCheck()));
        assertThat(placeOf(again).stage()).isEqualTo(Stage.ACCEPTED);
        pair.get(1).act(new Queues.AcceptMatch(called.readyCheck()));
        sim.await("she plays", () -> placeOf(again).stage() == Stage.PLAYING);
        assertThat(sim.stored().entities("Contest"))
                .containsExactly(placeOf(again).match());
    }

    @SimulatedTest
    void anAcceptanceOfAReadyCheckThatIsGoneIsToldSo(Simulation sim) {
        List<TestClient> all = LobbyGame.members(sim.start(LobbyGame.PLAIN), "ada", "bob", "eve");
        EntityId check = callBoth(sim, all.subList(0, 2));
        sim.skip(Duration.ofMinutes(1));

        assertThat(all.get(2).act(new Queues.AcceptMatch(check)).reason()).isEqualTo("The ready check is over.");
    }

    @SimulatedTest
    void aPlayerWhoHasLeftHasItsFeeAndCanJoinAgainAtOnce(Simulation sim) {
        TestClient ada = LobbyGame.members(sim.start(LobbyGame.PLAIN), "ada").get(0);
        for (int column = 0; column < 3; column++) {
            ada.act(new Market.Leap(Position.of(10 + 20 * column, 30)));
            sim.skip(Duration.ofSeconds(2));
            ada.act(DUO);

            assertThat(ada.act(LEAVE).applied()).isTrue();

            assertThat(ada.balance(COIN)).isEqualTo(10);
        }
    }

    @SimulatedTest(seeds = 8)
    void aLeaveThatRacesTheCallEndsTheTicketAndTheOtherWaitsOn(Simulation sim) {
        List<TestClient> pair = LobbyGame.members(sim.start(LobbyGame.PLAIN), "ada", "bob");
        pair.get(0).act(DUO);

        pair.get(1).send(DUO);
        sim.skip(Duration.ofMillis(sim.seed() % 8 * 2));
        assertThat(pair.get(0).act(LEAVE).applied()).isTrue();

        assertThat(coins(sim, pair.get(0), pair.get(1))).containsExactly(10L, 7L);
        assertThat(pair).map(each -> placeOf(each).stage()).containsExactly(Stage.IDLE, Stage.WAITING);
        assertThat(pair.get(0).events(Queues.QueueLeft.class)).hasSize(1);
    }

    @SimulatedTest
    void aJoinOfAFullQueueAndALeaveOfNoQueueAreRejected(Simulation sim) {
        sim.limit(Limit.STATE_BYTES, 300).start(LobbyGame.PLAIN);
        List<TestClient> pair = LobbyGame.members(sim, "ada", "bob");
        assertThat(pair.get(0).act(new Queues.JoinQueue("trio", List.of())).applied())
                .isTrue();
        TestClient bob = pair.get(1);

        assertThat(bob.act(new Queues.JoinQueue("trio", List.of())).reason()).isEqualTo("The queue is full.");

        assertThat(bob.balance(COIN)).isEqualTo(10);
        assertThat(placeOf(bob).stage()).isEqualTo(Stage.IDLE);
        assertThat(bob.act(new Queues.LeaveQueue("trio")).reason()).isEqualTo("The player is not in that queue.");
    }

    @SimulatedTest
    void ofTwoJoinsThatAreMadeWithoutWaitingTheSecondIsRejected(Simulation sim) {
        TestClient ada = Market.trader(sim.start(LobbyGame.PLAIN), "ada", 0);

        List<PendingAction> joins = List.of(ada.send(DUO), ada.send(new Queues.JoinQueue("trio", List.of())));

        assertThat(joins).map(join -> ada.await(join).outcome()).containsExactly(Outcome.APPLIED, Outcome.REJECTED);
        assertThat(coins(sim, ada)).containsExactly(7L);
    }

    @SimulatedTest
    void bothMayLeaveAReadyCheckAtOnce(Simulation sim) {
        List<TestClient> pair = LobbyGame.members(sim.start(LobbyGame.PLAIN), "ada", "bob");
        callBoth(sim, pair);

        List<PendingAction> leaves = pair.stream().map(each -> each.send(LEAVE)).toList();

        assertThat(pair.get(0).await(leaves.get(0)).applied()).isTrue();
        assertThat(pair.get(1).await(leaves.get(1)).applied()).isTrue();
        assertThat(coins(sim, pair.get(0), pair.get(1))).containsOnly(10L);
        assertThat(pair).map(each -> placeOf(each).stage()).containsOnly(Stage.IDLE);
    }

    @SimulatedTest(seeds = 12)
    void ofTheLastAcceptanceAndALeaveThatRaceJustOneIsApplied(Simulation sim) {
        List<TestClient> pair = LobbyGame.members(sim.start(LobbyGame.PLAIN), "ada", "bob");
        TestClient ada = pair.get(0);
        TestClient bob = pair.get(1);
        EntityId check = callBoth(sim, pair);
        ada.act(new Queues.AcceptMatch(check));

        PendingAction leave = ada.send(LEAVE);
        PendingAction acceptance = bob.send(new Queues.AcceptMatch(check));

        boolean left = ada.await(leave).applied();
        assertThat(ada.balance(COIN)).isEqualTo(left ? 10 : 7);
        assertThat(bob.await(acceptance).applied()).isEqualTo(!left);
        sim.skip(Duration.ofSeconds(1));
        assertThat(pair)
                .map(each -> placeOf(each).stage())
                .isEqualTo(left ? List.of(Stage.IDLE, Stage.WAITING) : List.of(Stage.PLAYING, Stage.PLAYING));
    }
}
