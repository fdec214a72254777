package dev.seamline.verify.trial;

import static dev.seamline.verify.trial.TrialGame.COIN;

import dev.seamline.api.Cell;
import dev.seamline.api.Delivery;
import dev.seamline.api.Entity;
import dev.seamline.api.EntityId;
import dev.seamline.api.Goods;
import dev.seamline.api.KindRules;
import dev.seamline.api.Match;
import dev.seamline.api.MessageHandler;
import dev.seamline.api.Rules;
import dev.seamline.api.Standing;
import dev.seamline.verify.trial.Marks.Kind;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;

/** The trial's entities other than the player. Each takes parcels, and does something of its own with them. */
final class EntityKinds {
    /** Any two players that send it a parcel meet in a match. */
    public static final EntityId LOBBY = EntityId.of("Lobby", "main");

    private static final int MATCH_TICKS = 12;

    record Parcel(String tag, boolean refused) {}

    /** Always refused, and sent as its sender despawns, so that the goods must go to the heir. */
    record Boomerang() {}

    record Expiry() {}

    record Bank() {}

    record Lobby(List<EntityId> waiting) {}

    record Duel(List<EntityId> players) {}

    record Chest(EntityId owner, int lifeMs) {}

    record Pet(long ticks) {}

    record Relic(String tag, int lifeMs) {}

    record Field() {}

    private EntityKinds() {}

    static void define(Rules rules) {
        takeParcels(rules.named(Bank.class, id -> new Bank()), (bank, parcel, delivery) -> {
                    bank.give(delivery.sender(), bank.wallet().balances());
                })
                .onMessage(Boomerang.class, (bank, boomerang) -> bank.reject("No boomerangs."));
        takeParcels(rules.named(Lobby.class, id -> new Lobby(List.of())), EntityKinds::enter);
        // A storm may step the store's clock by hours, and a duel that is voided pays no reward.
        takeParcels(
                        rules.match(Duel.class).timeLimits(Duration.ofDays(1), Duration.ofDays(1)),
                        (duel, parcel, delivery) -> finish(duel))
                .onSpawn(duel -> duel.state()
                        .players()
                        .forEach(player -> Marks.leave(duel, Kind.OWED, rewardTag(duel.id(), player))))
                .onTick(duel -> {
                    if (duel.elapsedTicks() >= MATCH_TICKS) {
                        finish(duel);
                    }
                });
        takeParcels(rules.entity(Chest.class), (chest, parcel, delivery) -> chest.despawn(delivery.sender()))
                .onSpawn(chest -> chest.after(Duration.ofMillis(chest.state().lifeMs()), new Expiry()))
                .onTimer(Expiry.class, (chest, expiry) -> {
                    chest.send(
                            chest.named(Bank.class, "0"),
                            new Boomerang(),
                            chest.wallet().balances());
                    chest.despawn(chest.state().owner());
                });
        takeParcels(rules.entity(Pet.class), (pet, parcel, delivery) -> pet.despawn())
                .onTick(pet -> pet.set(new Pet(pet.state().ticks() + 1)));
        Wardens.define(rules, rules.cells(Field.class, id -> new Field()))
                .onSpawn(field -> {
                    sow(field);
                    Wardens.found(field);
                })
                .onTimer(Expiry.class, (field, expiry) -> {
                    field.wallet().grant(COIN, 1);
                    sow(field);
                });
    }

    static void defineRelics(Rules rules) {
        takeParcels(rules.entity(Relic.class), (relic, parcel, delivery) -> {})
                .onSpawn(relic -> relic.after(Duration.ofMillis(relic.state().lifeMs()), new Expiry()))
                .onTimer(Expiry.class, (relic, expiry) -> {
                    Marks.leave(relic, Kind.PAID, relic.state().tag());
                    relic.despawn();
                });
    }

    static <S extends Record, E extends Entity<S>, K extends KindRules<S, E, K>> K takeParcels(
            K kind, MessageHandler<E, Parcel> then) {
        return kind.onMessage(Parcel.class, (entity, parcel, delivery) -> {
            Marks.leave(entity, Kind.PAID, parcel.tag());
            then.handle(entity, parcel, delivery);
            entity.require(!parcel.refused(), "Refused on purpose.");
        });
    }

    static void send(Entity<?> sender, TrialMessages.Send send) {
        String tag = "message " + send.tag();
        Marks.leave(sender, Kind.OWED, tag);
        sender.send(
                send.to(),
                new Parcel(tag, send.refused()),
                send.coins() == 0 ? Goods.NONE : Goods.of(COIN, send.coins()));
    }

    static void drop(Entity<?> owner, TrialMessages.Drop drop) {
        owner.give(owner.spawn(new Chest(owner.id(), drop.lifeMs()), owner.position()), Goods.of(COIN, 1));
    }

    static void forge(Entity<?> smith, TrialMessages.Forge forge) {
        String tag = "timer " + forge.tag();
        Marks.leave(smith, Kind.OWED, tag);
        // Not in a match's space, where it would end with the match.
        smith.spawn(new Relic(tag, forge.lifeMs()), smith.position().in(""));
    }

    static String rewardTag(EntityId match, EntityId player) {
        return "reward " + match + " " + player;
    }

    private static void sow(Cell<Field> field) {
        field.after(Duration.ofMillis(field.random().nextInt(2_000, 20_000)), new Expiry());
    }

    private static void enter(Entity<Lobby> lobby, Parcel parcel, Delivery delivery) {
        List<EntityId> waiting = Stream.concat(lobby.state().waiting().stream(), Stream.of(delivery.sender()))
                .distinct()
                .toList();
        if (waiting.size() < 2) {
            lobby.set(new Lobby(waiting));
        } else {
            lobby.give(lobby.spawn(new Duel(waiting)), lobby.wallet().balances());
            lobby.set(new Lobby(List.of()));
        }
    }

    /** Each call offers other rewards, so only the first can agree with the ledger. */
    private static void finish(Match<Duel> duel) {
        Goods prize = Goods.of(COIN, duel.random().nextInt(1, 1_000)).and(TrialGame.GEM, Goods.MAX_AMOUNT / 2 + 1);
        duel.finish(duel.state().players().stream()
                .map(player -> new Standing(player, "draw", 0, prize))
                .toList());
    }
}
