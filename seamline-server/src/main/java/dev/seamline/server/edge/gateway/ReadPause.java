package dev.seamline.server.edge.gateway;

import io.netty.channel.ChannelHandler;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelOutboundHandlerAdapter;

/** Keeps a paused socket unread. Netty's decoders would go on reading for as long as they hold part of a message. */
@ChannelHandler.Sharable
final class ReadPause extends ChannelOutboundHandlerAdapter {
    static final ReadPause SHARED = new ReadPause();

    private ReadPause() {}

    @Override
    public void read(ChannelHandlerContext context) {
        if (context.channel().config().isAutoRead()) {
            context.read();
        }
    }
}
