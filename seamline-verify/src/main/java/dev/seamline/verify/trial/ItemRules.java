package dev.seamline.verify.trial;

import static java.util.Objects.requireNonNull;

import dev.seamline.api.Entity;
import dev.seamline.api.EntityId;
import dev.seamline.api.Goods;
import dev.seamline.api.PlayerRules;
import dev.seamline.api.Rules;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.random.RandomGenerator;
import java.util.stream.Collectors;

/** The trial's many unique items, which are minted, changed, given away, made pending and burnt. */
final class ItemRules {
    /** Only a hoarder fills it. */
    private static final int BAG_SLOTS = 160;

    static final EntityId HOARDER = EntityId.player("hoarder");
    private static final int FEW = 3;
    private static final int MOST_RUNES = 4;

    /** An item. Its last rune counts its changes, and is a digest of the rest. */
    record Charm(String name, List<Long> runes) {
        long changes() {
            return runes.get(runes.size() - 1) >> Integer.SIZE;
        }

        boolean matchesDigest() {
            return runes.get(runes.size() - 1) == seal(changes(), runes.subList(0, runes.size() - 1));
        }

        long seal(long changes, List<Long> rest) {
            return (changes << Integer.SIZE) + Integer.toUnsignedLong(Objects.hash(name, rest));
        }

        /** Changes it in place. */
        Charm engrave() {
            long changes = runes.isEmpty() ? 0 : changes() + 1;
            if (runes.size() == MOST_RUNES) {
                runes.remove(0);
            }
            runes.add(seal(changes, runes));
            return this;
        }
    }

    /** Mints or burns charms, until the player has so many. */
    record Stock(int charms, CharacterRules.Ending ending) {}

    record Engrave(CharacterRules.Ending ending) {}

    record Bestow(EntityId to, boolean refusable, CharacterRules.Ending ending) {}

    /** An action, and then a message that has the vault pay out what it holds. */
    record Withdraw() {}

    /** A hoarder's only action. */
    record Hoard() {}

    /** Its bag is small, so most of what it is awarded is pending. */
    record Vault() {}

    private ItemRules() {}

    static Record next(boolean many, EntityId other, CharacterRules.Ending ending, RandomGenerator random) {
        return switch (random.nextInt(8)) {
            case 0, 1, 2 -> new Stock(many ? random.nextInt(60, 90) : random.nextInt(2, 8), ending);
            case 3, 4 -> new Engrave(ending);
            case 5 -> new Bestow(other, random.nextBoolean(), ending);
            case 6 -> new Bestow(EntityId.of("Vault", "main"), false, ending);
            default -> new Withdraw();
        };
    }

    static void define(Rules rules, PlayerRules<TrialGame.Hero> heroes) {
        rules.record(Charm.class);
        rules.named(Vault.class, id -> new Vault())
                .bag(FEW)
                .onMessage(
                        Withdraw.class,
                        (vault, withdraw, delivery) ->
                                vault.award(delivery.sender(), vault.wallet().balances()));
        heroes.bag(BAG_SLOTS)
                .onAction(Stock.class, TrialGame.marked(ItemRules::stock))
                .onAction(Engrave.class, TrialGame.marked((hero, engrave) -> {
                    // If an item ever goes back to earlier data, or is in two places, one of these is left twice.
                    engraveSome(hero).forEach(change -> Marks.leave(hero, Marks.Kind.CONTACT, change));
                    engrave.ending().end(hero);
                }))
                .onAction(Bestow.class, TrialGame.marked(ItemRules::bestow))
                .onAction(
                        Withdraw.class,
                        TrialGame.marked((hero, withdraw) -> hero.send(hero.named(Vault.class, "main"), withdraw)))
                .onAction(Hoard.class, (hero, hoard) -> hoard(hero));
    }

    /** The IDs of up to so many of a player's charms. */
    private static List<String> some(Entity<?> hero, int most) {
        List<String> ids = new ArrayList<>(hero.wallet().items(Charm.class).keySet());
        Collections.shuffle(ids, new Random(hero.random().nextLong()));
        return ids.subList(0, Math.min(most, ids.size()));
    }

    private static void mint(Entity<?> hero, int count) {
        for (int i = 0; i < count; i++) {
            hero.wallet().mint(new Charm(Journal.text(12, hero.random()), new ArrayList<>()).engrave());
        }
    }

    private static void burn(Entity<?> hero, int count) {
        some(hero, Math.max(0, count)).forEach(id -> hero.wallet().spend(id, 1));
    }

    private static void stock(Entity<?> hero, Stock stock) {
        int lacking = stock.charms() - hero.wallet().items(Charm.class).size();
        burn(hero, -lacking);
        mint(hero, lacking);
        stock.ending().end(hero);
    }

    /** Returns a name for each change. */
    private static List<String> engraveSome(Entity<?> hero) {
        List<String> changes = new ArrayList<>();
        for (String id : some(hero, FEW)) {
            Charm charm = requireNonNull(hero.wallet().items(Charm.class).get(id));
            changes.add("rune " + charm.changes() + " of " + id);
            if (hero.random().nextBoolean()) {
                charm.engrave();
            } else {
                hero.wallet().update(id, new Charm(charm.name(), new ArrayList<>(charm.runes())).engrave());
            }
        }
        return changes;
    }

    private static Goods someGoods(Entity<?> hero) {
        return new Goods(some(hero, FEW).stream().collect(Collectors.toMap(id -> id, id -> 1L)));
    }

    private static void bestow(Entity<?> hero, Bestow bestow) {
        Goods goods = someGoods(hero);
        hero.require(!goods.isEmpty(), "There is nothing to give.");
        if (bestow.refusable()) {
            hero.give(bestow.to(), goods);
        } else {
            hero.award(bestow.to(), goods);
        }
        bestow.ending().end(hero);
    }

    /** What it awards to itself finds the bag full again. */
    private static void hoard(Entity<?> hero) {
        engraveSome(hero);
        if (hero.wallet().hasPending() && hero.random().nextBoolean()) {
            burn(hero, FEW + 1);
        } else {
            hero.award(hero.id(), someGoods(hero));
            mint(hero, BAG_SLOTS - hero.wallet().balances().amounts().size());
        }
    }
}
