package dev.seamline.bench.mobs;

import dev.seamline.api.Cell;
import dev.seamline.api.Entity;
import dev.seamline.api.Game;
import dev.seamline.api.Ghost;
import dev.seamline.api.Position;
import dev.seamline.api.TileGrid;
import dev.seamline.api.Travel;
import dev.seamline.server.Seamline;
import java.util.Optional;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/** The game of the mobs workload, as a server program. A mob chases the nearest hero, bites it, and starts again at its den. */
public final class Hunt {
    static final String MOBS_PER_CELL = "bench.mobsPerCell";
    static final String LOOK_TICKS = "bench.lookTicks";
    static final int CELLS = 64;
    private static final double HERO_SPEED = 5;
    private static final double MOB_SPEED = 8;
    private static final double BITE_REACH = 1;

    record Hero(long bites) {}

    /** The input of one step towards a point. */
    record Walk(double x, double y) {}

    record Bite() {}

    record Block() {}

    /** {@code prey} is where it last saw the nearest hero. */
    record Mob(Position den, @Nullable Position prey) {}

    private final int perCell = Integer.getInteger(MOBS_PER_CELL);
    private final int lookTicks = Integer.getInteger(LOOK_TICKS);
    private final Maze maze = Maze.forMobs(perCell * CELLS);
    private final TileGrid walls = maze.dig();
    private final HuntMeter meter = new HuntMeter();

    private Hunt() {}

    public static void main(String[] args) {
        Hunt hunt = new Hunt();
        hunt.meter.start();
        Seamline.server(hunt.game())
                .authenticator(Optional::of)
                .meters(hunt.meter.registry())
                .run(args);
    }

    private Game game() {
        return Game.define("hunt", rules -> {
            rules.world(maze.side(), maze.side()).viewRadius(Maze.VIEW_RADIUS).terrain(walls);
            rules.player(Hero.class, id -> new Hero(0))
                    .startAt(id -> maze.anyRoom(new SplittableRandom(id.hashCode())))
                    .onInput(Walk.class, (hero, walk) -> hero.moveToward(Position.of(walk.x(), walk.y()), HERO_SPEED))
                    .onHit(
                            Bite.class,
                            (hero, bite, delivery) ->
                                    hero.set(new Hero(hero.state().bites() + 1)));
            rules.cells(Block.class, id -> new Block()).onSpawn(this::stock).onEphemeralsLost(this::stock);
            rules.ephemeral(Mob.class, maze.side()).onTick(this::chase);
        });
    }

    private void stock(Cell<Block> cell) {
        for (int i = 0; i < perCell; i++) {
            Position den = maze.roomNear(cell.randomPosition());
            cell.spawnEphemeral(new Mob(den, null), den);
        }
    }

    private void chase(Entity<Mob> mob) {
        Position den = mob.state().den();
        Position prey = mob.state().prey();
        if (lookTicks == 1) {
            prey = look(mob);
        } else if (mob.random().nextInt(lookTicks) == 0) {
            prey = look(mob);
            mob.set(new Mob(den, prey));
        }
        Position from = mob.position();
        Travel travel = mob.moveToward(prey == null ? den : prey, MOB_SPEED);
        Position to = mob.position();
        meter.stepped(prey != null, travel == Travel.MOVING && to.equals(from), !walls.isFree(from, to));
        if (prey != null
                && to.distanceTo(prey) <= BITE_REACH
                && !mob.attack(new Bite()).area(to, BITE_REACH).isEmpty()) {
            meter.bit(mob.id());
            mob.moveTo(den);
        }
    }

    private static @Nullable Position look(Entity<Mob> mob) {
        for (Ghost body : mob.nearby(Maze.VIEW_RADIUS)) {
            if (body.is(Hero.class)) {
                return body.position();
            }
        }
        return null;
    }
}
