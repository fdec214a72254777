package dev.seamline.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.seamline.api.EntityId;
import dev.seamline.api.Game;
import dev.seamline.api.Goods;
import dev.seamline.api.Player;
import dev.seamline.core.config.Limit;
import dev.seamline.core.config.WorkLimit;
import dev.seamline.core.store.Batch;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** In which order, how soon and to whom stored messages go. */
class DeliveryTest {
    record Hero() {}

    record Go() {}

    record Bill() {}

    record Urn() {}

    record Will(EntityId heir) {}

    private static final EntityId BOB = EntityId.player("bob");

    private final List<EntityId> urns = new ArrayList<>();

    @SimulatedTest
    void goodsInAnInboxComeBeforeAnEarlierMessageThatSpendsThem(Simulation sim) {
        Game game = game(hero -> {
            hero.send(BOB, new Bill());
            award(hero, BOB);
        });
        sim.start(game, 2, 1).connect("bob", sim.server(2));

        sim.connect("ada", sim.server(1)).act(new Go());
        sim.settle();

        assertThat(sim.stored().supply("coin")).isZero();
    }

    @SimulatedTest
    void messagesBeyondOneBatchsShareDoNotWaitForTheNextScan(Simulation sim) {
        sim.limit(Limit.LOCAL_MESSAGES, 1).limit(Limit.SURVEY_MS, 20_000);
        sim.start(game(hero -> IntStream.range(0, 3).forEach(i -> award(hero, BOB))), 1, 1);
        TestClient bob = sim.connect("bob");

        sim.connect("ada").act(new Go());
        sim.skip(Duration.ofMillis(300));

        assertThat(bob.balance("coin")).isEqualTo(3);
    }

    @SimulatedTest
    void goodsForARingOfHeirsEndInTheLostAndFoundAndThatIsReported(Simulation sim) {
        List<WorkLimit> met = new ArrayList<>();
        sim.expectFailures(failure -> failure.limit() == WorkLimit.HEIRS && met.add(WorkLimit.HEIRS));

        awardToTheFirstOfTwoEndedUrns(sim, () -> urns.get(0));

        assertThat(sim.stored().balance(EntityId.LOST_AND_FOUND, "coin")).isEqualTo(1);
        assertThat(met).hasSize(1);
    }

    @SimulatedTest
    void goodsFollowAChainOfHeirs(Simulation sim) {
        awardToTheFirstOfTwoEndedUrns(sim, () -> BOB);

        assertThat(sim.stored().balance(BOB, "coin")).isEqualTo(1);
    }

    /** Else a node that has lost the receiver could consume what the next owner has read too. */
    @SimulatedTest
    void aMessageThatRunsNoHandlerIsStillConsumedUnderItsReceiversFence(Simulation sim) {
        TestClient ada = HandoffGame.settler(sim.start(HandoffGame.GAME), "ada");
        List<Batch> batches = ClusterStories.watchBatches(sim);

        HandoffGame.goTo(sim, ada, HandoffGame.MIDDLE);

        assertThat(batches)
                .filteredOn(batch -> !batch.writes().consumed().isEmpty())
                .singleElement()
                .satisfies(batch -> assertThat(batch.writes().updated())
                        .anyMatch(update -> update.row().id().equals(ada.id())));
    }

    private void awardToTheFirstOfTwoEndedUrns(Simulation sim, Supplier<EntityId> lastHeir) {
        Game game = game(hero -> {
            if (urns.isEmpty()) {
                urns.addAll(List.of(hero.spawn(new Urn()), hero.spawn(new Urn())));
                hero.send(urns.get(0), new Will(urns.get(1)));
                hero.send(urns.get(1), new Will(lastHeir.get()));
            } else {
                award(hero, urns.get(0));
            }
        });
        TestClient ada = sim.start(game, 1, 1).connect("ada");
        ada.act(new Go());
        ada.act(new Go());
        sim.settle();
    }

    private static void award(Player<Hero> hero, EntityId to) {
        hero.wallet().grant("coin", 1);
        hero.award(to, Goods.of("coin", 1));
    }

    private static Game game(Consumer<Player<Hero>> onGo) {
        return Game.define("delivery", rules -> {
            rules.player(Hero.class, id -> new Hero())
                    .onAction(Go.class, (hero, go) -> onGo.accept(hero))
                    .onMessage(Bill.class, (hero, bill) -> hero.wallet().spend("coin", 1));
            rules.entity(Urn.class).onMessage(Will.class, (urn, will) -> urn.despawn(will.heir()));
        });
    }
}
