package dev.seamline.server.edge.gateway;

import static org.assertj.core.api.Assertions.assertThat;

import dev.seamline.protocol.ServerFrame;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.channel.embedded.EmbeddedChannel;
import java.nio.ByteBuffer;
import org.junit.jupiter.api.Test;

/** On a real socket, the system's buffers would hide where the limit lies. */
class WebSocketWireTest {
    private static final int SNAPSHOT_BYTES = 10;

    private final ServerFrame snapshot = new ServerFrame.Snapshot(1, 1, 1, 0, 0, 0, null);

    /** The bytes that leave for a snapshot and a pong, behind some that the client has not read. */
    private int sentBehind(int unreadBytes) {
        EmbeddedChannel channel = new EmbeddedChannel();
        Wire wire = new WebSocketWire(channel, (same, made) -> null);
        var unused = channel.write(Unpooled.wrappedBuffer(new byte[unreadBytes]));
        wire.add(snapshot, ByteBuffer.allocate(SNAPSHOT_BYTES));
        wire.add(new ServerFrame.Pong(), ByteBuffer.allocate(1));
        wire.flush();
        int sent = channel.outboundMessages().stream()
                .skip(1)
                .mapToInt(message -> ((ByteBuf) message).readableBytes())
                .sum();
        channel.finishAndReleaseAll();
        return sent;
    }

    @Test
    void aMessageThatGotNoFrameIsNotSent() {
        EmbeddedChannel channel = new EmbeddedChannel();
        Wire wire = new WebSocketWire(channel, (same, made) -> null);
        wire.add(new ServerFrame.Pong(), ByteBuffer.allocate(0));
        wire.flush();

        assertThat(channel.outboundMessages()).isEmpty();
    }

    @Test
    void onlySnapshotsAreDroppedForAClientThatIsBehind() {
        assertThat(sentBehind(65 * 1024)).isPositive().isEqualTo(sentBehind(63 * 1024) - SNAPSHOT_BYTES);
    }
}
