package dev.seamline.server.peer;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotNull;

import com.code_intelligence.jazzer.junit.FuzzTest;
import dev.seamline.core.cluster.PeerMessage;
import dev.seamline.core.model.Address;
import dev.seamline.fuzz.Corpus;
import dev.seamline.fuzz.Decoding;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.params.provider.MethodSource;

/** What a server reads from its peers: a frame of letters, ghosts among them. */
class LinksFuzzTest {
    /** Direct, as a socket's are, and with the bytes of earlier inputs past its end. */
    private static final ByteBuf FROM_SOCKET = Unpooled.directBuffer();

    private record Letter(Address to, PeerMessage message) {}

    static Stream<byte[]> seeds() {
        return Corpus.kept("Links");
    }

    @MethodSource("seeds")
    @FuzzTest
    void decode(byte[] input) {
        List<Letter> letters =
                Decoding.bounded(input, () -> read(FROM_SOCKET.clear().writeBytes(input)));

        // A node may pass on what it is sent.
        LinkCodec codec = new LinkCodec();
        ByteBuf again = Unpooled.buffer();
        for (Letter letter : letters) {
            assertNotNull(letter.message());
            codec.write(again, letter.to(), letter.message());
        }
        assertEquals(letters, read(again));
    }

    private static List<Letter> read(ByteBuf frame) {
        List<Letter> letters = new ArrayList<>();
        LinkCodec.read(frame, (to, message) -> letters.add(new Letter(to, message)), unreadable -> {});
        return letters;
    }
}
