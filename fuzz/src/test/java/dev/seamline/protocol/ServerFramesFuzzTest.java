package dev.seamline.protocol;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.code_intelligence.jazzer.junit.FuzzTest;
import dev.seamline.fuzz.Corpus;
import dev.seamline.fuzz.Decoding;
import java.nio.ByteBuffer;
import java.util.Comparator;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.params.provider.MethodSource;

/** What the Java client reads: a message of frames, and the delta of a snapshot. */
class ServerFramesFuzzTest {
    private static final String DELTAS = "golden-deltas.txt";

    /** A delta has room for the way that a body goes in this many ticks, and not for every longer one. */
    private static final long WRITABLE_TICKS = 1L << 18;

    private static final View CROWD = Corpus.golden(DELTAS)
            .filter(columns -> columns[0].equals("next"))
            .map(columns -> Json.STRICT.readValue(columns[2], View.class))
            .max(Comparator.comparingInt(view -> view.bodies().size()))
            .orElseThrow();

    static Stream<byte[]> seeds() {
        return Stream.of(
                        Corpus.goldenFrames("server"),
                        Corpus.golden(DELTAS).map(Corpus::bytesOf),
                        Corpus.kept("ServerFrames"))
                .flatMap(inputs -> inputs);
    }

    @MethodSource("seeds")
    @FuzzTest
    void decode(byte[] input) {
        Decoding.of(input, () -> FrameCodec.readServerFrames(ByteBuffer.wrap(input)), MalformedFrameException.class)
                .filter(frames -> !frames.isEmpty())
                .ifPresent(frames -> {
                    FrameWriter writer = new FrameWriter();
                    frames.forEach(writer::write);
                    assertEquals(frames, FrameCodec.readServerFrames(writer.buffer()));
                    assertTrue(writer.size() <= input.length);
                });
        apply(input, View.EMPTY, CROWD.tick());
        // A second time, because a view that was read is kept in another form than one that was built.
        apply(input, CROWD, CROWD.tick() + 2).ifPresent(view -> apply(input, view, view.tick() + View.MAX_BASE_AGE));
    }

    private static Optional<View> apply(byte[] delta, View base, long tick) {
        Optional<View> read = Decoding.of(
                delta, () -> DeltaReader.read(base, tick, ByteBuffer.wrap(delta)), MalformedFrameException.class);
        read.filter(view -> isWritable(view) && isWritable(base))
                .ifPresent(view ->
                        assertEquals(view, DeltaReader.read(base, tick, new DeltaWriter().write(base, view))));
        return read;
    }

    private static boolean isWritable(View view) {
        return view.bodies().stream()
                .allMatch(body -> Math.abs(body.tick() - view.tick()) < WRITABLE_TICKS
                        && (body.jumpTick() == 0 || Math.abs(body.jumpTick() - view.tick()) < WRITABLE_TICKS)
                        && body.life() == (int) body.life());
    }
}
