import dev.seamline.api.EntityId;
import dev.seamline.api.Game;
import dev.seamline.api.Goods;
import dev.seamline.api.Id;
import dev.seamline.api.Position;
import dev.seamline.api.Standing;
import dev.seamline.api.Visibility;
import dev.seamline.api.spec.Trigger;
import dev.seamline.core.model.HandlerId;
import dev.seamline.core.model.NodeId;
import dev.seamline.core.store.SetAside;
import dev.seamline.server.Seamline;
import dev.seamline.store.JdbcStore;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.List;
import java.util.Map;

/** A user's own game with no client, for the tests of the console and of large numbers. */
public final class Forge {
    public enum Metal {
        IRON,
        GOLD
    }

    public record Ore(String name, int hardness) {}

    public record Ores(Map<String, Ore> byName) {}

    public record Smith(String motto, long lucky) {}

    public record Sword(Metal metal, List<String> runes) {}

    public record Duel(EntityId smith) {}

    public record Stroll(double dx, double dy) {}

    public record Travel(Position to) {}

    public record Boast(String motto) {}

    public record Wish(long lucky, double odds) {}

    public record Charm(long lucky) {}

    public record Wishes(int count) {}

    public record Secret(String word) {}

    public record Craft(Metal metal, List<String> runes) {}

    public record Gift(String item, String to) {}

    public record Wear(String item) {}

    public sealed interface Finish {}

    public record Polish(int[] strokes) implements Finish {}

    public record Gild(BigDecimal grams, Id<Smith> by) implements Finish {}

    public record Quote(Finish finish) {}

    public record Buy(String ware) {}

    public record Stall() {}

    public record Challenge() {}

    public record CallReferee() {}

    public record Temper() {}

    public record Jam() {}

    public record Expel(String reason, long lucky) {}

    /** It stands for an outside service that is down, and comes back. */
    private static volatile boolean refereeIsThere;

    public static void main(String[] args) {
        Game game = Game.define("forge", rules -> {
            rules.world(120, 80).cellSize(20).viewRadius(15);
            rules.record(Sword.class);
            rules.record(Charm.class);
            rules.content(Ores.class, "ores.csv").makePublic();
            rules.player(Smith.class, id -> new Smith("", Long.MAX_VALUE))
                    .view(smith -> new Charm(smith.lucky()))
                    .component(new Wishes(0), Visibility.PUBLIC)
                    .component(new Secret("mithril"))
                    .onInput(Stroll.class, (me, stroll) -> me.move(stroll.dx(), stroll.dy(), 10))
                    .onAction(Travel.class, (me, travel) -> me.moveTo(travel.to()))
                    .onAction(Boast.class, (me, boast) -> me.set(new Smith(boast.motto(), Long.MAX_VALUE)))
                    .onAction(Wish.class, (me, wish) -> {
                        Charm charm = new Charm(wish.lucky());
                        me.set(new Smith(me.state().motto(), wish.lucky()));
                        me.put(new Wishes(me.get(Wishes.class).count() + 1));
                        me.wallet().mint(charm);
                        me.emit(charm);
                        me.signal(charm);
                        me.reply(wish);
                    })
                    .onAction(Craft.class, (me, craft) -> {
                        Sword sword = new Sword(craft.metal(), craft.runes());
                        me.wallet().mint(sword);
                        me.emit(sword);
                        me.publish(sword);
                    })
                    .onAction(Gift.class, (me, gift) -> me.award(EntityId.player(gift.to()), Goods.item(gift.item())))
                    .onAction(Wear.class, (me, wear) -> {
                        if (me.wallet().isLocked(wear.item())) {
                            me.wallet().unlock(wear.item());
                        } else {
                            me.wallet().lock(wear.item());
                        }
                    })
                    .onAction(Quote.class, (me, quote) -> me.reply(quote))
                    .onAction(Buy.class, (me, buy) -> me.ask(me.named(Stall.class, "tools"), buy))
                    .onAction(Challenge.class, (me, challenge) -> me.spawn(new Duel(me.id())))
                    .onAction(Temper.class, (me, temper) -> me.after(Duration.ZERO, temper))
                    .onTimer(Temper.class, (me, temper) -> {
                        throw new IllegalStateException("<img src=x> The fire is out.");
                    })
                    .onAction(Jam.class, (me, jam) -> {
                        EntityId smith = me.id();
                        new Thread(() -> setCraftAside(smith)).start();
                    })
                    .onCommand(Expel.class, (me, expel) -> {
                        me.require(!expel.reason().isEmpty(), "Give a reason.");
                        me.disconnect(expel.reason());
                        me.reply(new Charm(expel.lucky()));
                    })
                    .onAction(CallReferee.class, (me, call) -> refereeIsThere = true);
            rules.named(Stall.class, id -> new Stall())
                    .onSpawn(stall -> stall.wallet().grant("anvil", 1))
                    .onAsk(Buy.class, (stall, buy) -> {
                        stall.require(stall.wallet().balance(buy.ware()) > 0, "Sold out.");
                        stall.reply(buy, Goods.of(buy.ware(), 1));
                    });
            rules.match(Duel.class)
                    .timeLimits(Duration.ofHours(1), Duration.ofHours(10))
                    .onTick(duel ->
                            duel.finish(List.of(new Standing(duel.state().smith(), "win", 1, Goods.of("cup", 1)))))
                    .onReview((duel, played) -> {
                        if (!refereeIsThere) {
                            throw new IllegalStateException("The referee is away.");
                        }
                        duel.settle(played.players());
                    });
        });
        Seamline.run(game, args);
    }

    /** As a watchdog would, with a stack of the test's choice. */
    private static void setCraftAside(EntityId smith) {
        SetAside work = new SetAside(new HandlerId("player", smith, Trigger.ACTION, "Craft"), SetAside.Reason.STUCK);
        try (JdbcStore store = JdbcStore.openBeside("jdbc:sqlite:forge.db")) {
            store.setAside(new NodeId(1), work, "at Forge.<img src=x>(Forge.java:1)\n\tat Forge.main", false);
        }
    }
}
