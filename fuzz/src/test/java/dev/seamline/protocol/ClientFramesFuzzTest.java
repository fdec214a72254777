package dev.seamline.protocol;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.code_intelligence.jazzer.junit.FuzzTest;
import dev.seamline.fuzz.Corpus;
import dev.seamline.fuzz.Decoding;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.params.provider.MethodSource;

/** What a gateway reads from a client, over WebSocket or QUIC: a message of frames. */
class ClientFramesFuzzTest {

    static Stream<byte[]> seeds() {
        return Stream.concat(Corpus.goldenFrames("client"), Corpus.kept("ClientFrames"));
    }

    @MethodSource("seeds")
    @FuzzTest
    void decode(byte[] input) {
        Optional<List<ClientFrame>> frames = read(input, ByteBuffer.wrap(input));
        frames.filter(all -> !all.isEmpty()).ifPresent(all -> {
            FrameWriter writer = new FrameWriter();
            all.forEach(writer::write);
            assertEquals(all, FrameCodec.readClientFrames(writer.buffer()));
            assertTrue(writer.size() <= input.length);
        });
        assertEquals(frames, read(input, amidOtherBytes(input)));
    }

    private static Optional<List<ClientFrame>> read(byte[] input, ByteBuffer message) {
        return Decoding.of(input, () -> FrameCodec.readClientFrames(message), MalformedFrameException.class);
    }

    /** As in a pooled buffer, whose other bytes are other clients'. */
    private static ByteBuffer amidOtherBytes(byte[] input) {
        byte[] pool = new byte[input.length + 16];
        Arrays.fill(pool, (byte) 1);
        return ByteBuffer.wrap(pool).put(8, input).slice(8, input.length);
    }
}
