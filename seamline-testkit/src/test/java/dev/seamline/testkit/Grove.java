package dev.seamline.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.seamline.api.Entity;
import dev.seamline.api.EntityId;
import dev.seamline.api.Game;
import dev.seamline.api.Ghost;
import dev.seamline.api.KindRules;
import dev.seamline.api.Player;
import dev.seamline.api.Position;
import dev.seamline.core.cluster.HeapBytes;
import dev.seamline.core.cluster.PeerMessage;
import dev.seamline.core.node.Node;
import dev.seamline.protocol.Body;
import dev.seamline.protocol.Json;
import dev.seamline.testkit.Range.Blast;
import dev.seamline.testkit.Range.Damage;
import dev.seamline.testkit.Range.Leap;
import dev.seamline.testkit.Range.Look;
import dev.seamline.testkit.Range.Struck;
import dev.seamline.testkit.Range.Walk;
import dev.seamline.testkit.Sandbox.Hero;
import dev.seamline.testkit.sim.Packet;
import dev.seamline.testkit.sim.SimNode;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.ToLongFunction;
import java.util.function.UnaryOperator;

/** A world of things that mostly stand still. Three servers each get a column of its cells. */
final class Grove {
    static final double VIEW_RADIUS = 20;
    static final double SPEED = 10;

    /** Plants a square of {@code side} by {@code side} bodies, a unit apart. */
    record Plant(Species species, Position corner, int side) {}

    enum Species {
        TREE,
        ROCK,
        BEAR,
        WOLF
    }

    /** Stored, with no tick handler. */
    record Tree(int scars) {}

    /** Ephemeral, with no tick handler. */
    record Rock(int scars) {}

    /** Stored, and sleeps. It shows when it last had a tick. */
    record Bear(long tickedMs, int scars) {}

    /** Ephemeral, and sleeps. */
    record Wolf(long tickedMs, int scars) {}

    /** Has a body do something after a time. */
    record Tell(EntityId body, Deed deed, int afterMs) {}

    enum Deed {
        SCAR,
        STEP,
        VANISH
    }

    private Grove() {}

    static Game game() {
        return Game.define("grove", rules -> {
            rules.logoutDelay(Duration.ofSeconds(1))
                    .world(300, 300)
                    .cellSize(100)
                    .viewRadius(VIEW_RADIUS);
            rules.player(Hero.class, id -> new Hero(""))
                    .startAt(id -> id.name().equals("native") ? Position.of(150, 50) : Position.of(1, 299))
                    .onInput(Walk.class, (me, walk) -> me.move(walk.dx(), walk.dy(), SPEED))
                    .onAction(Leap.class, (me, leap) -> me.moveTo(leap.to()))
                    .onAction(Plant.class, Grove::plant)
                    .onAction(Tell.class, (me, tell) -> me.send(tell.body(), tell))
                    .onAction(
                            Look.class,
                            (me, look) -> me.reply(new Struck(me.nearby(look.radius()).stream()
                                    .map(Ghost::id)
                                    .toList())))
                    .onAction(
                            Blast.class,
                            (me, blast) -> me.reply(new Struck(
                                    me.attack(new Damage(1, me.id())).area(blast.center(), blast.radius()))));
            obey(rules.entity(Tree.class), tree -> new Tree(tree.scars() + 1));
            obey(rules.ephemeral(Rock.class, 5), rock -> new Rock(rock.scars() + 1));
            obey(rules.entity(Bear.class), bear -> new Bear(bear.tickedMs(), bear.scars() + 1))
                    .sleepsWithoutPlayers()
                    .onTick(bear -> bear.set(
                            new Bear(bear.now().toEpochMilli(), bear.state().scars())));
            obey(rules.ephemeral(Wolf.class, 5), wolf -> new Wolf(wolf.tickedMs(), wolf.scars() + 1))
                    .sleepsWithoutPlayers()
                    .onTick(wolf -> wolf.set(
                            new Wolf(wolf.now().toEpochMilli(), wolf.state().scars())));
        });
    }

    private static <S extends Record, K extends KindRules<S, Entity<S>, K>> K obey(K kind, UnaryOperator<S> scar) {
        return kind.view(state -> state)
                .onHit(Damage.class, (body, damage, delivery) -> body.set(scar.apply(body.state())))
                .onMessage(Tell.class, (body, tell) -> body.after(Duration.ofMillis(tell.afterMs()), tell))
                .onTimer(Tell.class, (body, tell) -> {
                    switch (tell.deed()) {
                        case SCAR -> body.set(scar.apply(body.state()));
                        case STEP -> body.moveTo(body.position().plus(1, 0, 0));
                        case VANISH -> body.despawn();
                    }
                });
    }

    private static void plant(Player<Hero> me, Plant plant) {
        for (int i = 0; i < plant.side() * plant.side(); i++) {
            Position at = plant.corner().plus(i % plant.side(), Math.floorDiv(i, plant.side()), 0);
            switch (plant.species()) {
                case TREE -> me.spawn(new Tree(0), at);
                case ROCK -> me.spawnEphemeral(new Rock(0), at);
                case BEAR -> me.spawn(new Bear(0, 0), at);
                case WOLF -> me.spawnEphemeral(new Wolf(0, 0), at);
            }
        }
    }

    /** Has a player plant bodies and leave, and lets them come to rest or fall asleep. */
    static void plant(Simulation sim, Position corner, int side, Species... all) {
        TestClient gardener = at(sim, "gardener" + sim.store().nowMs(), corner.x(), corner.y());
        for (Species species : all) {
            assertThat(gardener.act(new Plant(species, corner, side)).applied()).isTrue();
        }
        gardener.crash();
        sim.skip(Duration.ofSeconds(6));
    }

    static TestClient at(Simulation sim, String name, double x, double y) {
        TestClient client = sim.connect(name);
        client.act(new Leap(Position.of(x, y)));
        sim.skip(Duration.ofSeconds(1));
        return client;
    }

    /** The bodies in a client's view that are not players. */
    static List<Body> seen(TestClient client) {
        return client.snapshot().others().stream()
                .filter(body -> !body.id().startsWith(EntityId.PLAYER))
                .toList();
    }

    static List<EntityId> nearby(TestClient client) {
        return client.act(new Look(VIEW_RADIUS)).result(Struck.class).targets().stream()
                .filter(id -> !id.kind().equals(EntityId.PLAYER))
                .toList();
    }

    static long field(Body body, String name) {
        return Json.LENIENT.readTree(body.viewJson()).required(name).longValue();
    }

    /** What the nodes do in a second. */
    record Work(long visits, long samples, long ghosts, long ghostBytes) {}

    static Work workOfASecond(Simulation sim, Runnable second) {
        List<PeerMessage.Ghosts> sent = new ArrayList<>();
        sim.network().tamper(packet -> {
            if (packet.message() instanceof PeerMessage.Ghosts ghosts) {
                sent.add(ghosts);
            }
            return packet.message();
        });
        long visits = sum(sim, Node::visits);
        long samples = sum(sim, Node::samples);
        second.run();
        sim.network().tamper(Packet::message);
        return new Work(
                sum(sim, Node::visits) - visits,
                sum(sim, Node::samples) - samples,
                sent.stream()
                        .mapToLong(ghosts -> ghosts.moving().size()
                                + ghosts.resting().added().size())
                        .sum(),
                sent.stream().mapToLong(HeapBytes::of).sum());
    }

    static Work workOfASecond(Simulation sim) {
        return workOfASecond(sim, () -> sim.skip(Duration.ofSeconds(1)));
    }

    private static long sum(Simulation sim, ToLongFunction<Node> count) {
        return sim.cluster().nodes().stream()
                .map(SimNode::node)
                .filter(Objects::nonNull)
                .mapToLong(count)
                .sum();
    }
}
