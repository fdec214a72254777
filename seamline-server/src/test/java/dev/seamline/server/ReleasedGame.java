package dev.seamline.server;

import dev.seamline.api.EntityId;
import dev.seamline.api.Game;
import dev.seamline.api.Goods;
import dev.seamline.api.PlayerRules;
import dev.seamline.api.RecordName;
import dev.seamline.api.Rules;
import dev.seamline.api.ServiceReply;
import dev.seamline.api.Standing;
import dev.seamline.api.Terrain;
import dev.seamline.api.queue.Queues;
import dev.seamline.api.trade.Trades;
import java.time.Duration;
import java.time.Instant;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * The game of the stores in {@code releases}, in the two builds that wrote to them. It stands for a studio's program, so
 * change what is here only as an upgrade step of the changelog says.
 */
final class ReleasedGame {
    static final int BAG_SLOTS = 4;
    static final Goods FEE = Goods.of("gold", 10);

    enum Calling {
        KNIGHT,
        SMITH
    }

    @RecordName("Hero")
    record OldHero(String name, int experience) {}

    record Hero(String name, int level, Calling calling, List<String> deeds) {
        Hero did(String deed) {
            return new Hero(
                    name,
                    level,
                    calling,
                    Stream.concat(deeds.stream(), Stream.of(deed)).toList());
        }
    }

    @RecordName("Sword")
    record OldSword(int damage) {}

    record Sword(int least, int most) {}

    @RecordName("Loot")
    record OldLoot(long coins) {}

    record Loot(long gold) {}

    record Pet(String name) {}

    record Guild(List<EntityId> members) {}

    record Duel(boolean warned) {}

    record Forge(int damage) {}

    record Claim(String quest, long gold) {}

    /** A payload with many types, since a key's digest must stay the same for each. */
    record Vow(
            Set<String> oaths,
            Calling calling,
            double zeal,
            boolean loud,
            Map<String, Pet> pets,
            Instant at,
            Goods pledge) {
        static Vow of(String... oaths) {
            return new Vow(
                    new LinkedHashSet<>(List.of(oaths)),
                    Calling.SMITH,
                    0.25,
                    false,
                    Map.of("dog", new Pet("R\u00e9x")),
                    Instant.EPOCH,
                    FEE);
        }
    }

    record Buy(String asset) {}

    record Eat(String asset) {}

    record Praise(EntityId player, long gold) {}

    record Plant() {}

    record Harvest(int grain) {}

    record Tame(String name) {}

    record Donate(long gold) {}

    record Roll() {}

    record Members(List<EntityId> members, long gold) {}

    record Report(String text) {}

    record Letter(String text) {}

    record Strike(EntityId match) {}

    private ReleasedGame() {}

    /** The first build, whose records are at version 1. */
    static Game first() {
        return Game.define("released", rules -> {
            rules.version("r1").world(200, 200);
            rules.record(OldSword.class);
            rules.record(OldLoot.class);
            rules.player(OldHero.class, id -> new OldHero(id.name(), 700))
                    .onAction(Forge.class, (hero, forge) -> hero.wallet().mint(new OldSword(forge.damage())))
                    .onAction(Praise.class, (hero, praise) -> hero.send(praise.player(), praise))
                    .onMessage(Praise.class, (hero, praise) -> hero.emit(new OldLoot(praise.gold())))
                    .onAction(Report.class, (hero, report) -> hero.publish(report))
                    .action(Claim.class)
                    .oncePer((hero, claim) -> "quest:" + claim.quest())
                    .run((hero, claim) -> {
                        hero.wallet().grant("gold", claim.gold());
                        hero.reply(new OldLoot(claim.gold()));
                    });
        });
    }

    /** The second build, which wrote last. */
    static Game second() {
        return Game.define("released", rules -> {
            rules.version("r2").world(200, 200);
            rules.record(Hero.class)
                    .version(2)
                    .upgradeFrom(
                            1,
                            OldHero.class,
                            old -> new Hero(old.name(), old.experience() / 100, Calling.KNIGHT, List.of()));
            rules.record(Sword.class)
                    .version(2)
                    .upgradeFrom(1, OldSword.class, old -> new Sword(old.damage(), old.damage()));
            rules.record(Loot.class).version(2).upgradeFrom(1, OldLoot.class, old -> new Loot(old.coins()));
            PlayerRules<Hero> heroes = rules.player(Hero.class, id -> new Hero(id.name(), 1, Calling.SMITH, List.of()))
                    .bag(BAG_SLOTS);
            goods(heroes);
            messages(rules, heroes);
            matches(rules, heroes);
            Trades.define(rules, heroes, Duration.ofHours(1));
        });
    }

    private static void goods(PlayerRules<Hero> heroes) {
        heroes.onAction(Forge.class, (hero, forge) -> hero.wallet().mint(new Sword(1, forge.damage())))
                .onAction(Eat.class, (hero, eat) -> hero.wallet().spend(eat.asset(), 1))
                .onAction(Plant.class, (hero, plant) -> hero.after(Duration.ofHours(1), new Harvest(7)))
                .onTimer(Harvest.class, (hero, harvest) -> hero.wallet().grant("grain", harvest.grain()));
        heroes.action(Vow.class).oncePer((hero, vow) -> "vow").run((hero, vow) -> {});
        heroes.action(Buy.class).inSequence().run((hero, buy) -> {
            hero.wallet().grant(buy.asset(), 1);
            hero.set(hero.state().did("bought " + buy.asset()));
            hero.reply(buy);
        });
        heroes.action(Claim.class)
                .oncePer((hero, claim) -> "quest:" + claim.quest())
                .run((hero, claim) -> {
                    hero.wallet().grant("gold", claim.gold());
                    hero.reply(new Loot(claim.gold()));
                });
    }

    private static void messages(Rules rules, PlayerRules<Hero> heroes) {
        rules.entity(Pet.class)
                .onMessage(
                        Roll.class,
                        (pet, roll, delivery) -> pet.send(
                                delivery.sender(), new Letter(pet.state().name())));
        rules.named(Guild.class, id -> new Guild(List.of()))
                .onMessage(Donate.class, (guild, donate, delivery) -> guild.set(new Guild(List.of(delivery.sender()))))
                .onMessage(
                        Roll.class,
                        (guild, roll, delivery) -> guild.send(
                                delivery.sender(),
                                new Members(
                                        guild.state().members(), guild.wallet().balance("gold"))));
        heroes.onAction(Praise.class, (hero, praise) -> hero.send(praise.player(), praise))
                .onMessage(Praise.class, (hero, praise) -> hero.emit(new Loot(praise.gold())))
                .onAction(
                        Tame.class,
                        (hero, tame) -> hero.set(hero.state()
                                .did(hero.spawnAttached(new Pet(tame.name())).text())))
                .onAction(
                        Donate.class,
                        (hero, donate) ->
                                hero.send(hero.named(Guild.class, "north"), donate, Goods.of("gold", donate.gold())))
                .onAction(Roll.class, (hero, roll) -> {
                    hero.send(hero.named(Guild.class, "north"), roll);
                    hero.send(new EntityId(hero.state().deeds().get(0)), roll);
                })
                .onMessage(Members.class, (hero, members) -> hero.emit(members))
                .onMessage(Letter.class, (hero, letter) -> hero.emit(letter))
                .onAction(Report.class, (hero, report) -> {
                    hero.publish(report);
                    hero.call("moderation", report);
                })
                .onMessage(ServiceReply.class, (hero, reply) -> hero.emit(new Letter(reply.body())));
    }

    private static void matches(Rules rules, PlayerRules<Hero> heroes) {
        rules.match(Duel.class)
                .recorded()
                .space(20, 20, Terrain.OPEN)
                .onSpawn(duel -> duel.players().forEach(player -> duel.admit(player, duel.at(5, 6))))
                .onMessage(
                        Strike.class,
                        (duel, strike, delivery) -> duel.finish(duel.players().stream()
                                .map(player -> player.equals(delivery.sender())
                                        ? new Standing(
                                                player, "win", duel.random().nextInt(1, 1_000), Goods.of("cup", 1))
                                        : new Standing(player, "loss", 0, Goods.NONE))
                                .toList()))
                // A server that stops takes on no dormant player, so this message is left waiting in the store.
                .onShutdown(duel -> {
                    if (!duel.state().warned()) {
                        duel.set(new Duel(true));
                        duel.wallet().grant("ticket", 2);
                        duel.send(EntityId.player("fay"), new Letter("Back soon"), Goods.of("ticket", 2));
                    }
                });
        heroes.onAction(Strike.class, (hero, strike) -> hero.send(strike.match(), strike));
        Queues.define(
                rules,
                heroes,
                new Queues.Mode("duel", 2, FEE, Duration.ofHours(1), parties -> new Duel(false)),
                new Queues.Mode("trio", 3, FEE, Duration.ofHours(1), parties -> new Duel(false)));
    }
}
