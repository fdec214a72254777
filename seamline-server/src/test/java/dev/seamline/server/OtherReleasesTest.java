package dev.seamline.server;

import static dev.seamline.server.TestServers.meadow;
import static dev.seamline.server.TestServers.sqlite;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.seamline.protocol.FrameWriter;
import dev.seamline.protocol.Outcome;
import dev.seamline.protocol.ServerFrame;
import dev.seamline.server.peer.ClusterSettings;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HexFormat;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A server meets the clients of earlier and later releases. */
class OtherReleasesTest {
    @TempDir
    Path folder;

    @AutoClose
    private final TestServers rig = new TestServers();

    private RawSocket open() throws IOException {
        return rig.own(new RawSocket(rig.start(meadow(sqlite(folder))).port()));
    }

    @Test
    void protocol1IsRefusedByNameInBytesOfProtocol1() throws IOException {
        RawSocket old = open().send(RawSocket.BINARY, HexFormat.of().parseHex("0101036164610002733301"));

        byte[] close = old.nextMessage();

        assertThat(close).startsWith(0x47, 5, close.length - 3);
        assertThat(new String(close, 3, close.length - 3, UTF_8)).contains("protocol version 1", "speaks 2");
    }

    @Test
    void aServerOfProtocol1DoesNotTakeThisOneForItsNeighbour() {
        assertThat(ClusterSettings.VERSION)
                .as("it runs beside link versions up to 2")
                .isGreaterThan(2);
    }

    @Test
    void aNewerClientsFramesAndTrailingFieldsAreSkipped() throws IOException {
        byte[] unknown = {0x3F, 2, -1, -1};
        RawSocket newer = open().send(RawSocket.BINARY, unknown).hello("ada");
        newer.next(ServerFrame.Welcome.class);
        byte[] act = new FrameWriter().write(SocketTest.EARN).toByteArray();
        byte[] longerAct = Arrays.copyOf(act, act.length + 3);
        longerAct[1] += 3;

        newer.send(
                RawSocket.BINARY,
                ByteBuffer.allocate(unknown.length + longerAct.length)
                        .put(unknown)
                        .put(longerAct)
                        .array());

        assertThat(newer.next(ServerFrame.Answer.class).outcome()).isEqualTo(Outcome.APPLIED);
    }
}
