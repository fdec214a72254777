package dev.seamline.protocol;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

class GoldenFramesTest {
    @TestFactory
    Stream<DynamicTest> everyVectorHolds() throws IOException {
        return Files.readAllLines(Path.of("src/test/resources/golden-frames.txt")).stream()
                .filter(line -> !line.startsWith("#"))
                .map(line -> DynamicTest.dynamicTest(line, () -> check(line.split(" ", 4))));
    }

    private static void check(String[] columns) throws ClassNotFoundException {
        boolean fromClient = columns[0].equals("client");
        byte[] bytes = HexFormat.of().parseHex(columns[1]);
        if (columns[2].equals("malformed")) {
            assertThatThrownBy(() -> read(fromClient, bytes))
                    .isInstanceOf(MalformedFrameException.class)
                    .hasMessageContaining(columns[3]);
            return;
        }
        if (columns[2].equals("newer")) {
            assertThat(read(fromClient, bytes))
                    .isEqualTo(read(fromClient, HexFormat.of().parseHex(columns[3])));
            return;
        }
        Class<?> family = fromClient ? ClientFrame.class : ServerFrame.class;
        Object frame = Json.STRICT.readValue(columns[3], Class.forName(family.getName() + "$" + columns[2]));
        FrameWriter writer = fromClient
                ? new FrameWriter().write((ClientFrame) frame)
                : new FrameWriter().write((ServerFrame) frame);
        assertThat(writer.toByteArray()).isEqualTo(bytes);
        assertThat(read(fromClient, bytes)).isEqualTo(List.of(frame));
    }

    private static List<?> read(boolean fromClient, byte[] bytes) {
        ByteBuffer message = ByteBuffer.wrap(bytes);
        return fromClient ? FrameCodec.readClientFrames(message) : FrameCodec.readServerFrames(message);
    }
}
