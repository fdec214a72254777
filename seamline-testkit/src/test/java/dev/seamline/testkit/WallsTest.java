package dev.seamline.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.seamline.api.Entity;
import dev.seamline.api.Game;
import dev.seamline.api.Ghost;
import dev.seamline.api.Player;
import dev.seamline.api.Position;
import dev.seamline.api.Terrain;
import dev.seamline.api.TileGrid;
import dev.seamline.protocol.Body;
import dev.seamline.testkit.Range.Damage;
import dev.seamline.testkit.Range.Walk;
import dev.seamline.testkit.Sandbox.Go;
import dev.seamline.testkit.Sandbox.Hero;
import java.time.Duration;
import java.util.List;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** No calls that respect walls take a body through one. */
class WallsTest {
    /** From x = 20 to 30, and from edge to edge. */
    private static final Terrain WALL = TileGrid.of(10, "..#...\n".repeat(6));

    private static final Terrain BLOCK = TileGrid.of(10, "\n\n..#...\n\n\n\n");

    /** A game's own terrain: a wall of no thickness at x = 20. */
    private static final Terrain FENCE =
            (from, to) -> from.x() < 20 == to.x() < 20 ? 1 : Math.min(0.999_999, (20 - from.x()) / (to.x() - from.x()));

    record Moth(Position to) {}

    private final Simulation sim = new Simulation(1);
    private Consumer<Player<Hero>> script = me -> {};

    private TestClient start(Terrain terrain) {
        Game game = Game.define("walls", rules -> {
            rules.world(60, 60).cellSize(30).viewRadius(90).terrain(terrain);
            rules.player(Hero.class, id -> new Hero(""))
                    .onInput(Walk.class, (me, walk) -> me.move(walk.dx(), walk.dy(), 10))
                    .onAction(Go.class, (me, go) -> {
                        script.accept(me);
                        me.reply(me.position());
                    })
                    .onHit(Damage.class, (me, hit, from) -> {});
            rules.ephemeral(Moth.class, 0)
                    .onTick(moth -> blink(moth, moth.state().to()));
        });
        return sim.start(game, 1, 1).connect("ada");
    }

    /** Where the player is after the calls. */
    private Position after(TestClient client, Position from, Consumer<Player<Hero>> calls) {
        script = me -> {
            me.moveTo(from);
            calls.accept(me);
        };
        return client.act(new Go()).result(Position.class);
    }

    private static void blink(Entity<?> me, Position to) {
        if (me.canSee(to)) {
            me.moveTo(to);
        }
    }

    private static void walk(Player<Hero> me, double dx, double dy) {
        for (int i = 0; i < 60; i++) {
            me.move(dx, dy, 10);
        }
    }

    @Test
    void aBlinkToTheFaceOfAWallAndAWalkEndBeforeIt() {
        TestClient ada = start(WALL);
        after(ada, Position.of(15, 5), me -> {});

        script = me -> {
            me.require(me.canSee(Position.of(20, 5)), "A wall is in the way.");
            me.moveTo(Position.of(20, 5));
            me.reply(me.position());
        };
        ada.act(new Go());
        ada.keepSending(new Walk(1, 0), Duration.ofSeconds(2));

        assertThat(Sandbox.x(ada)).isEqualTo(19.5);
        assertThat(after(ada, Position.of(20, 5), me -> walk(me, 1, 0)).x()).isEqualTo(20);
    }

    @ParameterizedTest
    @CsvSource({
        "15, 25, 20, 25", "35, 25, 29.99, 25", "25, 15, 25, 20.01", "25, 35, 25, 29.999",
        "15, 15, 20, 20", "35, 35, 29.995, 29.995", "15, 35, 20, 29.995", "35, 15, 29.995, 20"
    })
    void noPointOfAFaceOrACornerCanBeSeen(double x, double y, double toX, double toY) {
        Position from = Position.of(x, y);

        assertThat(after(start(BLOCK), from, me -> blink(me, Position.of(toX, toY))))
                .isEqualTo(from);
    }

    @ParameterizedTest
    @CsvSource({"20.001, 25, -1, 0", "24.9, 25, -1, 0", "25.1, 25, 1, 0", "25, 21, 0, -1", "24, 29.999, 0, 1"})
    void aBodyInAWallLeavesByTheNearSideAlone(double x, double y, int outX, int outY) {
        TestClient ada = start(BLOCK);
        Position from = Position.of(x, y);

        assertThat(after(ada, from, me -> walk(me, -outX, -outY))).isEqualTo(from);
        assertThat(after(ada, from, me -> walk(me, outY, outX))).isEqualTo(from);
        assertThat(after(ada, from, me -> walk(me, outX, outY)).distanceTo(from))
                .isGreaterThan(15);
    }

    @Test
    void aDashOutOfAWallStopsAtTheNext() {
        TestClient ada = start(TileGrid.of(10, "#.#...\n".repeat(6)));

        assertThat(after(ada, Position.of(9, 5), me -> me.move(1, 0, 600)).x()).isBetween(10.0, 20.0);
    }

    @Test
    void aBodyInTheCornerOfTwoWallsGetsOut() {
        TestClient ada = start(TileGrid.of(10, "######\n" + "#.....\n".repeat(5)));

        assertThat(after(ada, Position.of(5, 5), me -> walk(me, 1, 1)).x()).isGreaterThan(20);
    }

    @Test
    void tinyBlinksDoNotCreepThroughAWall() {
        Position end = after(start(WALL), Position.of(20, 5), me -> {
            for (int i = 0; i < 1_100; i++) {
                blink(me, me.position().plus(0.01, 0, 0));
            }
        });

        assertThat(end.x()).isEqualTo(20);
    }

    @Test
    void nothingIsSeenJustBehindAThinWallOfTheGamesOwn() {
        assertThat(after(start(FENCE), Position.of(15, 5), me -> blink(me, Position.of(20.01, 5)))
                        .x())
                .isEqualTo(15);
    }

    @Test
    void neitherABlinkNorAFlightNorAShotGoesRoundAWallOutsideTheSpace() {
        TestClient ada = start(WALL);
        after(sim.connect("bob"), Position.of(35, 0), me -> {});
        sim.skip(Duration.ofMillis(200));
        Position from = Position.of(19, 0.01);

        assertThat(after(ada, from, me -> blink(me, Position.of(35, -20))).x()).isLessThan(20);
        assertThat(after(ada, from, me -> me.attack(new Damage(1, me.id())).fly(1, -1, 0, 400))
                        .x())
                .isLessThan(20);
        after(
                ada,
                from,
                me -> assertThat(me.attack(new Damage(1, me.id())).ray(1, -0.02, 0, 25))
                        .isEmpty());
    }

    @ParameterizedTest
    @ValueSource(strings = {"\n", "......\n"})
    void aMapThatIsLargerThanItsSpaceLeavesNoWayAlongTheEdge(String spareRow) {
        TestClient ada = start(TileGrid.of(10, "..#...\n".repeat(6) + spareRow));

        assertThat(after(ada, Position.of(15, 60), me -> walk(me, 1, 0)).x()).isLessThan(20);
    }

    @Test
    void theEndOfItsRangeDoesNotPutAMobBehindAWall() {
        // The moth's cell ends at x = 30, and the point there that is nearest to its goal is in the wall.
        TestClient ada = start(TileGrid.of(10, "\n\n..##..\n\n\n\n"));
        after(ada, Position.of(5, 5), me -> me.spawnEphemeral(new Moth(Position.of(59, 25)), Position.of(25, 5)));
        sim.skip(Duration.ofMillis(300));

        assertThat(ada.snapshot().others().get(0).y()).isLessThan(20);
        assertThat(ada.snapshot().others().get(0).x()).as("as far as it gets").isEqualTo(30);
    }

    @ParameterizedTest
    @CsvSource({"10, 19.999999999999", "3.3333, 10.0", "3.335, 10.006"})
    void aBodyBesideAWallIsNotRoundedIntoIt(double tileSize, double x) {
        Terrain terrain = TileGrid.of(tileSize, "..#.\n".repeat(20));
        TestClient ada = start(terrain);
        after(sim.connect("bob"), Position.of(x, 5), me -> {});
        Position from = Position.of(x < 15 ? 12 : 15, 5);
        sim.skip(Duration.ofMillis(200));

        Body bob = ada.snapshot().others().get(0);
        assertThat(terrain.isFree(from, Position.of(bob.x(), bob.y()))).isTrue();
        after(ada, from, me -> {
            List<Ghost> near = me.nearby(10);
            assertThat(me.canSee(near.get(0).position())).isTrue();
        });
    }
}
