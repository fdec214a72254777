package dev.seamline.protocol;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

class DeltaTest {
    private final DeltaWriter writer = new DeltaWriter();
    private final SplittableRandom random = new SplittableRandom(1);

    /** Each line is written against the view of the line before, or against none. */
    @TestFactory
    Stream<DynamicTest> everyVectorHolds() throws IOException {
        List<DynamicTest> tests = new ArrayList<>();
        View last = View.EMPTY;
        for (String line : Files.readAllLines(Path.of("src/test/resources/golden-deltas.txt"))) {
            if (!line.startsWith("#")) {
                String[] columns = line.split(" ", 3);
                ByteBuffer delta = ByteBuffer.wrap(HexFormat.of().parseHex(columns[1]));
                View base = columns[0].equals("next") ? last : View.EMPTY;
                View view = columns[0].equals("malformed") ? null : Json.STRICT.readValue(columns[2], View.class);
                tests.add(DynamicTest.dynamicTest(line, () -> {
                    if (view == null) {
                        assertThatThrownBy(() -> DeltaReader.read(base, 1, delta))
                                .hasMessageContaining(columns[2]);
                    } else {
                        assertThat(DeltaReader.read(base, view.tick(), delta)).isEqualTo(view);
                        assertThat(writer.write(base, view)).isEqualTo(delta);
                    }
                }));
                last = view;
            }
        }
        return tests.stream();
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
