package dev.seamline.server.edge.gateway;

import dev.seamline.protocol.WireLimits;
import dev.seamline.server.edge.http.Answer;
import dev.seamline.server.edge.http.RequestHeads;
import dev.seamline.server.edge.web.PageSource;
import io.netty.buffer.Unpooled;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelFutureListener;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.handler.codec.http.DefaultFullHttpResponse;
import io.netty.handler.codec.http.FullHttpRequest;
import io.netty.handler.codec.http.FullHttpResponse;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpHeaderValues;
import io.netty.handler.codec.http.HttpHeaders;
import io.netty.handler.codec.http.HttpMethod;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.netty.handler.codec.http.HttpVersion;
import io.netty.handler.codec.http.QueryStringDecoder;
import io.netty.handler.codec.http.websocketx.WebSocketDecoderConfig;
import io.netty.handler.codec.http.websocketx.WebSocketHandshakeException;
import io.netty.handler.codec.http.websocketx.WebSocketServerHandshaker13;
import java.net.InetSocketAddress;
import java.util.Map;
import java.util.regex.Pattern;

/** Answers a socket's one HTTP request: a probe, a page, or the upgrade to a WebSocket. */
final class HttpRoutes extends SimpleChannelInboundHandler<FullHttpRequest> {
    static final int BODY_BYTES = 8 * 1024;

    private static final int DOWNLOAD_MS = 120_000;
    private static final String VERSION = "13";
    private static final Map<String, String> UPGRADE =
            Map.of("upgrade", "websocket", "connection", "upgrade", "sec-websocket-version", VERSION);
    private static final Pattern KEY = Pattern.compile("[A-Za-z0-9+/]{22}==");
    private static final WebSocketDecoderConfig FRAMES = WebSocketDecoderConfig.newBuilder()
            .maxFramePayloadLength(WireLimits.CLIENT_MESSAGE_BYTES)
            .closeOnProtocolViolation(false)
            .build();

    private final Gateways gateways;
    private final ClientSocket socket;
    private boolean answered;

    HttpRoutes(Gateways gateways, ClientSocket socket) {
        this.gateways = gateways;
        this.socket = socket;
    }

    @Override
    protected void channelRead0(ChannelHandlerContext context, FullHttpRequest request) {
        if (answered) {
            return;
        }
        answered = true;
        if (request.decoderResult().isFailure()) {
            var unused = write(
                    context,
                    RequestHeads.refusalOf(request.decoderResult().cause()).toResponse());
            // It lingers, since a close with the rest of the request unread would lose the answer.
            socket.end();
            return;
        }
        String path = new QueryStringDecoder(request.uri()).rawPath();
        if (gateways.api.publicContent().serves(path)) {
            socket.keepOpenFor(DOWNLOAD_MS);
            var unused = gateways.api
                    .publicContent()
                    .answer(request)
                    .thenAcceptAsync(
                            response -> write(context, response).addListener(ChannelFutureListener.CLOSE),
                            context.executor());
        } else if (!path.equals("/ws") && !Probes.PATHS.contains(path)) {
            askSite(context, request, path);
        } else if (!request.method().equals(HttpMethod.GET) && !request.method().equals(HttpMethod.HEAD)) {
            send(context, Answer.problem(405, "Use GET.").withHeaders(Map.of("allow", "GET, HEAD")));
        } else if (path.equals("/ws")) {
            upgrade(context, request);
        } else {
            Probes.answer(context, path, gateways);
        }
    }

    private void askSite(ChannelHandlerContext context, FullHttpRequest request, String path) {
        HttpHeaders headers = request.headers();
        boolean local =
                RequestOrigin.isLocal((InetSocketAddress) context.channel().remoteAddress(), headers);
        boolean head = request.method().equals(HttpMethod.HEAD);
        PageSource.Page page = gateways.rules
                .site()
                .answer(new PageSource.Request(
                        head ? "GET" : request.method().name(), path, local, RequestOrigin.isFromOwnPage(headers)))
                .orElse(null);
        if (page == null) {
            refuse(context, 404, "This is a Seamline server. Clients open a WebSocket to /ws.");
            return;
        }
        FullHttpResponse response = new DefaultFullHttpResponse(
                HttpVersion.HTTP_1_1, HttpResponseStatus.valueOf(page.status()), Unpooled.wrappedBuffer(page.body()));
        page.headers().forEach(response.headers()::set);
        write(context, response).addListener(ChannelFutureListener.CLOSE);
    }

    private void upgrade(ChannelHandlerContext context, FullHttpRequest request) {
        HttpHeaders headers = request.headers();
        boolean local =
                RequestOrigin.isLocal((InetSocketAddress) context.channel().remoteAddress(), headers);
        if (!RequestOrigin.hasAllowedOrigin(headers, local, gateways.rules.origins())) {
            refuse(context, 403, "Pages of this origin may not connect. List it in --origins.");
        } else if (!VERSION.equals(headers.get(HttpHeaderNames.SEC_WEBSOCKET_VERSION))) {
            send(
                    context,
                    Answer.problem(426, "Open a WebSocket, version " + VERSION + ".")
                            .withHeaders(UPGRADE));
        } else if (!KEY.matcher(headers.get(HttpHeaderNames.SEC_WEBSOCKET_KEY, ""))
                .matches()) {
            refuse(context, 400, "Send a Sec-WebSocket-Key of 16 bytes in base64.");
        } else if (gateways.isFull()) {
            refuse(context, 503, "The server is full. Try again later.");
        } else if (!gateways.addresses.admitForwarded(context.channel(), headers)) {
            refuse(context, 429, "This address has too many connections. Close some.");
        } else {
            try {
                var unused = new WebSocketServerHandshaker13("/ws", null, FRAMES).handshake(context.channel(), request);
            } catch (WebSocketHandshakeException e) {
                refuse(context, 400, "The WebSocket handshake is incomplete.");
                return;
            }
            context.pipeline().replace(this, null, new WebSocketWire.FragmentAggregator(socket));
            socket.opened(local);
        }
    }

    static void refuse(ChannelHandlerContext context, int status, String detail) {
        send(context, Answer.problem(status, detail));
    }

    static void send(ChannelHandlerContext context, Answer answer) {
        write(context, answer.toResponse()).addListener(ChannelFutureListener.CLOSE);
    }

    private static ChannelFuture write(ChannelHandlerContext context, FullHttpResponse response) {
        response.headers()
                .add(HttpHeaderNames.CONNECTION, HttpHeaderValues.CLOSE)
                .setInt(HttpHeaderNames.CONTENT_LENGTH, response.content().readableBytes());
        return context.writeAndFlush(response);
    }
}
