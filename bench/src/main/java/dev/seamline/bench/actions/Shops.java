package dev.seamline.bench.actions;

import dev.seamline.api.Game;
import dev.seamline.api.Goods;
import java.util.concurrent.ThreadLocalRandom;

/** The game of the {@code ask} workload. */
final class Shops {
    static final int SHOPS = 100;
    static final String POTION = "potion";
    private static final String GOLD = "gold";
    private static final Goods PRICE = Goods.of(GOLD, 1);
    private static final long PLENTY = 1L << 40;

    record Customer(long purchases) {}

    record Shop() {}

    record Buy(int shop) {}

    record Purchase() {}

    record Bought() {}

    static final Game GAME = Game.define("bench-ask", rules -> {
        rules.player(Customer.class, id -> new Customer(0))
                .onSpawn(customer -> customer.wallet().grant(GOLD, PLENTY))
                .onAction(
                        Buy.class,
                        (customer, buy) -> customer.ask(
                                customer.named(Shop.class, Integer.toString(buy.shop())), new Purchase(), PRICE))
                .onReply(
                        Bought.class,
                        (customer, bought) ->
                                customer.set(new Customer(customer.state().purchases() + 1)));
        rules.named(Shop.class, id -> new Shop())
                .onSpawn(shop -> shop.wallet().grant(POTION, PLENTY))
                .onAsk(Purchase.class, (shop, purchase, from) -> {
                    shop.require(from.goods().equals(PRICE), "The price has changed.");
                    shop.reply(new Bought(), Goods.of(POTION, 1));
                });
    });

    private Shops() {}

    static Record nextPurchase() {
        return new Buy(ThreadLocalRandom.current().nextInt(SHOPS));
    }
}
