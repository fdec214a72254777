package dev.seamline.protocol;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.ByteBuffer;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import org.junit.jupiter.api.Test;

class FrameLimitsTest {
    @Test
    void eachLimitAdmitsItsSizeAndRefusesOneMore() {
        assertLimit(WireLimits.TOKEN_BYTES, n -> new ClientFrame.Hello(ClientFrame.VERSION, "x".repeat(n), 0, "s", 1));
        assertLimit(WireLimits.NAME_BYTES, n -> new ClientFrame.Hello(ClientFrame.VERSION, "t", 0, "x".repeat(n), 1));
        assertLimit(
                WireLimits.NAME_BYTES,
                n -> new ClientFrame.Act(1, 1, 0, 0, Aim.NONE, new Payload("x".repeat(n), "{}")));
        assertLimit(
                WireLimits.ACTION_BYTES,
                n -> new ClientFrame.Act(1, 1, 0, 0, Aim.NONE, new Payload("A", "x".repeat(n))));
        assertLimit(WireLimits.INPUT_BYTES, n -> new ClientFrame.Inputs(1, List.of(new Payload("A", "x".repeat(n)))));
        assertLimit(
                WireLimits.INPUTS_PER_FRAME,
                n -> new ClientFrame.Inputs(1, Collections.nCopies(n, new Payload("A", "{}"))));
    }

    @Test
    void emptyAndOversizedMessagesAreRefused() {
        FrameWriter writer = new FrameWriter();
        assertThatThrownBy(() -> FrameCodec.readClientFrames(writer.buffer())).hasMessageContaining("has 0 bytes");
        while (writer.size() < WireLimits.CLIENT_MESSAGE_BYTES) {
            writer.write(new ClientFrame.Seen(1, 1));
        }
        assertThat(FrameCodec.readClientFrames(writer.buffer())).hasSize(WireLimits.CLIENT_MESSAGE_BYTES / 4);
        writer.write(new ClientFrame.Lookup(1));
        assertThatThrownBy(() -> FrameCodec.readClientFrames(writer.buffer())).hasMessageContaining("1 to 65536");
    }

    @Test
    void anotherVersionIsNamedWhateverFollows() {
        assertThatThrownBy(() -> FrameCodec.readClientFrames(ByteBuffer.wrap(new byte[] {1, 9, -1})))
                .isInstanceOf(MalformedFrameException.class)
                .hasMessageContaining("speaks protocol version 9 and");
    }

    @Test
    void aRefusedWriteLeavesNothingBehind() {
        FrameWriter writer = new FrameWriter().write(new ClientFrame.Lookup(9));
        writer.reset();
        writer.write(new ClientFrame.Lookup(1));
        assertThatThrownBy(() -> writer.write(new ClientFrame.Ack(1, -1, 0)))
                .isInstanceOf(IllegalArgumentException.class);
        writer.write(new ClientFrame.Lookup(2));
        assertThat(writer.toByteArray()).containsExactly(3, 1, 1, 3, 1, 2);
    }

    @Test
    void aFrameIsReadBackAtEachSizeWhereItsLengthTakesAnotherByte() {
        FrameWriter writer = new FrameWriter();
        for (int boundary : new int[] {1 << 7, 1 << 14, 1 << 21}) {
            for (int size = boundary - 16; size <= boundary; size++) {
                ServerFrame status = new ServerFrame.Status(
                        1,
                        1,
                        0,
                        ServerFrame.Status.Part.ONLY,
                        TextPatch.whole("x".repeat(size)),
                        Map.of("gold", 300L),
                        Map.of());
                writer.reset();
                writer.write(new ServerFrame.Pong()).write(status).write(new ServerFrame.Pong());
                assertThat(FrameCodec.readServerFrames(writer.buffer()))
                        .containsExactly(new ServerFrame.Pong(), status, new ServerFrame.Pong());
            }
        }
    }

    private static void assertLimit(int limit, IntFunction<ClientFrame> frameOfSize) {
        ClientFrame largest = frameOfSize.apply(limit);
        assertThat(FrameCodec.readClientFrames(new FrameWriter().write(largest).buffer()))
                .containsExactly(largest);
        ByteBuffer tooLarge =
                new FrameWriter().write(frameOfSize.apply(limit + 1)).buffer();
        assertThatThrownBy(() -> FrameCodec.readClientFrames(tooLarge))
                .isInstanceOf(MalformedFrameException.class)
                .hasMessageContaining("the limit is " + limit);
    }
}
