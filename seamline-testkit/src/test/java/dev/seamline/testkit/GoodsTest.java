package dev.seamline.testkit;

import static dev.seamline.testkit.HandoffGame.COIN;
import static dev.seamline.testkit.HandoffGame.EAST;
import static dev.seamline.testkit.HandoffGame.MIDDLE;
import static dev.seamline.testkit.HandoffGame.WEST;
import static dev.seamline.testkit.HandoffGame.earn;
import static org.assertj.core.api.Assertions.assertThat;

import dev.seamline.api.EntityId;
import dev.seamline.api.Goods;
import dev.seamline.client.PendingAction;
import dev.seamline.core.cluster.PeerMessage;
import dev.seamline.core.config.Limit;
import dev.seamline.core.config.WorkLimit;
import dev.seamline.core.model.NodeId;
import dev.seamline.core.port.Branch;
import dev.seamline.core.store.Cause;
import dev.seamline.core.store.Message;
import dev.seamline.core.store.Transfer;
import dev.seamline.core.store.Writes;
import dev.seamline.protocol.Body;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The ways in which games have come to dupe or lose goods. */
class GoodsTest {
    private static final HandoffGame.Earn SWORD = new HandoffGame.Earn("sword", 1);

    @SimulatedTest
    void aSwordPutInAChestJustBeforeACrossingIsOnlyInTheChest(Simulation sim) {
        TestClient ada = HandoffGame.settler(sim.start(HandoffGame.GAME), "ada");
        ada.act(SWORD);
        HandoffGame.serverAt(sim, WEST).clock().rate(250);

        PendingAction stash = ada.send(new HandoffGame.Stash());
        HandoffGame.goTo(sim, ada, MIDDLE);

        assertThat(sim.stored()
                        .balance(ada.await(stash).result(HandoffGame.Made.class).id(), "sword"))
                .isEqualTo(1);
        assertThat(ada.act(new HandoffGame.Stash()).reason()).isEqualTo("Not enough sword: 1 needed, 0 held.");
        assertThat(sim.stored().supply("sword")).isEqualTo(1);
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aDroppedSwordIsInOnePlaceAfterARestart(boolean clean) {
        Simulation sim = new Simulation(1).start(HandoffGame.GAME, 1, 2);
        TestClient ada = sim.connect("ada");
        ada.act(SWORD);
        EntityId chest =
                ada.act(new HandoffGame.Stash()).result(HandoffGame.Made.class).id();

        if (clean) {
            sim.server(1).drain();
        } else {
            sim.server(1).crash();
        }
        sim.await("the server is down", () -> !sim.server(1).isUp());
        sim.verify();
        sim.skip(Duration.ofMillis(200));

        assertThat(ada.balance("sword")).isZero();
        assertThat(sim.stored().row(chest).content().wallet()).isEqualTo("{\"sword\":1}");
        assertThat(ada.snapshot().others()).map(Body::id).containsExactly(chest.text());
    }

    @SimulatedTest
    void growthPastTheSaveLimitIsRefusedAndLaterChangesAreStillSaved(Simulation sim) {
        sim.expectFailures(failure -> failure.limit() == WorkLimit.STATE_BYTES);
        TestClient ada =
                sim.limit(Limit.STATE_BYTES, 65_536).start(HandoffGame.GAME).connect("ada");
        ada.act(SWORD);
        HandoffGame.Write page = new HandoffGame.Write("é".repeat(7_000));
        IntStream.range(0, 4).forEach(i -> assertThat(ada.act(page).applied()).isTrue());

        assertThat(ada.act(page).reason()).contains("the limit is 65536");
        ada.act(new HandoffGame.Stash());
        sim.ownerOf(ada.id()).crash();

        sim.settle();
        assertThat(HandoffGame.hero(sim, ada).diary()).hasSize(28_000);
        assertThat(ada.balance("sword")).isZero();
        assertThat(sim.stored().supply("sword")).isEqualTo(1);
    }

    @SimulatedTest
    void anItemGainedJustBeforeASlowSaveIsThereInTheNextPlace(Simulation sim) {
        TestClient ada = HandoffGame.settler(sim.limit(Limit.LEASE_MS, 10_000).start(HandoffGame.GAME), "ada");
        sim.store().slow(2_000, 20_000);

        ada.send(SWORD);
        HandoffGame.goTo(sim, ada, MIDDLE);

        assertThat(ada.act(new HandoffGame.Stash()).applied()).isTrue();
    }

    @SimulatedTest
    void twoNodesNeverIssueTheSameId(Simulation sim) {
        TestClient ada = HandoffGame.settler(sim.start(HandoffGame.GAME), "ada");
        TestClient bob = HandoffGame.settler(sim, "bob");
        HandoffGame.goTo(sim, bob, EAST);
        for (int i = 0; i < 20; i++) {
            ada.act(new HandoffGame.Adopt());
            bob.act(new HandoffGame.Adopt());
        }

        HandoffGame.goTo(sim, ada, EAST);

        assertThat(sim.stored().entities("Pet")).hasSize(40).allMatch(pet -> sim.ownerOf(pet) == sim.ownerOf(bob.id()));
    }

    @SimulatedTest
    void playersOnTwoNodesPayEachOtherAThousandTimes(Simulation sim) {
        TestClient ada = HandoffGame.settler(sim.start(HandoffGame.GAME), "ada");
        TestClient bob = HandoffGame.settler(sim, "bob");
        HandoffGame.goTo(sim, bob, EAST);
        ada.act(earn(1));
        bob.act(earn(1));

        for (int i = 0; i < 1_000; i++) {
            PendingAction there = ada.send(new HandoffGame.Pay(bob.id(), 1));
            PendingAction back = bob.send(new HandoffGame.Pay(ada.id(), 1));
            assertThat(ada.await(there).applied() && bob.await(back).applied()).isTrue();
        }

        sim.settle();
        assertThat(List.of(ada.balance(COIN), bob.balance(COIN))).containsExactly(1L, 1L);
    }

    @SimulatedTest
    void goodsThatAreStoredCanBeSpentBeforeTheirOwnerHasHeardOfThem(Simulation sim) {
        TestClient ada = HandoffGame.settler(sim.limit(Limit.SURVEY_MS, 5_000).start(HandoffGame.GAME), "ada");
        TestClient bob = HandoffGame.settler(sim, "bob");
        HandoffGame.goTo(sim, bob, EAST);
        sim.network().hold(HandoffGame.carrying(PeerMessage.Nudge.class));
        bob.act(earn(5));
        bob.act(new HandoffGame.Pay(ada.id(), 5));
        assertThat(sim.stored().row(ada.id()).content().wallet()).isEqualTo("{}");

        assertThat(ada.act(new HandoffGame.Spend(COIN, 5)).applied()).isTrue();
    }

    @SimulatedTest
    void aRewardThatDoesNotFitWaitsForRoom(Simulation sim) {
        sim.expectFailures(failure -> failure.limit() == WorkLimit.AMOUNT);
        TestClient ada = sim.start(HandoffGame.GAME).connect("ada");
        ada.act(earn(Goods.MAX_AMOUNT - 2));
        ada.act(new HandoffGame.Duel(List.of(ada.id()), Goods.of(COIN, 10), 1));
        sim.skip(Duration.ofSeconds(1));
        assertThat(sim.stored().row(ada.id()).content().pending()).isEqualTo("{\"coin\":8}");

        ada.act(new HandoffGame.Spend(COIN, 100));

        assertThat(ada.balance(COIN)).isEqualTo(Goods.MAX_AMOUNT - 92);
    }

    @SimulatedTest
    void aMessageForAnEntityWhoseTombstoneIsGoneComesBack(Simulation sim) {
        TestClient ada = sim.start(HandoffGame.GAME).connect("ada");
        ada.act(SWORD);
        EntityId chest =
                ada.act(new HandoffGame.Stash()).result(HandoffGame.Made.class).id();
        ada.act(new HandoffGame.Tell(chest, "open"));
        sim.skip(Duration.ofMinutes(11));
        assertThat(sim.store().rows().row(chest)).isNull();

        ada.act(new HandoffGame.Tell(chest, "late"));

        sim.settle();
        assertThat(ada.events(HandoffGame.Returned.class)).containsExactly(new HandoffGame.Returned("late"));
        assertThat(ada.balance("sword")).isEqualTo(1);
    }

    @SimulatedTest
    void goodsWhoseSenderAndReceiverAreBothGoneGoToTheLostAndFound(Simulation sim) {
        Writes late = Writes.open();
        EntityId to = EntityId.of("Chest", "gone");
        Message.Key key = new Message.Key(to, new NodeId(99), 1);
        late.sent()
                .add(new Message(
                        key, EntityId.of("Pet", "gone"), Message.Kind.ORDINARY, null, Goods.of(COIN, 3), 0, 0));
        late.transfers().add(new Transfer(null, to, COIN, 3, new Cause("tick:Pet/gone:1", "Pet", null), 0));
        sim.start(HandoffGame.GAME).store().rows().write(key.origin(), late);

        sim.skip(Duration.ofSeconds(1));

        assertThat(sim.stored().row(EntityId.LOST_AND_FOUND).content().wallet()).isEqualTo("{\"coin\":3}");
    }

    @SimulatedTest(seeds = 10)
    void oreLeftInACraftingBenchBecomesOneSwordThoughClientAndServerDie(Simulation sim) {
        TestClient ada = sim.start(HandoffGame.GAME).connect("ada");
        ada.act(new HandoffGame.Earn("ore", 2));
        ada.act(new HandoffGame.Craft());
        ada.crash();
        sim.skip(Duration.ofMillis(1_950 + sim.random().nextInt(110)));
        sim.ownerOf(ada.id()).crash();

        sim.skip(Duration.ofSeconds(5));

        assertThat(sim.connect("ada").status().balances()).isEqualTo(Map.of("sword", 1L));
        assertThat(sim.stored().supply("ore")).isZero();
    }

    @SimulatedTest
    void aThawedNodeDoesNotPayATimerThatItsSuccessorHasPaid(Simulation sim) {
        TestClient ada = HandoffGame.settler(sim.start(HandoffGame.GAME), "ada");
        ada.act(new HandoffGame.Bless(4_000));
        sim.ownerOf(ada.id()).freeze(6_000);

        sim.skip(Duration.ofSeconds(7));

        assertThat(sim.count(Branch.NODE_FENCED)).isEqualTo(1);
        assertThat(sim.stored().supply("blessing")).isEqualTo(1);
        assertThat(ada.balance("blessing")).isEqualTo(1);
    }

    @SimulatedTest
    void aTimerWakesAPlayerWhoHasLoggedOut(Simulation sim) {
        TestClient ada = sim.start(HandoffGame.GAME).connect("ada");
        ada.act(new HandoffGame.Bless(120_000));
        ada.crash();
        sim.skip(Duration.ofSeconds(119));
        assertThat(sim.stored().row(ada.id()).owner()).isNull();
        assertThat(sim.stored().supply("blessing")).isZero();

        sim.skip(Duration.ofSeconds(2));

        assertThat(sim.stored().supply("blessing")).isEqualTo(1);
    }
}
