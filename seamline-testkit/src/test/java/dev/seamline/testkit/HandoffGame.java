package dev.seamline.testkit;

import dev.seamline.api.EntityId;
import dev.seamline.api.Game;
import dev.seamline.api.Goods;
import dev.seamline.api.Match;
import dev.seamline.api.MatchResult;
import dev.seamline.api.Player;
import dev.seamline.api.PlayerRules;
import dev.seamline.api.Position;
import dev.seamline.api.Rules;
import dev.seamline.api.Standing;
import dev.seamline.core.cluster.PeerMessage;
import dev.seamline.testkit.sim.Packet;
import dev.seamline.testkit.sim.SimServer;
import java.time.Duration;
import java.util.List;
import java.util.function.Predicate;

/** A game for tests, whose handlers each do one plain thing. Three servers each get one of its columns of cells. */
final class HandoffGame {
    static final String COIN = "coin";
    static final Position WEST = Position.of(10, 30);
    static final Position MIDDLE = Position.of(30, 30);
    static final Position EAST = Position.of(50, 30);

    /** {@code x} is where the last input or leap left the body. */
    record Hero(int steps, double x, List<Integer> notes, String diary) {}

    record Face(int steps) {}

    record Walk(int dx) {}

    record Leap(Position to) {}

    record Earn(String asset, long amount) {}

    record Spend(String asset, long amount) {}

    record Pay(EntityId to, long coins) {}

    record Note(int number) {}

    record Write(String diary) {}

    record Daily(String day, int coins) {}

    record Vip() {}

    record Trade() {}

    record Stash() {}

    record Bless(int afterMs) {}

    record Adopt() {}

    record Craft() {}

    record Duel(List<EntityId> players, Goods prize, int ticks) {}

    record Tell(EntityId to, String text) {}

    record Made(EntityId id) {}

    record Balance(long coins) {}

    record Letter(String text) {}

    record Returned(String text) {}

    record Chest() {}

    record Pet() {}

    record Bench(EntityId owner) {}

    record Due() {}

    static final Game GAME = Game.define("village", HandoffGame::define);

    private HandoffGame() {}

    static Earn earn(long coins) {
        return new Earn(COIN, coins);
    }

    private static void define(Rules rules) {
        rules.world(60, 60).cellSize(20).bufferWidth(2).viewRadius(25);
        PlayerRules<Hero> player = rules.player(Hero.class, id -> new Hero(0, WEST.x(), List.of(), ""))
                .startAt(id -> WEST)
                .view(hero -> new Face(hero.steps()))
                .onInput(Walk.class, (hero, walk) -> {
                    hero.move(walk.dx(), 0, 10);
                    moved(hero, 1);
                })
                .onAction(Leap.class, (hero, leap) -> {
                    hero.moveTo(leap.to());
                    moved(hero, 0);
                })
                .onAction(Earn.class, (hero, earn) -> {
                    hero.wallet().grant(earn.asset(), earn.amount());
                    hero.reply(new Balance(hero.wallet().balance(earn.asset())));
                })
                .onAction(Spend.class, (hero, spend) -> hero.wallet().spend(spend.asset(), spend.amount()))
                .onAction(Pay.class, (hero, pay) -> hero.give(pay.to(), Goods.of(COIN, pay.coins())))
                .onAction(Write.class, (hero, write) -> {
                    Hero was = hero.state();
                    hero.set(new Hero(was.steps(), was.x(), was.notes(), was.diary() + write.diary()));
                })
                .onAction(Stash.class, (hero, stash) -> {
                    EntityId chest = hero.spawn(new Chest(), hero.position());
                    hero.give(chest, Goods.of("sword", 1));
                    hero.reply(new Made(chest));
                })
                .onAction(Adopt.class, (hero, adopt) -> hero.reply(new Made(hero.spawnAttached(new Pet()))))
                .onAction(Craft.class, (hero, craft) -> hero.give(hero.spawn(new Bench(hero.id())), Goods.of("ore", 2)))
                .onAction(Duel.class, (hero, duel) -> hero.reply(new Made(hero.spawn(duel))))
                .onAction(Bless.class, (hero, bless) -> hero.after(Duration.ofMillis(bless.afterMs()), new Due()))
                .onAction(
                        Tell.class,
                        (hero, tell) -> hero.send(
                                tell.to(),
                                new Letter(tell.text()),
                                hero.wallet().balances()))
                .onTimer(Due.class, (hero, due) -> hero.wallet().grant("blessing", 1))
                .onMessage(Letter.class, (hero, letter) -> hero.emit(letter))
                .onReturned(Letter.class, (hero, letter, delivery) -> hero.emit(new Returned(letter.text())));
        player.action(Note.class).inSequence().run((hero, note) -> {
            Hero was = hero.state();
            was.notes().add(note.number());
            hero.set(was);
        });
        player.action(Daily.class)
                .oncePer((hero, daily) -> "daily " + daily.day())
                .run((hero, daily) -> {
                    hero.wallet().grant(COIN, daily.coins());
                    hero.require(daily.coins() < 100, "That is too much.");
                    hero.reply(new Balance(hero.wallet().balance(COIN)));
                });
        player.action(Vip.class)
                .allowIf((hero, vip) -> hero.wallet().balance("pass") > 0, "A pass is needed.")
                .run((hero, vip) -> hero.wallet().spend("pass", 1));
        player.action(Trade.class)
                .guardedByRevision()
                .run((hero, trade) -> hero.wallet().grant("deal", 1));
        defineThings(rules);
    }

    private static void defineThings(Rules rules) {
        rules.entity(Pet.class);
        rules.entity(Chest.class)
                .onMessage(Letter.class, (chest, letter, delivery) -> chest.despawn(delivery.sender()));
        rules.entity(Bench.class)
                .onSpawn(bench -> bench.after(Duration.ofSeconds(2), new Due()))
                .onTimer(Due.class, (bench, due) -> {
                    bench.wallet().spend("ore", 2);
                    bench.wallet().grant("sword", 1);
                    bench.despawn(bench.state().owner());
                });
        rules.match(Duel.class)
                .onTick(duel -> {
                    if (duel.elapsedTicks() >= duel.state().ticks()) {
                        finish(duel, "played");
                    }
                })
                .onMessage(Letter.class, (duel, letter, delivery) -> {
                    MatchResult stands = finish(duel, letter.text());
                    duel.send(
                            delivery.sender(),
                            new Letter(stands.players().get(0).outcome()),
                            delivery.goods());
                });
    }

    private static MatchResult finish(Match<Duel> duel, String outcome) {
        return duel.finish(duel.state().players().stream()
                .map(player -> new Standing(player, outcome, 0, duel.state().prize()))
                .toList());
    }

    private static void moved(Player<Hero> hero, int steps) {
        Hero was = hero.state();
        hero.set(new Hero(was.steps() + steps, hero.position().x(), was.notes(), was.diary()));
    }

    /** Leaps, and lets time pass until the node of that place runs the player. */
    static void goTo(Simulation sim, TestClient client, Position place) {
        client.act(new Leap(place));
        sim.await(
                client + " has arrived",
                () -> serverAt(sim, place).nodes().get(0).node().holds(client.id()));
        sim.skip(Duration.ofMillis(600));
    }

    static SimServer serverAt(Simulation sim, Position place) {
        return sim.ownerOf(EntityId.of(EntityId.CELL, (int) (place.x() / 20) + "," + (int) (place.y() / 20)));
    }

    /** A player who stands in the west, and whose gateway is in the east, so that it outlives faults of the others. */
    static TestClient settler(Simulation sim, String name) {
        TestClient client = sim.connect(name, serverAt(sim, EAST));
        goTo(sim, client, WEST);
        return client;
    }

    static Hero hero(Simulation sim, TestClient client) {
        return sim.stored().state(client.id(), Hero.class);
    }

    static Predicate<Packet> carrying(Class<? extends PeerMessage> type) {
        return packet -> type.isInstance(packet.message());
    }
}
