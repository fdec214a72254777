package dev.seamline.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.seamline.api.EntityId;
import dev.seamline.api.Game;
import dev.seamline.api.Goods;
import dev.seamline.api.PlayerRules;
import dev.seamline.api.ReturnCause;
import dev.seamline.api.Rules;
import dev.seamline.core.backend.Order;
import dev.seamline.core.store.Batch;
import dev.seamline.testkit.sim.Hold;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;

/** Players who buy from shops by asking them. */
final class ShopGame {
    static final String GOLD = "gold";
    static final String SWORD = "sword";
    static final long PRICE = 30;

    record Buyer(int purchases) {}

    record Shop(int stock) {}

    record Buy(EntityId shop, String ware) {}

    record BuyOnce(EntityId shop, String ware) {}

    record BuyInOrder(EntityId shop, String ware) {}

    record BuyUnchanged(EntityId shop, String ware) {}

    record Purchase(String ware) {}

    record Bought(int left) {}

    record Refused(ReturnCause cause, String reason, Goods goods) {}

    static final Game GAME = with((rules, buyers) -> {});

    private ShopGame() {}

    static Game with(BiConsumer<Rules, PlayerRules<Buyer>> more) {
        return Game.define("shops", rules -> {
            rules.named(Shop.class, id -> new Shop(10)).onAsk(Purchase.class, (shop, purchase, from) -> {
                shop.require(from.goods().equals(Goods.of(GOLD, PRICE)), "The price has changed.");
                shop.require(shop.state().stock() > 0, "Sold out.");
                switch (purchase.ware()) {
                    case "nothing" -> shop.reject("We have none.");
                    case "broken" -> throw new IllegalStateException("The password is hunter2.");
                    case "dear" -> shop.wallet().spend("gem", 2);
                    default -> shop.wallet().grant(purchase.ware(), 1);
                }
                shop.set(new Shop(shop.state().stock() - 1));
                shop.reply(new Bought(shop.state().stock()), Goods.of(purchase.ware(), 1));
            });
            Goods price = Goods.of(GOLD, PRICE);
            PlayerRules<Buyer> buyers = rules.player(Buyer.class, id -> new Buyer(0))
                    .onAction(Buy.class, (me, buy) -> me.ask(buy.shop(), new Purchase(buy.ware()), price))
                    .onReply(Bought.class, (me, bought) -> {
                        me.set(new Buyer(me.state().purchases() + 1));
                        if (me.wallet().balance("curse") > 0) {
                            throw new IllegalStateException("Cursed.");
                        }
                    })
                    .onReturned(
                            Purchase.class,
                            (me, purchase, back) -> me.emit(new Refused(back.cause(), back.reason(), back.goods())));
            buyers.action(BuyOnce.class)
                    .onceFor((me, buy) -> "starter")
                    .run((me, buy) -> me.ask(buy.shop(), new Purchase(buy.ware()), price));
            buyers.action(BuyInOrder.class)
                    .inSequence()
                    .run((me, buy) -> me.ask(buy.shop(), new Purchase(buy.ware()), price));
            buyers.action(BuyUnchanged.class)
                    .guardedByRevision()
                    .run((me, buy) -> me.ask(buy.shop(), new Purchase(buy.ware()), price));
            more.accept(rules, buyers);
        });
    }

    static TestClient buyer(Simulation sim, String name, long gold) {
        sim.order(Order.operate(EntityId.player(name), "purse", Goods.NONE, Goods.of(GOLD, gold)));
        TestClient client = sim.connect(name);
        sim.await("it has its gold", () -> client.balance(GOLD) == gold);
        return client;
    }

    /** A shop that runs on another server than the buyer, and has all its stock. */
    static EntityId shopAwayFrom(Simulation sim, TestClient buyer) {
        TestClient scout = IntStream.range(0, 100)
                .mapToObj(i -> buyer(sim, "scout" + i, PRICE))
                .filter(each -> sim.ownerOf(each.id()) != sim.ownerOf(buyer.id()))
                .findFirst()
                .orElseThrow();
        EntityId shop = EntityId.of("Shop", "far");
        scout.act(new Buy(shop, "nothing"));
        assertThat(sim.ownerOf(shop)).isNotSameAs(sim.ownerOf(buyer.id()));
        return shop;
    }

    /** Keeps the batch in which a shop decides from reaching the store. */
    static Hold<Batch> holdDecision(Simulation sim, EntityId shop) {
        return sim.store()
                .holdCommits(batch -> batch.writes().consumed().stream()
                        .anyMatch(message -> message.to().equals(shop)));
    }
}
