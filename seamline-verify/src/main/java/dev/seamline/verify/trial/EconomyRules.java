package dev.seamline.verify.trial;

import static dev.seamline.verify.trial.TrialGame.COIN;

import dev.seamline.api.Entity;
import dev.seamline.api.Goods;
import dev.seamline.api.Match;
import dev.seamline.api.PlayerRules;
import dev.seamline.api.Rules;
import dev.seamline.api.ServiceReply;
import dev.seamline.api.Standing;
import dev.seamline.api.Terrain;
import dev.seamline.api.queue.Queues;
import dev.seamline.api.trade.Trades;
import dev.seamline.testkit.check.Promise;
import dev.seamline.verify.trial.Marks.Kind;
import java.time.Duration;
import java.util.List;
import java.util.Map;

/** The trial's unique items, trades and queued matches. */
public final class EconomyRules {
    /** The service that reviews a bout. If it is missing, the bout is voided. */
    public static final String JUDGE = "judge";

    static final String MODE = "bout";
    static final Goods FEE = Goods.of(COIN, 2);
    /** In the outcome or the reason of a bout that its own handlers ended. */
    static final String BY_THE_RULES = "by the rules";

    /** An item. Its two numbers are always equal. */
    record Sword(int notches, int twin) {}

    record Bout(long luck, List<Standing> played) {}

    private EconomyRules() {}

    static void define(Rules rules, PlayerRules<TrialGame.Hero> heroes) {
        rules.record(Sword.class);
        Leavers.define(rules, heroes);
        Trades.define(rules, heroes, Duration.ofSeconds(4));
        Queues.define(
                rules, heroes, new Queues.Mode(MODE, 2, FEE, Duration.ofSeconds(2), parties -> new Bout(0, List.of())));
        EntityKinds.takeParcels(rules.match(Bout.class), (bout, parcel, delivery) -> finish(bout))
                .space(10, 10, Terrain.OPEN)
                .recorded()
                .timeLimits(Duration.ofSeconds(4), Duration.ofSeconds(2))
                .onSpawn(bout -> bout.players().forEach(player -> {
                    Marks.leave(bout, Kind.OWED, EntityKinds.rewardTag(bout.id(), player));
                    bout.admit(player, bout.at(bout.random().nextDouble(10), 5));
                }))
                .onTick(bout -> {
                    int luck = bout.random().nextInt(10) + Tariffs.price(bout);
                    bout.set(new Bout(bout.state().luck() + luck, List.of()));
                    if (bout.elapsedTicks() >= 20) {
                        finish(bout);
                    }
                })
                .onShutdown(EconomyRules::finish)
                .onReview((bout, played) -> {
                    bout.set(new Bout(bout.state().luck(), played.players()));
                    Marks.leave(bout, Kind.OWED, "call " + bout.call(JUDGE, bout.state()));
                })
                .onMessage(ServiceReply.class, (bout, reply) -> {
                    Marks.leave(bout, Kind.PAID, "call " + reply.call());
                    if (reply.ok()) {
                        bout.settle(bout.state().played());
                    } else {
                        bout.voidAndRefund(BY_THE_RULES);
                    }
                });
    }

    private static void finish(Match<Bout> bout) {
        bout.finish(bout.players().stream()
                .map(player -> new Standing(
                        player,
                        BY_THE_RULES,
                        bout.state().luck(),
                        bout.leavers().contains(player) ? Goods.NONE : Goods.of(COIN, 3)))
                .toList());
    }

    /** Makes a sword, or notches each that the player has. */
    static void smith(Entity<?> hero, TrialMessages.Smith smith) {
        Map<String, Sword> swords = hero.wallet().items(Sword.class);
        long held = hero.wallet().balances().amounts().keySet().stream()
                .filter(asset -> asset.startsWith(Goods.itemId("Sword", "")))
                .count();
        Marks.wrongIf(
                held != swords.size() || swords.values().stream().anyMatch(sword -> sword.notches() != sword.twin()),
                hero,
                Promise.P5,
                () -> "an item has lost its data");
        swords.forEach((id, sword) -> {
            // If an item ever goes back to earlier data, or is in two places, one of these is left twice.
            Marks.leave(hero, Kind.CONTACT, "notch " + sword.notches() + " of " + id);
            hero.wallet().update(id, new Sword(sword.notches() + 1, sword.twin() + 1));
        });
        if (swords.isEmpty()) {
            hero.wallet().mint(new Sword(0, 0));
        }
    }
}
