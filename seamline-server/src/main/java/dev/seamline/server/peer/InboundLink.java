package dev.seamline.server.peer;

import dev.seamline.protocol.Json;
import dev.seamline.server.base.bus.Sender;
import dev.seamline.server.base.net.EventLoops;
import dev.seamline.server.base.time.Throttle;
import io.netty.buffer.ByteBuf;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.handler.ssl.SslHandler;
import io.netty.handler.ssl.SslHandshakeCompletionEvent;
import java.security.cert.CertificateException;
import javax.net.ssl.SSLPeerUnverifiedException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A link that another server has dialled. Nothing of it is read before its key is known to be a member's. */
final class InboundLink extends SimpleChannelInboundHandler<ByteBuf> {
    private static final Logger LOG = LoggerFactory.getLogger(InboundLink.class);
    private static final Throttle THROTTLE = new Throttle();

    private final Links links;
    private final Channel channel;
    private final Sender sender;
    private final Runnable identified;
    private volatile @Nullable Peer peer;

    InboundLink(Links links, Channel channel, Sender sender, Runnable identified) {
        this.identified = identified;
        this.links = links;
        this.channel = channel;
        this.sender = sender;
    }

    @Override
    public void userEventTriggered(ChannelHandlerContext context, Object event)
            throws CertificateException, SSLPeerUnverifiedException {
        if (event instanceof SslHandshakeCompletionEvent handshake && handshake.isSuccess()) {
            // Checked again, because a resumed TLS session skips the trust manager.
            peer = links.memberWith(Identity.fingerprintOf(context.pipeline()
                    .get(SslHandler.class)
                    .engine()
                    .getSession()
                    .getPeerCertificates()[0]));
            if (peer == null) {
                close();
            } else {
                identified.run();
                announce();
            }
        }
    }

    @Override
    protected void channelRead0(ChannelHandlerContext context, ByteBuf frame) {
        Peer from = peer;
        if (from != null) {
            LinkCodec.read(frame, sender::deliver, cause -> {
                if (THROTTLE.allows("read")) {
                    LOG.warn(
                            "Skipped a message from {} that this build cannot read ({}).",
                            from,
                            cause.getClass().getSimpleName());
                }
            });
        }
    }

    @Override
    public void channelReadComplete(ChannelHandlerContext context) {
        sender.flush();
        context.fireChannelReadComplete();
    }

    @Override
    public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
        LOG.debug("A link from {} broke.", channel.remoteAddress(), cause);
        close();
    }

    /** Sends this server's heartbeat. Any thread may call it. */
    void announce() {
        EventLoops.execute(channel.eventLoop(), () -> {
            if (peer != null && channel.isWritable()) {
                LinkCodec.sendFrame(
                        channel,
                        LinkCodec.startFrame(channel).writeBytes(Json.LENIENT.writeValueAsBytes(links.ownHeartbeat())));
            }
        });
    }

    boolean isFrom(Peer other) {
        return peer == other;
    }

    void close() {
        var unused = channel.close();
    }
}
