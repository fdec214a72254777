package dev.seamline.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.seamline.api.Entity;
import dev.seamline.api.EntityId;
import dev.seamline.api.Game;
import dev.seamline.api.Position;
import dev.seamline.api.Terrain;
import dev.seamline.api.TileGrid;
import dev.seamline.api.Travel;
import dev.seamline.core.config.Limit;
import dev.seamline.core.port.Branch;
import dev.seamline.protocol.Outcome;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** Bodies that find their way with {@code moveToward}. */
class ChaseTest {
    /** Four cells across and two down. The way from one top corner to the other winds through all. */
    private static final TileGrid MAZE = TileGrid.of(2.5, """
            ..#.......#.....
            ..#.......#.....
            ..#...#...#..###
            ..#...#...#..#..
            ..#...#...#..#..
            ..#...#...#..###
            ......#.........
            ......#.........
            """);

    private static final Position WEST = Position.of(1, 1);
    private static final Position EAST = Position.of(39, 1);

    record Hero() {}

    record Wolf(Position den) {}

    record Bite() {}

    record Courier(EntityId sender, Position to) {}

    record Rat(Courier errand) {}

    record Report(Travel travel, Position at) {}

    record Dispatch(Position from, Position to, boolean stored) {}

    record Loose() {}

    record Dash(Position to, double speed) {}

    private static Game game(Terrain terrain, double ratRange) {
        return Game.define("chase", rules -> {
            rules.world(40, 20).cellSize(10).bufferWidth(1).terrain(terrain).space("cave", 10, 10, Terrain.OPEN);
            rules.player(Hero.class, id -> new Hero())
                    .startAt(id -> EAST)
                    .onAction(Loose.class, (hero, loose) -> hero.spawn(new Wolf(WEST), WEST))
                    .onAction(Dash.class, (hero, dash) -> hero.moveToward(dash.to(), dash.speed()))
                    .onAction(Dispatch.class, (hero, dispatch) -> {
                        Courier errand = new Courier(hero.id(), dispatch.to());
                        if (dispatch.stored()) {
                            hero.spawn(errand, dispatch.from());
                        } else {
                            hero.spawnEphemeral(new Rat(errand), dispatch.from());
                        }
                    })
                    .onHit(Bite.class, (hero, bite, delivery) -> hero.emit(bite))
                    .onMessage(Report.class, (hero, report) -> hero.emit(report));
            rules.entity(Courier.class).onTick(courier -> run(courier, courier.state(), terrain));
            rules.ephemeral(Rat.class, ratRange)
                    .onTick(rat -> run(rat, rat.state().errand(), terrain));

            rules.entity(Wolf.class).sleepsWithoutPlayers().onTick(wolf -> {
                Position target = wolf.nearby(40).stream()
                        .filter(body -> body.is(Hero.class))
                        .map(body -> body.position())
                        .findFirst()
                        .orElse(wolf.state().den());
                if (wolf.moveToward(target, /* speed= */ 6) == Travel.ARRIVED) {
                    wolf.attack(new Bite()).area(wolf.position(), 1);
                }
            });
        });
    }

    private static void run(Entity<?> body, Courier errand, Terrain terrain) {
        Position from = body.position();
        Travel travel = body.moveToward(errand.to(), 20);
        assertThat(terrain.isFree(from, body.position())
                        || !terrain.isFree(from, from)
                        || !from.space().isEmpty())
                .isTrue();
        assertThat(from.distanceTo(body.position())).isLessThan(1.0001);
        if (travel != Travel.MOVING) {
            body.send(errand.sender(), new Report(travel, body.position()));
            body.despawn();
        }
    }

    private static Report dispatch(Simulation sim, TestClient ada, Position from, Position to, boolean stored) {
        int earlier = ada.events(Report.class).size();
        ada.act(new Dispatch(from, to, stored));
        sim.await("it reports", () -> ada.events(Report.class).size() > earlier);
        return ada.events(Report.class).get(earlier);
    }

    static boolean aCourierWaitsForItsWay(Simulation sim) {
        TestClient ada = sim.start(game(MAZE, 0), 1, 1).connect("ada");
        long startMs = sim.store().nowMs();
        assertThat(dispatch(sim, ada, WEST, EAST, true).travel()).isEqualTo(Travel.ARRIVED);
        // The walk itself takes under four seconds.
        return sim.store().nowMs() - startMs > 5_000;
    }

    static boolean aCourierGivesUp(Simulation sim) {
        TestClient ada = sim.start(game(MAZE, 0), 1, 1).connect("ada");
        return dispatch(sim, ada, WEST, EAST, true).travel() == Travel.UNREACHABLE;
    }

    @SimulatedTest(seeds = 2)
    void aWolfChasesAHeroThroughAMazeOverBordersAndACrash(Simulation sim) {
        TestClient ada = sim.start(game(MAZE, 0)).connect("ada");
        ada.act(new Loose());
        EntityId wolf = sim.stored().entities("Wolf").get(0);

        sim.await("it has changed nodes", () -> sim.stored().position(wolf).x() > 12);
        sim.ownerOf(wolf).crash();
        sim.await("it bites", () -> !ada.events(Bite.class).isEmpty());

        assertThat(sim.stored().row(wolf).epoch()).isGreaterThan(2);
        assertThat(sim.count(Branch.HANDOFF_CUT_OVER)).isPositive();
    }

    @SimulatedTest
    void eachKindOfTargetGetsItsAnswer(Simulation sim) {
        TestClient ada = sim.limit(Limit.PATH_STEPS, 8).start(game(MAZE, 0)).connect("ada");
        Position corner = Position.of(40, 20);
        Position inWall = Position.of(5.5, 3);

        assertThat(dispatch(sim, ada, WEST, corner, true)).isEqualTo(new Report(Travel.ARRIVED, corner));
        assertThat(dispatch(sim, ada, corner, Position.of(-7, 1), true))
                .isEqualTo(new Report(Travel.ARRIVED, Position.of(0, 1)));
        assertThat(dispatch(sim, ada, inWall, EAST, true)).isEqualTo(new Report(Travel.ARRIVED, EAST));
        assertThat(dispatch(sim, ada, EAST, inWall, true).at().distanceTo(Position.of(5, 3)))
                .isLessThan(0.1);
        for (Position unreachable : List.of(Position.of(38, 10), WEST.in("cave"))) {
            assertThat(dispatch(sim, ada, WEST, unreachable, true)).isEqualTo(new Report(Travel.UNREACHABLE, WEST));
        }
        Position inCave = Position.of(9, 4).in("cave");
        assertThat(dispatch(sim, ada, WEST.in("cave"), inCave, false)).isEqualTo(new Report(Travel.ARRIVED, inCave));
        assertThat(ada.act(new Dash(WEST, -1)).outcome()).isEqualTo(Outcome.REJECTED);
    }

    @SimulatedTest
    void anEphemeralFindsOnlyWaysWithinItsRange(Simulation sim) {
        Position behindTheWall = Position.of(9, 1);
        List<Travel> answers = new ArrayList<>();
        // The gap begins 5 units below the home cell.
        for (double range : List.of(4.9, 5.0, 5.1, 30.0)) {
            Simulation own = new Simulation(sim.seed());
            TestClient ada = own.start(game(MAZE, range), 1, 1).connect("ada");
            answers.add(dispatch(own, ada, WEST, behindTheWall, false).travel());
            answers.add(dispatch(own, ada, WEST, EAST, false).travel());
        }
        sim.start(game(MAZE, 0), 1, 1);

        assertThat(answers)
                .containsExactly(
                        Travel.UNREACHABLE,
                        Travel.UNREACHABLE,
                        Travel.ARRIVED,
                        Travel.UNREACHABLE,
                        Travel.ARRIVED,
                        Travel.UNREACHABLE,
                        Travel.ARRIVED,
                        Travel.ARRIVED);
    }

    @SimulatedTest
    void aTerrainThatHasNoTilesIsRefusedWithTheCure(Simulation sim) {
        List<String> causes = new ArrayList<>();
        sim.expectFailures(failure -> causes.add(failure.cause().toString()));
        TestClient ada = sim.start(game((from, to) -> 1, 0), 1, 1).connect("ada");

        assertThat(ada.act(new Dash(WEST, 1)).outcome()).isEqualTo(Outcome.FAILED);
        sim.skip(Duration.ZERO);
        assertThat(causes).singleElement().asString().contains("Use a TileGrid");
    }
}
