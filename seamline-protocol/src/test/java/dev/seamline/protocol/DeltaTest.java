package dev.seamline.protocol;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;

class DeltaTest {
    private final DeltaWriter writer = new DeltaWriter();
    private final SplittableRandom random = new SplittableRandom(1);

    /** The file's head says what each kind of line is. */
    @Test
    void everyVectorHolds() throws IOException {
        Map<Long, CharSequence> statuses = new HashMap<>();
        View last = View.EMPTY;
        for (String line : Files.readAllLines(Path.of("src/test/resources/golden-deltas.txt"))) {
            if (line.startsWith("#")) {
                continue;
            }
            String[] columns = line.split(" ", 3);
            ByteBuffer delta = ByteBuffer.wrap(HexFormat.of().parseHex(columns[1]));
            switch (columns[0]) {
                case "status" -> statuses.put(Long.parseLong(columns[1], 16), columns[2]);
                case "dropped" ->
                    assertThat(DeltaReader.read(View.EMPTY, 1, delta, statuses::get))
                            .isNull();
                case "malformed" ->
                    assertThatThrownBy(() -> DeltaReader.read(View.EMPTY, 1, delta, statuses::get), line)
                            .hasMessageContaining(columns[2]);
                default -> {
                    View base = columns[0].equals("first") ? View.EMPTY : last;
                    last = Json.STRICT.readValue(columns[2], View.class);
                    assertThat(DeltaReader.read(base, last.tick(), delta, statuses::get))
                            .as(line)
                            .isEqualTo(last);
                    if (!columns[0].equals("patched")) {
                        assertThat(writer.write(base, last)).as(line).isEqualTo(delta);
                    }
                }
            }
        }
    }

    @Test
    void anyViewComesBackWholeFromAnyBaseAndDamageIsRefusedOrReadWithoutHarm() {
        View base = View.EMPTY;
        for (int round = 0; round < 3_000; round++) {
            View next = anyViewAfter(base);
            ByteBuffer delta = writer.write(base, next);

            assertThat(DeltaReader.read(base, next.tick(), delta)).isEqualTo(next);

            delta.put(random.nextInt(delta.limit()), (byte) random.nextInt());
            try {
                assertThat(DeltaReader.read(base, next.tick(), delta).tick()).isEqualTo(next.tick());
            } catch (MalformedFrameException refused) {
                assertThat(refused).hasMessageMatching(".*(delta|patch).*");
            }
            base = random.nextInt(20) == 0 ? View.EMPTY : next;
        }
    }

    @Test
    void aBodyThatKeepsItsSpeedCostsFourBits() {
        View base = new View(100, "", "{}", false, List.of(new Body("a/b", 100, 1_000, 0, 0, 25, 0, 0, 0, "{}")));
        Body later = new Body("a/b", 103, 1_075, 0, 0, 25, 0, 0, 0, "{}");

        assertThat(writer.bitsToUpdate(0, base.bodies().get(0), later, 3)).isEqualTo(4);
    }

    @Test
    void aBodyThatTurnsPaysNothingForTheJumpsThatItDoesNotMake() {
        Body was = new Body("a/b", 100, 1_000, 0, 0, 25, 0, 0, 0, "{}", 90);
        Body turned = new Body("a/b", 101, 1_025, 0, 0, 25, 0, 1, 0, "{}", 90);

        assertThat(writer.bitsToUpdate(0, was, turned, 1)).isEqualTo(13);
    }

    @Test
    void viewsThatShareBodiesAreWrittenAsEachWouldBeAlone() {
        View base = View.EMPTY;
        for (int round = 0; round < 300; round++) {
            View next = anyViewAfter(base);
            View later = new View(next.tick() + 4, "", "", false, next.bodies());
            int[] numbers = random.ints(next.bodies().size(), 0, 20).toArray();
            writer.startTick(random.nextInt(20));
            for (View from : List.of(base, View.EMPTY, base)) {
                for (View to : List.of(next, next, later)) {
                    assertThat(writer.write(from, to, null, numbers))
                            .isEqualTo(new DeltaWriter().write(from, to, null, new int[numbers.length]));
                }
            }
            base = next;
        }
    }

    private View anyViewAfter(View base) {
        long tick = Math.max(base.tick(), 1L << 36) + random.nextInt(1, View.MAX_BASE_AGE);
        List<Body> bodies = new ArrayList<>();
        for (Body was : base.bodies()) {
            switch (random.nextInt(5)) {
                case 0 -> bodies.add(was);
                case 1 -> bodies.add(anyBody(was.id(), tick));
                case 2, 3 ->
                    bodies.add(new Body(
                            was.id(),
                            was.tick() + tick - base.tick(),
                            anyLength(),
                            anyLength(),
                            was.zCenti(),
                            was.vxCenti(),
                            was.vyCenti(),
                            was.turn(),
                            was.life(),
                            was.viewJson(),
                            was.jumpTick()));
                default -> {}
            }
        }
        random.longs(random.nextInt(3)).forEach(id -> bodies.add(anyBody("é/" + id, tick)));
        return new View(tick, anyText(), anyText(), random.nextBoolean(), bodies);
    }

    private Body anyBody(String id, long tick) {
        return new Body(
                id,
                tick + random.nextInt(-9, 3),
                anyLength(),
                anyLength(),
                anyLength(),
                random.nextInt(-1_000, 1_000),
                random.nextInt(-3, 3),
                random.nextInt(Body.TURNS),
                random.nextLong(1L << 40),
                anyText(),
                random.nextBoolean() ? 0 : tick - random.nextInt(-1, Body.JUMP_TICKS));
    }

    private int anyLength() {
        return random.nextInt() >> random.nextInt(32);
    }

    private String anyText() {
        return List.of("", "{}", "世🎲").get(random.nextInt(3));
    }
}
