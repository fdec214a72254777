package dev.seamline.server;

import dev.seamline.api.EntityId;
import dev.seamline.api.Game;
import dev.seamline.api.Goods;
import dev.seamline.api.Player;
import dev.seamline.api.Position;
import dev.seamline.api.Standing;
import dev.seamline.core.config.Limit;
import java.time.Duration;
import java.util.Base64;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A game whose players can be made as large as the default limits allow, also as a program. */
final class Hoard {
    static final int QUEST_LETTERS = 1_000;
    static final int LINE_LETTERS = 1_500;

    record Hero(int level, List<String> quests, List<EntityId> friends) {}

    record Relic(String lore) {}

    record Line(int number, String text) {}

    record Harvest(int plot) {}

    record Grow(int quests, int relics, int timers) {}

    record Befriend(EntityId friend, int times) {}

    record Tell(EntityId to, int first, int lines) {}

    record Rewrite(int quests) {}

    record LevelUp() {}

    record Jump(double x) {}

    record Slay(int contributors) {}

    record Siege(EntityId host, List<String> walls) {}

    record Besiege(int walls) {}

    private Hoard() {}

    static Game game() {
        return Game.define("hoard", rules -> {
            rules.world(400, 100).cellSize(100).viewRadius(15);
            rules.record(Relic.class);
            rules.player(Hero.class, id -> new Hero(0, List.of(), List.of()))
                    .onAction(Grow.class, Hoard::grow)
                    .onAction(
                            Befriend.class,
                            (me, add) -> me.state().friends().addAll(Collections.nCopies(add.times(), add.friend())))
                    .onAction(Tell.class, (me, tell) -> me.send(tell.to(), tell))
                    .onMessage(
                            Tell.class,
                            (me, tell) -> IntStream.range(0, tell.lines())
                                    .forEach(n -> me.emit(new Line(tell.first() + n, "x".repeat(LINE_LETTERS)))))
                    .onAction(
                            Rewrite.class,
                            (me, rewrite) -> me.set(new Hero(
                                    me.state().level() + 1,
                                    texts(me, rewrite.quests()),
                                    me.state().friends())))
                    .onAction(
                            LevelUp.class,
                            (me, up) -> me.set(new Hero(
                                    me.state().level() + 1,
                                    me.state().quests(),
                                    me.state().friends())))
                    .onAction(Jump.class, (me, jump) -> me.moveTo(Position.of(jump.x(), 50)))
                    .onAction(Slay.class, (me, slay) -> {
                        me.wallet().grant("gold", slay.contributors());
                        IntStream.range(0, slay.contributors())
                                .forEach(n -> me.award(EntityId.player("p" + n), Goods.of("gold", 1)));
                    })
                    .onAction(Besiege.class, (me, siege) -> me.spawn(new Siege(me.id(), texts(me, siege.walls()))))
                    .onTimer(Harvest.class, (me, harvest) -> {});
            rules.match(Siege.class).recorded().onTick(siege -> {
                List<String> walls = siege.state().walls();
                walls.remove(siege.random().nextInt(walls.size()));
                if (siege.elapsedTicks() >= 10) {
                    siege.finish(List.of(new Standing(siege.state().host(), "win", walls.hashCode(), Goods.NONE)));
                }
            });
        });
    }

    private static void grow(Player<Hero> me, Grow grow) {
        me.state().quests().addAll(texts(me, grow.quests()));
        for (int i = 0; i < grow.relics(); i++) {
            me.wallet().mint(new Relic(text(me, Limit.ITEM_BYTES.byDefault() - "{'lore':''}".length())));
        }
        for (int i = 0; i < grow.timers(); i++) {
            me.after(Duration.ofDays(1), new Harvest(i));
        }
    }

    private static List<String> texts(Player<Hero> me, int count) {
        return Stream.generate(() -> text(me, QUEST_LETTERS)).limit(count).toList();
    }

    /** Nothing can compress it much. */
    private static String text(Player<Hero> me, int letters) {
        byte[] noise = new byte[letters];
        me.random().nextBytes(noise);
        return Base64.getEncoder().encodeToString(noise).substring(0, letters);
    }

    public static void main(String[] args) {
        Seamline.run(game(), args);
    }
}
