package dev.seamline.server.edge.gateway;

import dev.seamline.protocol.WireLimits;
import io.netty.channel.ChannelHandlerContext;
import io.netty.handler.codec.http.websocketx.WebSocketFrame;
import io.netty.handler.codec.http.websocketx.WebSocketFrameAggregator;

/** Joins the fragments of a WebSocket message. Each counts against its client's rate, since there may be no last one. */
final class FragmentAggregator extends WebSocketFrameAggregator {
    private final ClientSocket socket;

    FragmentAggregator(ClientSocket socket) {
        super(WireLimits.CLIENT_MESSAGE_BYTES);
        this.socket = socket;
    }

    @Override
    public void channelRead(ChannelHandlerContext context, Object message) throws Exception {
        if (message instanceof WebSocketFrame fragment && !fragment.isFinalFragment()) {
            socket.charge(fragment.content());
        }
        super.channelRead(context, message);
    }
}
