package dev.seamline.verify.trial;

import static dev.seamline.verify.trial.TrialGame.COIN;

import dev.seamline.api.Delivery;
import dev.seamline.api.Entity;
import dev.seamline.api.EntityId;
import dev.seamline.api.Goods;
import dev.seamline.api.PlayerRules;
import dev.seamline.api.Rules;
import dev.seamline.testkit.check.Promise;
import dev.seamline.verify.trial.Marks.Kind;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.random.RandomGenerator;
import java.util.stream.Stream;

/** Purchases that are asked of vendors and of other players, directly or through others who each keep a coin. */
final class AskRules {
    private static final String WARE = "ware";
    /** A vendor that asks on adds one of these as its own reply. */
    private static final String SEAL = "seal";

    /** Its wallet must hold just the coins of the asks that were not refused. */
    record Vendor(long takings) {}

    /** @param route those who are still to be asked. The last decides */
    record Bid(String tag, EntityId buyer, List<EntityId> route, long coins, CharacterRules.Ending ending, String key) {
        Bid next(long passed) {
            return new Bid(tag, buyer, route.subList(1, route.size()), passed, ending, key);
        }
    }

    record Sale(String tag, EntityId buyer) {}

    /** An action, as the next two are. */
    record Deal(Bid bid) {}

    record KeyedDeal(Bid bid) {}

    /** It is answered at once, and a timer asks. */
    record LateDeal(Bid bid) {}

    private AskRules() {}

    static Record next(String tag, EntityId buyer, List<EntityId> players, String key, RandomGenerator random) {
        List<EntityId> route = Stream.generate(() -> seller(players, random))
                .limit(random.nextInt(3) == 0 ? random.nextInt(2, 6) : 1)
                .toList();
        // A buyer could not tell its own reply from one that only passes it.
        route = route.size() > 1 && route.contains(buyer) ? List.of(buyer) : route;
        CharacterRules.Ending[] endings = CharacterRules.Ending.values();
        CharacterRules.Ending ending =
                random.nextBoolean() ? CharacterRules.Ending.KEEP : endings[random.nextInt(endings.length)];
        long coins = random.nextInt(3);
        return switch (random.nextInt(6)) {
            case 0, 1 -> new KeyedDeal(new Bid(tag, buyer, route, coins, ending, key));
            case 2 -> new LateDeal(new Bid(tag, buyer, route, 0, ending, ""));
            default -> new Deal(new Bid(tag, buyer, route, coins, ending, ""));
        };
    }

    private static EntityId seller(List<EntityId> players, RandomGenerator random) {
        return switch (random.nextInt(12)) {
            case 0 -> EntityId.player("nobody");
            case 1, 2, 3, 4, 5 -> players.get(random.nextInt(players.size()));
            default -> EntityId.of(Vendor.class.getSimpleName(), Integer.toString(random.nextInt(3)));
        };
    }

    static void define(Rules rules, PlayerRules<TrialGame.Hero> heroes) {
        heroes.onAction(Deal.class, (hero, deal) -> ask(hero, deal.bid()))
                .onAction(LateDeal.class, TrialGame.marked((hero, deal) -> hero.after(Duration.ZERO, deal)))
                .onTimer(LateDeal.class, (hero, deal) -> {
                    Marks.leave(hero, Kind.ASKED, deal.bid().tag());
                    ask(hero, deal.bid());
                })
                .onAsk(Bid.class, AskRules::decide)
                .onReply(Sale.class, (hero, sale, from) -> {
                    if (sale.buyer().equals(hero.id())) {
                        Marks.leave(hero, Kind.BOUGHT, sale.tag());
                        boolean hasGoods = Stream.of(WARE, SEAL)
                                .anyMatch(asset -> from.goods().equals(Goods.of(asset, 1)));
                        Marks.wrongIf(!hasGoods, hero, Promise.P4, () -> sale.tag() + " brought " + from.goods());
                    }
                })
                .onReturned(Bid.class, (hero, bid, back) -> {
                    if (bid.buyer().equals(hero.id())) {
                        Marks.leave(hero, Kind.REFUSED, bid.tag());
                        Marks.wrongIf(
                                !back.goods().equals(coins(bid.coins())),
                                hero,
                                Promise.P1,
                                () -> "the refusal of " + bid.tag() + " brought back " + back.goods());
                    }
                });
        heroes.action(KeyedDeal.class)
                .onceFor((hero, deal) -> deal.bid().key())
                .run((hero, deal) -> ask(hero, deal.bid()));
        rules.named(Vendor.class, id -> new Vendor(0))
                .onSpawn(vendor -> vendor.wallet().grant(SEAL, 1_000_000))
                .onAsk(Bid.class, AskRules::sell)
                .onReply(Sale.class, (vendor, sale, from) -> book(vendor, from));
    }

    private static void ask(Entity<?> asker, Bid bid) {
        asker.ask(bid.route().get(0), bid.next(bid.coins()), coins(bid.coins()));
    }

    private static Goods coins(long amount) {
        return Goods.withoutZeros(Map.of(COIN, amount));
    }

    private static void sell(Entity<Vendor> vendor, Bid bid, Delivery from) {
        if (bid.route().isEmpty()) {
            book(vendor, from);
        } else if (bid.coins() == 1) {
            vendor.reply(new Sale(bid.tag(), bid.buyer()), Goods.of(SEAL, 1));
        }
        decide(vendor, bid, from);
    }

    private static void book(Entity<Vendor> vendor, Delivery from) {
        long takings = vendor.state().takings() + from.goods().amount(COIN);
        long held = vendor.wallet().balance(COIN);
        Marks.wrongIf(held != takings, vendor, Promise.P1, () -> "it holds " + held + " coins, but took " + takings);
        vendor.set(new Vendor(takings));
    }

    /** The mark comes first, so a handler that then says no must take it back. */
    private static void decide(Entity<?> seller, Bid bid, Delivery from) {
        if (!bid.route().isEmpty()) {
            long passed = Math.max(0, bid.coins() - 1);
            seller.ask(bid.route().get(0), bid.next(passed), coins(passed));
            return;
        }
        Marks.leave(seller, Kind.SOLD, bid.tag());
        if (!bid.key().isEmpty()) {
            Marks.leave(seller, Kind.CONTACT, "the key " + bid.key() + " of " + bid.buyer());
        }
        Marks.wrongIf(
                !from.goods().equals(coins(bid.coins())),
                seller,
                Promise.P4,
                () -> bid.tag() + " came with " + from.goods());
        seller.wallet().grant(WARE, 1);
        seller.reply(new Sale(bid.tag(), bid.buyer()), Goods.of(WARE, 1));
        bid.ending().end(seller);
    }
}
