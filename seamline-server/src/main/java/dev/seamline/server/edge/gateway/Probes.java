package dev.seamline.server.edge.gateway;

import dev.seamline.server.base.net.AnonymousSockets;
import dev.seamline.server.base.net.EventLoops;
import dev.seamline.server.edge.http.Answer;
import dev.seamline.server.edge.http.RequestHeads;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.handler.codec.http.HttpRequest;
import io.netty.handler.codec.http.QueryStringDecoder;
import java.net.InetSocketAddress;
import java.util.Set;

/** Answers the probes. On a port of their own they are answered however many clients crowd the other. */
final class Probes extends SimpleChannelInboundHandler<HttpRequest> {
    static final Set<String> PATHS = Set.of("/healthz", "/readyz");
    private static final int MAX_SOCKETS = 64;

    private final Gateways gateways;

    private Probes(Gateways gateways) {
        this.gateways = gateways;
    }

    static Channel listen(EventLoops loops, InetSocketAddress address, Gateways gateways) {
        AnonymousSockets open = new AnonymousSockets(MAX_SOCKETS, () -> {});
        return loops.listen(address, "--probe-port", channel -> {
            if (open.admit(channel)) {
                channel.pipeline().addLast(RequestHeads.newCodec(), new Probes(gateways));
            } else {
                var unused = channel.close();
            }
        });
    }

    static void answer(ChannelHandlerContext context, String path, Gateways gateways) {
        if (!PATHS.contains(path)) {
            HttpRoutes.refuse(context, 404, "This port has only /healthz and /readyz.");
        } else if (gateways.hasFailed()) {
            HttpRoutes.refuse(context, 503, "The server has failed, and is stopping.");
        } else if (path.equals("/readyz") && !gateways.isReady()) {
            HttpRoutes.refuse(context, 503, "The server is starting, draining or waiting for its store.");
        } else {
            HttpRoutes.send(context, Answer.text("text/plain", "ok"));
        }
    }

    @Override
    protected void channelRead0(ChannelHandlerContext context, HttpRequest request) {
        answer(context, new QueryStringDecoder(request.uri()).rawPath(), gateways);
    }

    @Override
    public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
        var unused = context.close();
    }
}
