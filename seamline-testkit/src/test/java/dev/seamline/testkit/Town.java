package dev.seamline.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.seamline.api.Entity;
import dev.seamline.api.EntityId;
import dev.seamline.api.Game;
import dev.seamline.api.Goods;
import dev.seamline.api.PlayerRules;
import dev.seamline.api.Position;
import dev.seamline.api.Rules;
import dev.seamline.api.queue.Queues;
import dev.seamline.api.trade.Trades;
import dev.seamline.core.config.WorkLimit;
import dev.seamline.testkit.campaign.Bystanders;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;

/** Two servers of two nodes, with 16 bystanders and every kind of handler, for a story to make one slow or stuck. */
final class Town {
    static final String DONE = "done";
    static final String COIN = "coin";
    static final EntityId MILL = mill(0);

    private static final int NODES = 4;
    private static final int BYSTANDERS = 16;
    private static final int CELL = 20;

    record Hero(int hat) {}

    record Mill() {}

    record Hut() {}

    record Race() {}

    record Ping() {}

    /** An action, an input, a message, a timer or a hit. Each run grants its entity one {@link #DONE}. */
    record Toil() {}

    record KeyedToil(int key) {}

    /** Sends so many messages, each with a new coin. One that comes back grants its cause. */
    record Post(EntityId to, int count) {}

    /** Has an entity set so many timers. */
    record Wind(EntityId clock, int count) {}

    record Strike(int count) {}

    record Build() {}

    record BuildMany(int huts) {}

    /** Sends a message to each of so many wells, none of which has come to life. */
    record Dig(int wells) {}

    record Well() {}

    /** An action or a timer that spends a gem, which nobody has. */
    record Splurge() {}

    record KeyedSplurge() {}

    /** Sets a timer to splurge, and a later one to toil. */
    record Plan() {}

    record Dress(int hat) {}

    record Award(EntityId to) {}

    record Leap(Position to) {}

    final Simulation sim;
    final Game game;
    private final List<TestClient> bystanders;

    /** A world costs time to simulate, so only the stories that need one have it. */
    Town(Simulation sim, boolean hasWorld) {
        this.sim = sim;
        game = game(hasWorld);
        sim.start(game, 2, NODES / 2);
        bystanders = IntStream.range(0, BYSTANDERS)
                .mapToObj(number -> sim.connect("p" + number))
                .toList();
        sim.skip(Duration.ofSeconds(1));
        assertThat(bystanders.stream()
                        .map(client -> sim.stored().row(client.id()).owner())
                        .distinct())
                .as("the nodes with a bystander")
                .hasSize(NODES);
    }

    static EntityId mill(int number) {
        return EntityId.of("Mill", "m" + number);
    }

    static Game game(boolean hasWorld) {
        return Game.define("town", rules -> {
            PlayerRules<Hero> heroes = rules.player(Hero.class, id -> new Hero(0))
                    .onAction(Ping.class, (me, ping) -> me.wallet().grant(COIN, 1))
                    .onAction(Toil.class, Town::toil)
                    .onInput(Ping.class, (me, ping) -> me.wallet().grant(COIN, 1))
                    .onInput(Toil.class, Town::toil)
                    .onMessage(Toil.class, (me, toil) -> toil(me, toil))
                    .onTick(me -> {})
                    .onAction(Post.class, Town::post)
                    .onReturned(
                            Toil.class, (me, toil, delivery) -> me.wallet().grant(String.valueOf(delivery.cause()), 1))
                    .onAction(Wind.class, (me, wind) -> me.send(wind.clock(), wind))
                    .onAction(Build.class, (me, build) -> me.spawn(new Hut()))
                    .onAction(BuildMany.class, (me, build) -> times(build.huts(), () -> me.spawn(new Hut())))
                    .onAction(
                            Dig.class,
                            (me, dig) -> IntStream.range(0, dig.wells())
                                    .forEach(number -> me.send(me.named(Well.class, "w" + number), new Toil())))
                    .onAction(Splurge.class, Town::splurge)
                    .onTimer(Splurge.class, Town::splurge)
                    .onTimer(Toil.class, Town::toil)
                    .onAction(Plan.class, (me, plan) -> {
                        me.after(Duration.ofMillis(100), new Splurge());
                        me.after(Duration.ofMillis(200), new Toil());
                    })
                    .onAction(Dress.class, (me, dress) -> me.set(new Hero(dress.hat())))
                    .onAction(Award.class, (me, award) -> {
                        me.wallet().grant("cup", 1);
                        me.award(award.to(), Goods.of("cup", 1));
                    });
            heroes.action(KeyedToil.class)
                    .oncePer((me, toil) -> "k" + toil.key())
                    .run(Town::toil);
            heroes.action(KeyedSplurge.class).oncePer((me, splurge) -> "once").run(Town::splurge);
            rules.named(Mill.class, id -> new Mill())
                    .onMessage(Toil.class, (mill, toil) -> toil(mill, toil))
                    .onMessage(
                            Wind.class,
                            (mill, wind) -> times(wind.count(), () -> mill.after(Duration.ofMillis(100), new Toil())))
                    .onTimer(Toil.class, Town::toil);
            rules.entity(Hut.class).onSpawn(hut -> hut.wallet().grant(DONE, 1));
            rules.named(Well.class, id -> new Well())
                    .onSpawn(well -> {})
                    .onMessage(Toil.class, (well, toil) -> toil(well, toil));
            rules.match(Race.class);
            Trades.define(rules, heroes, Duration.ofMinutes(1));
            Queues.define(
                    rules,
                    heroes,
                    new Queues.Mode("duo", 2, Goods.of(COIN, 1), Duration.ofSeconds(10), parties -> new Race()));
            if (hasWorld) {
                defineWorld(rules, heroes);
            }
        });
    }

    /** A street of cells. The bystanders live along it, and all others start at its west end. */
    private static void defineWorld(Rules rules, PlayerRules<Hero> heroes) {
        rules.world(NODES * CELL, CELL).cellSize(CELL).viewRadius(3);
        heroes.startAt(id -> id.name().matches("p\\d+")
                        ? Position.of(2.5 + 5 * Integer.parseInt(id.name().substring(1)), 15)
                        : Position.of(10, 5))
                .view(hero -> hero)
                .onAction(Leap.class, (me, leap) -> me.moveTo(leap.to()))
                .onAction(
                        Strike.class,
                        (me, strike) -> times(
                                strike.count(), () -> me.attack(new Toil()).area(me.position(), 2)))
                .onHit(Toil.class, (me, toil, delivery) -> toil(me, toil));
    }

    private static void toil(Entity<?> entity, Record toil) {
        entity.wallet().grant(DONE, 1);
    }

    private static void splurge(Entity<?> entity, Record splurge) {
        entity.wallet().spend("gem", 1);
    }

    private static void post(Entity<?> sender, Post post) {
        sender.wallet().grant(COIN, post.count());
        times(post.count(), () -> sender.send(post.to(), new Toil(), Goods.of(COIN, 1)));
    }

    private static void times(int count, Runnable deed) {
        IntStream.range(0, count).forEach(any -> deed.run());
    }

    /** Fails the story if a bystander waits for longer than this during a part of it. */
    void servingWithin(Duration bound, Runnable part) {
        Bystanders crowd = new Bystanders(sim, bystanders, new Ping(), bound);
        part.run();
        crowd.finish();
    }

    void expect(WorkLimit limit) {
        sim.expectFailures(failure -> failure.limit() == limit);
    }

    /** How many nodes have been replaced. */
    long nodesLost() {
        return sim.cluster().nodes().stream()
                        .map(node -> Objects.requireNonNull(node.node()).id().value())
                        .reduce(0L, Math::max)
                - NODES;
    }

    long done(EntityId entity) {
        return sim.stored().balance(entity, DONE);
    }

    long nowMs() {
        return sim.cluster().scheduler().nowMs();
    }

    void skip(int seconds) {
        sim.skip(Duration.ofSeconds(seconds));
    }
}
