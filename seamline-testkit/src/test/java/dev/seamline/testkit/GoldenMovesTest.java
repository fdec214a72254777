package dev.seamline.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.seamline.api.Game;
import dev.seamline.api.Position;
import dev.seamline.api.Space;
import dev.seamline.api.TileGrid;
import dev.seamline.client.Prediction;
import dev.seamline.protocol.Json;
import dev.seamline.testkit.Sandbox.Hero;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.Test;

/** The server and the Java client's prediction, against the vectors that the browser's is held to. */
class GoldenMovesTest {
    record Layout(double width, double height, double tileSize, String map) {}

    record Move(Position from, double dx, double dy, double reach) {}

    /** With four ticks a second, a reach becomes a speed and a reach again without rounding. */
    private static TestClient playerIn(Space space) {
        Game game = Game.define("golden", rules -> {
            rules.tick(Duration.ofMillis(250))
                    .world(space.width(), space.height())
                    .terrain(space.terrain());
            rules.player(Hero.class, id -> new Hero("")).onAction(Move.class, (me, move) -> {
                me.moveTo(move.from());
                me.move(move.dx(), move.dy(), 4 * move.reach());
                me.reply(me.position());
            });
        });
        return new Simulation(1).start(game, 1, 1).connect("ada");
    }

    @Test
    void everyVectorHolds() throws IOException {
        String file = Files.readString(Path.of("../seamline-protocol/src/test/resources/golden-moves.txt"));
        String[] sections = file.replaceAll("(?m)^#.*\n", "").split("(?m)^space ");
        assertThat(sections).hasSizeGreaterThan(10);
        for (int i = 1; i < sections.length; i++) {
            String[] lines = sections[i].split("\n");
            Layout layout = Json.STRICT.readValue(lines[0], Layout.class);
            Space space = new Space(layout.width(), layout.height(), TileGrid.of(layout.tileSize(), layout.map()));
            TestClient player = playerIn(space);
            for (int line = 1; line < lines.length; line++) {
                check(space, player, lines[line]);
            }
        }
    }

    private static void check(Space space, TestClient player, String line) {
        double[] numbers = Json.STRICT.readValue(line.substring(line.indexOf(' ')), double[].class);
        Position from = Position.of(numbers[0], numbers[1]);
        if (line.startsWith("way")) {
            assertThat(space.terrain().freeShare(from, Position.of(numbers[2], numbers[3])) + 0.0)
                    .as(line)
                    .isEqualTo(numbers[4]);
            return;
        }
        assertThat(player.act(new Move(from, numbers[2], numbers[3], numbers[4]))
                        .result(Position.class))
                .as(line)
                .isEqualTo(Position.of(numbers[5], numbers[6]));
        assertThat(new Prediction.Point(from.x(), from.y(), 0).moved(space, numbers[2], numbers[3], numbers[4]))
                .as(line)
                .isEqualTo(new Prediction.Point(numbers[5], numbers[6], 0));
    }
}
