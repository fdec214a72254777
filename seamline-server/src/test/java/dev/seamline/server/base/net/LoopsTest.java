package dev.seamline.server.base.net;

import static org.assertj.core.api.Assertions.assertThat;

import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.SimpleChannelInboundHandler;
import java.net.DatagramPacket;
import java.net.DatagramSocket;
import java.net.InetSocketAddress;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;

class LoopsTest {
    private static final int CLIENTS = 100;

    @Test
    void oneTurnReadsAPacketOfEachOfManyClients() throws Exception {
        FirstTurn turn = new FirstTurn();
        try (EventLoops loops = new EventLoops("test", 1);
                DatagramSocket clients = new DatagramSocket(new InetSocketAddress("127.0.0.1", 0))) {
            Channel udp = loops.listenUdp(new InetSocketAddress("127.0.0.1", 0), "--port", turn)
                    .get(0);

            // The thread reads nothing during a task, so all of them wait for it.
            udp.eventLoop()
                    .submit(() -> {
                        for (int i = 0; i < CLIENTS; i++) {
                            clients.send(new DatagramPacket(new byte[1], 1, udp.localAddress()));
                        }
                        return null;
                    })
                    .get();

            // Over half, since the kernel may deliver the last ones late.
            assertThat(turn.packets.get(30, TimeUnit.SECONDS)).isGreaterThan(CLIENTS / 2);
        }
    }

    private static final class FirstTurn extends SimpleChannelInboundHandler<Object> {
        final CompletableFuture<Integer> packets = new CompletableFuture<>();
        private int read;

        @Override
        protected void channelRead0(ChannelHandlerContext context, Object packet) {
            read++;
        }

        @Override
        public void channelReadComplete(ChannelHandlerContext context) {
            if (read > 0) {
                packets.complete(read);
            }
        }
    }
}
