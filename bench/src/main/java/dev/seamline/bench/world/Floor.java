package dev.seamline.bench.world;

import dev.seamline.bench.rig.Stroll;
import dev.seamline.protocol.FrameWriter;
import dev.seamline.protocol.Payload;
import dev.seamline.protocol.ServerFrame;
import dev.seamline.server.base.net.EventLoops;
import io.netty.buffer.ByteBuf;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.handler.codec.http.FullHttpRequest;
import io.netty.handler.codec.http.HttpObjectAggregator;
import io.netty.handler.codec.http.HttpServerCodec;
import io.netty.handler.codec.http.websocketx.BinaryWebSocketFrame;
import io.netty.handler.codec.http.websocketx.WebSocketServerHandshaker13;
import io.netty.util.ReferenceCountUtil;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** A server program with no game: on one thread it reads WebSocket messages, and sends each client one per tick. */
public final class Floor {
    static final String MESSAGE_BYTES = "bench.messageBytes";

    private static final int MAX_BYTES = 8 * 1024;

    /** What a signal takes beside its text, if that is short. */
    private static final int SIGNAL_BYTES = 5;

    private Floor() {}

    public static void main(String[] args) {
        // A real frame, so that the SDK's links can read it.
        String padding = "x".repeat(Math.max(0, Integer.getInteger(MESSAGE_BYTES) - SIGNAL_BYTES));
        byte[] message = new FrameWriter()
                .write(new ServerFrame.Signal("", new Payload("", padding)))
                .toByteArray();
        List<Channel> clients = new ArrayList<>();
        EventLoops loops = new EventLoops("floor", 1);
        Channel port = loops.listen(
                new InetSocketAddress(InetAddress.getLoopbackAddress(), 0),
                "--port",
                socket -> socket.pipeline()
                        .addLast(new HttpServerCodec(), new HttpObjectAggregator(MAX_BYTES), new Sink(clients)));
        var unused = port.eventLoop()
                .scheduleAtFixedRate(
                        () -> clients.forEach(client -> send(client, message)),
                        0,
                        Stroll.STEP_MS,
                        TimeUnit.MILLISECONDS);
        System.out.println("The floor is at ws://127.0.0.1:" + ((InetSocketAddress) port.localAddress()).getPort());
    }

    private static void send(Channel client, byte[] message) {
        if (client.isWritable()) {
            ByteBuf bytes = client.alloc().ioBuffer(message.length).writeBytes(message);
            var unused = client.writeAndFlush(new BinaryWebSocketFrame(bytes), client.voidPromise());
        }
    }

    private static final class Sink extends ChannelInboundHandlerAdapter {
        private final List<Channel> clients;

        Sink(List<Channel> clients) {
            this.clients = clients;
        }

        @Override
        public void channelRead(ChannelHandlerContext context, Object message) {
            if (message instanceof FullHttpRequest request) {
                new WebSocketServerHandshaker13("/ws", null, false, MAX_BYTES)
                        .handshake(context.channel(), request)
                        .addListener(done -> clients.add(context.channel()));
            }
            ReferenceCountUtil.release(message);
        }

        @Override
        public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
            var unused = context.close();
        }
    }
}
