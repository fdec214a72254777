package dev.seamline.server;

import static dev.seamline.server.TestServers.meadow;
import static dev.seamline.server.TestServers.soon;
import static dev.seamline.server.TestServers.sqlite;
import static org.assertj.core.api.Assertions.assertThat;

import dev.seamline.protocol.Aim;
import dev.seamline.protocol.ClientFrame;
import dev.seamline.protocol.FrameWriter;
import dev.seamline.protocol.Payload;
import dev.seamline.protocol.ServerFrame;
import dev.seamline.server.base.net.ServerLimit;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What counts as too much from a client, and what becomes of the rest that it sends. */
class FloodsTest {
    @TempDir
    Path folder;

    private final TestServers rig = new TestServers();

    @AfterEach
    void closeAll() {
        rig.close();
    }

    private static byte[] lookups(int count) {
        FrameWriter message = new FrameWriter();
        Collections.nCopies(count, new ClientFrame.Lookup(1)).forEach(message::write);
        return message.toByteArray();
    }

    private RawSocket play(Server server, String token) throws IOException {
        RawSocket socket = rig.own(new RawSocket(server.port())).hello(token);
        socket.next(ServerFrame.Welcome.class);
        return socket;
    }

    @Test
    void eachFrameOfAMessageCountsAndSoDoesEach256Bytes() throws IOException {
        Server server = rig.start(meadow(sqlite(folder)).flags("--frames-per-second=50"));
        Payload large = new Payload("Earn", " ".repeat(50 * 256) + "{}");

        play(server, "ada").send(RawSocket.BINARY, lookups(51));
        soon().until(() -> server.metrics.refusals().count(ServerLimit.FRAMES_PER_SECOND) == 1);
        play(server, "bob").send(new ClientFrame.Act(1, 1, 0, 0, Aim.NONE, large));
        soon().until(() -> server.metrics.refusals().count(ServerLimit.FRAMES_PER_SECOND) == 2);
    }

    @Test
    void aQuicClientPastItsRateIsNotReadAndItsDatagramsAreDropped() throws Exception {
        Pem pem = Pem.in(folder);
        Server server = rig.start(pem.secure(meadow(sqlite(folder)))
                .flags("--actions-per-second=1", "--hello-timeout-ms=600000", "--limit.logout-ms=600000"));
        RawQuic eager = rig.own(new RawQuic(pem, server.port())).hello("ada");
        eager.next(ServerFrame.Welcome.class);
        eager.send(lookups(600));
        soon().until(() -> server.metrics.refusals().count(ServerLimit.ACTIONS_PER_SECOND) == 1);

        // Either would close the connection if it were read.
        eager.datagram(new byte[] {0}).send(new byte[] {0});
        eager.inDatagrams.clear();
        soon().until(() -> eager.inDatagrams.size() >= 3 || server.counts().connections() == 0);

        assertThat(server.metrics.refusals().count(ServerLimit.BAD_MESSAGE)).isZero();
        assertThat(server.counts().connections()).isOne();
    }

    @Test
    void theProbePortKeeps64SocketsAndTheOldestGivesWayToAProbe() throws IOException {
        Server server = rig.start(meadow(sqlite(folder)).gateways(1).flags("--probe-port=0"));
        List<Socket> idle = new ArrayList<>();
        for (int i = 0; i < 64; i++) {
            idle.add(rig.own(new Socket(InetAddress.getLoopbackAddress(), server.probePort)));
            idle.get(i).setSoTimeout(60_000);
        }

        soon().ignoreExceptionsInstanceOf(IOException.class)
                .until(() -> TestServers.status(server.probePort, "/healthz") == 200);

        assertThat(idle.get(0).getInputStream().read()).isEqualTo(-1);
        idle.get(1).getOutputStream().write("GET /healthz HTTP/1.1\r\n\r\n".getBytes(StandardCharsets.UTF_8));
        assertThat(idle.get(1).getInputStream())
                .asString(StandardCharsets.UTF_8)
                .startsWith("HTTP/1.1 200");
    }
}
