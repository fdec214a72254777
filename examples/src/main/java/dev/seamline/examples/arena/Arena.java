package dev.seamline.examples.arena;

import dev.seamline.api.EntityId;
import dev.seamline.api.Game;
import dev.seamline.api.Player;
import dev.seamline.api.PlayerRules;
import dev.seamline.api.trade.Trades;
import dev.seamline.commands.GameCommands;
import java.time.Duration;
import java.util.Objects;

/** A walled field with monsters and other fighters to shoot, coins to loot, a shop, trades, and brawls to win. */
public final class Arena {
    public static final double SPEED = 11;
    public static final double REACH = 3;
    public static final String COIN = "coin";
    public static final String POTION = "potion";
    public static final int POTION_PRICE = 5;
    public static final int BONUS = 10;
    public static final int DAILY_POTIONS = 2;
    public static final int NAME_LENGTH = 16;

    private static final int POTION_HP = 50;
    private static final Duration TRADE_TIME = Duration.ofSeconds(45);
    private static final double VIEW_RADIUS = 37;
    private static final double BODY_RADIUS = 0.9;

    /** An input: one tick's step. */
    public record Walk(double dx, double dy) {}

    /** An action: reaches for a pile of coins. If several fighters do, the first gets it. */
    public record Collect(EntityId pile) {}

    /** An action: coins for a potion. */
    public record BuyPotion() {}

    /** An action: a potion for health. */
    public record Drink() {}

    /** An action: free coins, once for each minute of the server's clock. */
    public record ClaimBonus() {}

    /** An action: free potions, once for each day in UTC. */
    public record ClaimDaily() {}

    /** An action: changes the name that others see. */
    public record Rename(String name) {}

    public static final Game GAME = Game.define("arena", rules -> {
        rules.world(Field.WIDTH, Field.HEIGHT)
                .cellSize(Field.CELL_SIZE)
                .bufferWidth(2)
                .viewRadius(VIEW_RADIUS)
                .terrain(Field.TERRAIN);
        PlayerRules<Fighter> fighters = rules.player(Fighter.class, Fighter::newcomer)
                .view(Fighter::badge)
                .radius(BODY_RADIUS)
                .onSpawn(me -> me.moveTo(Field.start(me.random())))
                .onInput(Walk.class, (me, walk) -> me.move(walk.dx(), walk.dy(), SPEED))
                .onAction(Rename.class, Arena::rename);
        defineShop(fighters);
        Combat.define(fighters);
        Monsters.define(rules);
        Piles.define(rules, fighters);
        Brawls.define(rules, fighters);
        Trades.define(rules, fighters, TRADE_TIME);
    });

    private Arena() {}

    public static void main(String[] args) {
        GameCommands.of(GAME).bots(ArenaBot::new).run(args);
    }

    static boolean isKind(EntityId id, Class<? extends Record> state) {
        return id.kind().equals(state.getSimpleName());
    }

    private static void rename(Player<Fighter> me, Rename rename) {
        String name = Objects.requireNonNullElse(rename.name(), "").strip();
        me.require(
                name.matches("\\P{C}{1," + NAME_LENGTH + "}"),
                "A name has 1 to " + NAME_LENGTH + " characters, and none that is invisible.");
        me.set(me.state().named(name));
    }

    private static void defineShop(PlayerRules<Fighter> fighters) {
        fighters.onAction(BuyPotion.class, (me, buy) -> {
            me.wallet().spend(COIN, POTION_PRICE);
            me.wallet().grant(POTION, 1);
        });

        fighters.onAction(Drink.class, (me, drink) -> {
            me.require(me.state().hp() < Fighter.MAX_HP, "You are not hurt.");
            me.wallet().spend(POTION, 1);
            me.set(me.state().withHp(me.state().hp() + POTION_HP));
        });

        fighters.action(ClaimBonus.class)
                .onceFor((me, claim) -> "bonus:" + me.now().getEpochSecond() / 60)
                .run((me, claim) -> me.wallet().grant(COIN, BONUS));

        fighters.action(ClaimDaily.class)
                .onceFor((me, claim) -> "day:" + me.now().getEpochSecond() / 86_400)
                .run((me, claim) -> me.wallet().grant(POTION, DAILY_POTIONS));
    }
}
