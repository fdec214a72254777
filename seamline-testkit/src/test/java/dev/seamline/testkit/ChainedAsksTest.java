package dev.seamline.testkit;

import static dev.seamline.testkit.ShopGame.GOLD;
import static dev.seamline.testkit.ShopGame.PRICE;
import static dev.seamline.testkit.ShopGame.SWORD;
import static dev.seamline.testkit.ShopGame.buyer;
import static org.assertj.core.api.Assertions.assertThat;

import dev.seamline.api.EntityId;
import dev.seamline.api.Game;
import dev.seamline.api.Goods;
import dev.seamline.client.ActionResult;
import dev.seamline.client.PendingAction;
import dev.seamline.core.config.WorkLimit;
import dev.seamline.protocol.Outcome;
import dev.seamline.testkit.ShopGame.Bought;
import dev.seamline.testkit.ShopGame.Purchase;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A handler that answers by asking on. */
class ChainedAsksTest {
    private static final EntityId SHOP = EntityId.of("Shop", "main");
    private static final EntityId SMITH = EntityId.of("Smith", "main");

    /** It keeps one coin of what it is offered, and passes on the rest. */
    record Broker(int deals) {}

    record Through(int brokers, String ware) {}

    /** It sells its own two blades, but only with a permit from the shop, which it pays for. */
    record Smith() {}

    record Blade(int edge) {}

    record Forge(String permit) {}

    record Forged() {}

    private static final Game GAME = ShopGame.with((rules, buyers) -> {
        rules.record(Blade.class);
        buyers.onAction(
                        Through.class,
                        (me, through) -> me.ask(
                                me.named(Broker.class, "" + through.brokers()),
                                through,
                                Goods.of(GOLD, PRICE + through.brokers())))
                .onAction(
                        Forge.class,
                        (me, forge) -> me.ask(SMITH, forge, Goods.of(GOLD, 10).and("ore", 1)));
        rules.named(Broker.class, id -> new Broker(0))
                .onAsk(Through.class, (broker, through, from) -> {
                    int rest = through.brokers() - 1;
                    Goods passed = from.goods().without(Goods.of(GOLD, 1));
                    if (rest == 0) {
                        broker.ask(SHOP, new Purchase(through.ware()), passed);
                    } else {
                        broker.ask(broker.named(Broker.class, "" + rest), new Through(rest, through.ware()), passed);
                    }
                })
                .onReply(
                        Bought.class,
                        (broker, bought) -> broker.set(new Broker(broker.state().deals() + 1)));
        buyers.onSpawn(me -> me.wallet().grant("ore", 1));
        rules.named(Smith.class, id -> new Smith())
                .onSpawn(smith -> {
                    smith.wallet().grant(GOLD, 1_000);
                    Stream.of(1, 2).forEach(edge -> smith.wallet().mint(new Blade(edge)));
                })
                .onAsk(Forge.class, (smith, forge) -> {
                    List<String> blades =
                            List.copyOf(smith.wallet().items(Blade.class).keySet());
                    smith.require(!blades.isEmpty(), "No blade is left.");
                    smith.reply(new Forged(), Goods.item(blades.get(0)));
                    smith.ask(SHOP, new Purchase(forge.permit()), Goods.of(GOLD, PRICE));
                });
    });

    private static List<Long> brokersGold(Simulation sim) {
        return IntStream.rangeClosed(1, 3)
                .mapToObj(i -> sim.stored().balance(EntityId.of("Broker", "" + i), GOLD))
                .toList();
    }

    @SimulatedTest
    void theLastEntitysResultAndGoodsReachTheFirstAskerAndEachBetweenKeepsItsCut(Simulation sim) {
        TestClient ada = buyer(sim.start(GAME), "ada", 100);

        assertThat(ada.act(new Through(3, SWORD)).result(Bought.class)).isEqualTo(new Bought(9));

        assertThat(new Goods(ada.status().balances()))
                .isEqualTo(Goods.of(GOLD, 67).and(SWORD, 1).and("ore", 1));
        sim.settle();
        assertThat(brokersGold(sim)).containsExactly(1L, 1L, 1L);
        assertThat(sim.stored().state(EntityId.of("Broker", "2"), Broker.class).deals())
                .isEqualTo(1);
    }

    @SimulatedTest
    void aRefusalAtTheEndLeavesNobodyACut(Simulation sim) {
        TestClient ada = buyer(sim.start(GAME), "ada", 100);

        assertThat(ada.act(new Through(3, "nothing"))).isEqualTo(new ActionResult(Outcome.REJECTED, "We have none."));

        assertThat(ada.balance(GOLD)).isEqualTo(100);
        assertThat(brokersGold(sim)).containsExactly(0L, 0L, 0L);
    }

    @SimulatedTest
    void aChainThatIsTooLongFailsAtItsLimitAndGivesAllBack(Simulation sim) {
        TestClient ada = buyer(sim.start(GAME), "ada", 100);
        sim.expectFailures(failure -> failure.limit() == WorkLimit.ASK_DEPTH);

        assertThat(ada.act(new Through(4, SWORD)))
                .isEqualTo(new ActionResult(Outcome.FAILED, "At most 4 entities may wait for one ask."));

        assertThat(ada.balance(GOLD)).isEqualTo(100);
    }

    @SimulatedTest
    void goodsInAReplyAreReservedWhileTheNextEntityDecides(Simulation sim) {
        sim.start(GAME, 3, 1);
        List<TestClient> buyers =
                IntStream.range(0, 12).mapToObj(i -> buyer(sim, "b" + i, 10)).toList();
        List<PendingAction> actions =
                buyers.stream().map(buyer -> buyer.send(new Forge("permit"))).toList();

        List<String> details = IntStream.range(0, 12)
                .mapToObj(i -> buyers.get(i).await(actions.get(i)).detail())
                .toList();

        assertThat(details).filteredOn("No blade is left."::equals).hasSize(10);
        assertThat(buyers.stream().flatMap(buyer -> buyer.status().items(Blade.class).values().stream()))
                .containsExactlyInAnyOrder(new Blade(1), new Blade(2));
        sim.settle();
        assertThat(sim.stored().balance(SMITH, GOLD)).isEqualTo(1_000 + 2 * (10 - PRICE));
        assertThat(sim.stored().balance(SMITH, "ore")).isEqualTo(2);
        assertThat(sim.stored().balance(SMITH, "permit")).isEqualTo(2);
    }

    @SimulatedTest
    void aRefusalGivesTheEntityBetweenItsOwnGoodsBackWithTheirData(Simulation sim) {
        TestClient ada = buyer(sim.start(GAME), "ada", 10);

        assertThat(ada.act(new Forge("nothing")).detail()).isEqualTo("We have none.");

        assertThat(new Goods(ada.status().balances()))
                .isEqualTo(Goods.of(GOLD, 10).and("ore", 1));
        sim.settle();
        assertThat(sim.stored().balance(SMITH, GOLD)).isEqualTo(1_000);
        ada.act(new Forge("permit"));
        assertThat(ada.status().items(Blade.class)).hasSize(1);
    }
}
