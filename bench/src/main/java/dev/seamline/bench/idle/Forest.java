package dev.seamline.bench.idle;

import dev.seamline.api.Cell;
import dev.seamline.api.Entity;
import dev.seamline.api.Game;
import dev.seamline.server.Seamline;
import java.time.Duration;
import java.util.Optional;

/** The game of the idle workload, as a server program. Its cells plant four kinds of body, in equal numbers. */
public final class Forest {
    static final String PLANTINGS = "bench.plantings";
    static final int CELLS = 64;
    static final int KINDS = 4;

    private static final double VIEW_RADIUS = 50;
    private static final int BODIES_PER_VIEW = 50;
    private static final int PLANTINGS_AT_ONCE = 20;

    record Hero() {}

    record Plot() {}

    record Plant(int left) {}

    /** It is stored, and has a timer that is far off. */
    record Tree(int height) {}

    record Grow() {}

    /** It is ephemeral, and has no handler. */
    record Rock() {}

    /** It is stored, and roams unless it sleeps. */
    record Bear() {}

    /** It is ephemeral, and roams unless it sleeps. */
    record Wolf() {}

    private Forest() {}

    public static void main(String[] args) {
        int plantings = Integer.getInteger(PLANTINGS);
        double side = Math.sqrt(Math.PI * VIEW_RADIUS * VIEW_RADIUS * CELLS * KINDS * plantings / BODIES_PER_VIEW);
        Game game = Game.define("forest", rules -> {
            rules.world(side, side).viewRadius(VIEW_RADIUS);
            rules.player(Hero.class, id -> new Hero());
            rules.cells(Plot.class, id -> new Plot())
                    .onSpawn(cell -> cell.after(Duration.ofSeconds(2), new Plant(plantings)))
                    .onTimer(Plant.class, Forest::plant);
            rules.entity(Tree.class)
                    .view(tree -> tree)
                    .onSpawn(tree -> tree.every(Duration.ofDays(1), new Grow()))
                    .onTimer(
                            Grow.class,
                            (tree, grow) -> tree.set(new Tree(tree.state().height() + 1)));
            rules.ephemeral(Rock.class, 0);
            rules.entity(Bear.class).sleepsWithoutPlayers().onTick(Forest::roam);
            rules.ephemeral(Wolf.class, 10).sleepsWithoutPlayers().onTick(Forest::roam);
        });
        Seamline.server(game).authenticator(Optional::of).run(args);
    }

    private static void plant(Cell<Plot> cell, Plant plant) {
        for (int i = 0; i < Math.min(plant.left(), PLANTINGS_AT_ONCE); i++) {
            cell.spawn(new Tree(1), cell.randomPosition());
            cell.spawn(new Bear(), cell.randomPosition());
            cell.spawnEphemeral(new Rock(), cell.randomPosition());
            cell.spawnEphemeral(new Wolf(), cell.randomPosition());
        }
        if (plant.left() > PLANTINGS_AT_ONCE) {
            cell.after(Duration.ofMillis(500), new Plant(plant.left() - PLANTINGS_AT_ONCE));
        }
    }

    private static void roam(Entity<?> beast) {
        beast.move(beast.random().nextDouble(-1, 1), beast.random().nextDouble(-1, 1), 2);
    }
}
