package dev.seamline.testkit;

import static dev.seamline.testkit.HandoffGame.COIN;
import static org.assertj.core.api.Assertions.assertThat;

import dev.seamline.api.EntityId;
import dev.seamline.api.Goods;
import dev.seamline.api.MatchSettled;
import dev.seamline.api.Standing;
import dev.seamline.api.spec.Trigger;
import dev.seamline.core.backend.Order;
import dev.seamline.core.backend.Reply;
import dev.seamline.core.model.HandlerId;
import dev.seamline.core.store.Batch;
import dev.seamline.core.store.SetAside;
import dev.seamline.testkit.sim.Hold;
import java.time.Duration;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MatchesTest {
    private static final Goods PRIZE = Goods.of(COIN, 10);

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aSettlementWhoseFirstCommitFailsPaysAndTellsEachPlayerOnce(boolean itWentIn) {
        Simulation sim = new Simulation(1).start(HandoffGame.GAME);
        List<TestClient> players =
                Stream.of("ada", "bob", "eve").map(sim::connect).toList();
        HandoffGame.goTo(sim, players.get(1), HandoffGame.EAST);
        Predicate<Batch> settling = batch -> !batch.writes().results().isEmpty();
        Hold<Batch> first =
                itWentIn ? sim.store().loseReplies(settling) : sim.store().holdCommits(settling);
        players.get(0)
                .act(new HandoffGame.Duel(players.stream().map(TestClient::id).toList(), PRIZE, 5));
        sim.await("the commit has failed", first::hasCaught);
        assertThat(players).allMatch(player -> player.events(MatchSettled.class).isEmpty());
        first.stop();

        sim.skip(Duration.ofSeconds(1));

        assertThat(sim.stored().ledger()).hasSize(3);
        assertThat(players)
                .allMatch(player -> player.events(MatchSettled.class).size() == 1 && player.balance(COIN) == 10);
        sim.verify();
    }

    @SimulatedTest(seeds = 1)
    void aMatchWhoseHandlersAreAllSetAsideCanStillBeVoided(Simulation sim) {
        TestClient ada = sim.start(HandoffGame.GAME).connect("ada");
        EntityId duel = ada.act(new HandoffGame.Duel(List.of(ada.id()), PRIZE, 100_000))
                .result(HandoffGame.Made.class)
                .id();
        HandlerId inbox = HandlerId.anyOf(duel, Trigger.MESSAGE);
        sim.store()
                .rows()
                .setAside(sim.stored().row(duel).owner(), new SetAside(inbox, SetAside.Reason.CRASH), "", false);
        sim.skip(Duration.ofSeconds(1));

        assertThat(sim.order(Order.voidMatch(duel, "It is broken.")).status()).isEqualTo(Reply.Status.DONE);
        sim.store().rows().release(inbox);
    }

    @SimulatedTest
    void finishingAgainReturnsTheFirstResultAlsoAfterACrash(Simulation sim) {
        TestClient ada = sim.start(HandoffGame.GAME).connect("ada");
        EntityId duel = ada.act(new HandoffGame.Duel(List.of(ada.id()), PRIZE, 1_000))
                .result(HandoffGame.Made.class)
                .id();
        ada.act(new HandoffGame.Tell(duel, "first"));
        sim.ownerOf(duel).crash();

        ada.act(new HandoffGame.Tell(duel, "second"));

        sim.settle();
        assertThat(ada.events(HandoffGame.Letter.class))
                .map(HandoffGame.Letter::text)
                .containsExactly("first", "first");
        assertThat(sim.stored().results()).singleElement().satisfies(result -> {
            assertThat(result.match()).isEqualTo(duel);
            assertThat(result.players()).containsExactly(new Standing(ada.id(), "first", 0, PRIZE));
        });
        assertThat(ada.balance(COIN)).isEqualTo(10);
    }

    @SimulatedTest
    void aRewardWakesNoPlayerAtOnceAndASettledMatchGivesUpItsRow(Simulation sim) {
        TestClient ada = sim.start(HandoffGame.GAME).connect("ada");
        EntityId bob = EntityId.player("bob");
        EntityId duel = ada.act(new HandoffGame.Duel(List.of(bob), PRIZE, 5))
                .result(HandoffGame.Made.class)
                .id();
        sim.skip(Duration.ofSeconds(5));
        assertThat(sim.stored().exists(bob)).isFalse();
        assertThat(sim.stored().balance(bob, COIN)).isEqualTo(10);

        sim.skip(Duration.ofMinutes(11));

        assertThat(sim.store().rows().row(duel)).isNull();
        assertThat(sim.stored().row(bob).content().wallet()).isEqualTo("{\"coin\":10}");
        TestClient late = sim.connect("bob");
        sim.settle();
        assertThat(late.events(MatchSettled.class)).containsExactly(new MatchSettled(duel, "played", 0, PRIZE));
    }
}
