package dev.seamline.server.edge.gateway;

import static dev.seamline.server.TestServers.soon;
import static org.assertj.core.api.Assertions.assertThat;

import dev.seamline.protocol.FrameWriter;
import dev.seamline.protocol.Payload;
import dev.seamline.protocol.ServerFrame;
import dev.seamline.server.Pem;
import dev.seamline.server.RawQuic;
import dev.seamline.server.base.net.EventLoops;
import io.netty.buffer.Unpooled;
import io.netty.channel.Channel;
import io.netty.handler.codec.quic.QuicChannel;
import io.netty.handler.codec.quic.QuicSslContext;
import io.netty.handler.codec.quic.QuicSslContextBuilder;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class QuicPortTest {
    /** Two of these do not fit in one packet. */
    private static final Payload LARGE = new Payload("Wave", "x".repeat(1_000));

    private static final String LAST = "last";

    @Test
    void fourDatagramsWaitForAFullPathAndFurtherOnesAreDropped(@TempDir Path folder) throws Exception {
        Pem pem = Pem.in(folder);
        QuicSslContext tls = QuicSslContextBuilder.forServer(
                        pem.key().toFile(), null, pem.certificate().toFile())
                .applicationProtocols("seamline")
                .build();
        CompletableFuture<QuicChannel> accepted = new CompletableFuture<>();
        try (EventLoops loops = new EventLoops("test", 1)) {
            Channel udp = loops.listenUdp(
                            new InetSocketAddress("127.0.0.1", 0),
                            "--port",
                            new QuicPort(tls, () -> true, channel -> accepted.complete((QuicChannel) channel)))
                    .get(0);
            try (RawQuic client = new RawQuic(pem, ((InetSocketAddress) udp.localAddress()).getPort())) {
                QuicChannel connection = accepted.join();
                soon().until(() ->
                        connection.eventLoop().submit(connection::isActive).get());

                // The thread reads no acknowledgement during one task, so the path fills.
                int taken = connection
                        .eventLoop()
                        .submit(() -> {
                            long before = packetsSent(connection);
                            IntStream.range(0, 200).forEach(number -> send(connection, "" + number));
                            return (int) (packetsSent(connection) - before);
                        })
                        .get();

                assertThat(taken).isBetween(1, 100);
                assertThat(readAll(connection, client))
                        .isEqualTo(IntStream.range(0, taken + 4)
                                .mapToObj(String::valueOf)
                                .toList());
            }
        }
    }

    private static long packetsSent(QuicChannel connection) {
        return connection.collectStats().getNow().sent();
    }

    private static void send(QuicChannel connection, String name) {
        byte[] frame =
                new FrameWriter().write(new ServerFrame.Signal(name, LARGE)).toByteArray();
        var unused = connection.writeAndFlush(Unpooled.wrappedBuffer(frame));
    }

    /** Datagrams leave in order, so once a later one has come, no earlier one waits. */
    private static List<String> readAll(QuicChannel connection, RawQuic client) {
        List<String> names = new ArrayList<>();
        soon().until(() -> {
            for (ServerFrame frame = client.inDatagrams.poll(); frame != null; frame = client.inDatagrams.poll()) {
                names.add(((ServerFrame.Signal) frame).from());
            }
            send(connection, LAST);
            return names.contains(LAST);
        });
        return names.subList(0, names.indexOf(LAST));
    }
}
