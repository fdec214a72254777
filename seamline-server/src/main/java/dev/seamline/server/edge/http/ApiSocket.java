package dev.seamline.server.edge.http;

import static java.util.Objects.requireNonNull;

import io.netty.buffer.ByteBufUtil;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.handler.codec.DecoderResult;
import io.netty.handler.codec.http.DefaultFullHttpResponse;
import io.netty.handler.codec.http.FullHttpResponse;
import io.netty.handler.codec.http.HttpContent;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpHeaders;
import io.netty.handler.codec.http.HttpRequest;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.netty.handler.codec.http.HttpUtil;
import io.netty.handler.codec.http.HttpVersion;
import io.netty.handler.codec.http.LastHttpContent;
import io.netty.util.ReferenceCountUtil;
import java.io.ByteArrayOutputStream;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.function.LongConsumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** One socket's calls, one after the other. It steps aside at the first request that is not for the API. */
final class ApiSocket extends ChannelInboundHandlerAdapter {
    private static final int BODY_MS = 30_000;
    private static final int CALL_MS = 3_600_000;
    private static final int IDLE_MS = 120_000;

    /** Closing with unread data resets the socket, and the caller would lose the reason. */
    private static final int LINGER_MS = 5_000;

    /** The pieces of requests that may wait behind the call under way. */
    private static final int MAX_PIPELINED = 256;

    private enum State {
        IDLE,
        READING,
        ANSWERING,
        /** It was refused before its body had come, which is thrown away. Then the socket closes. */
        REFUSED
    }

    private final HttpApi api;
    private final LongConsumer keepOpenMs;
    private final Runnable identified;
    private final Predicate<HttpHeaders> isLocal;
    private final Deque<Object> waiting = new ArrayDeque<>();
    private State state = State.IDLE;
    private @Nullable Function<byte[], CompletableFuture<Answer>> call;
    private ByteArrayOutputStream body = new ByteArrayOutputStream(0);
    private HttpVersion version = HttpVersion.HTTP_1_1;
    private int maxBodyBytes;
    private boolean keepAlive;
    private boolean admitted;

    ApiSocket(HttpApi api, LongConsumer keepOpenMs, Runnable identified, Predicate<HttpHeaders> isLocal) {
        this.identified = identified;
        this.api = api;
        this.isLocal = isLocal;
        this.keepOpenMs = keepOpenMs;
    }

    @Override
    public void channelRead(ChannelHandlerContext context, Object message) {
        waiting.add(message);
        if (waiting.size() > MAX_PIPELINED) {
            var unused = context.close();
        }
        proceed(context);
    }

    private void proceed(ChannelHandlerContext context) {
        while (state != State.ANSWERING && !waiting.isEmpty()) {
            if (state == State.IDLE && !(waiting.peek() instanceof HttpRequest next && isForApi(next))) {
                List<Object> others = List.copyOf(waiting);
                waiting.clear();
                context.pipeline().remove(this);
                others.forEach(context::fireChannelRead);
                return;
            }
            Object message = waiting.remove();
            try {
                read(context, message);
            } catch (Problem problem) {
                refuse(context, problem.answer());
            } finally {
                ReferenceCountUtil.release(message);
            }
        }
    }

    private static boolean isForApi(HttpRequest request) {
        return request.uri().startsWith("/v1/")
                || isForConsole(request)
                || request.uri().equals(HttpApi.METRICS_PATH);
    }

    private void read(ChannelHandlerContext context, Object message) {
        if (state == State.REFUSED) {
            if (message instanceof LastHttpContent) {
                var unused = context.close();
            }
        } else if (message instanceof HttpRequest request) {
            begin(context, request);
        } else if (message instanceof HttpContent content) {
            requireSound(content.decoderResult());
            requireFits((long) body.size() + content.content().readableBytes());
            body.writeBytes(ByteBufUtil.getBytes(content.content()));
            if (content instanceof LastHttpContent) {
                state = State.ANSWERING;
                keepOpenMs.accept(CALL_MS);
                var unused = requireNonNull(call)
                        .apply(body.toByteArray())
                        .thenAcceptAsync(answer -> send(context, answer), context.executor());
                body = new ByteArrayOutputStream(0);
            }
        }
    }

    private void begin(ChannelHandlerContext context, HttpRequest request) {
        requireSound(request.decoderResult());
        version = request.protocolVersion();
        keepAlive = HttpUtil.isKeepAlive(request);
        String method = request.method().name();
        String authorization = request.headers().get(HttpHeaderNames.AUTHORIZATION);
        call = isForConsole(request)
                ? api.openConsole(method, request.uri(), authorization, isLocal.test(request.headers()))
                : api.open(method, request.uri(), authorization);
        maxBodyBytes = ContentCalls.takesFiles(method, request.uri()) ? ContentCalls.MAX_BODY_BYTES : Bodies.MAX_BYTES;
        requireFits(HttpUtil.getContentLength(request, 0L));
        if (!admitted) {
            admitted = true;
            identified.run();
        }
        state = State.READING;
        keepOpenMs.accept(BODY_MS);
        if (HttpUtil.is100ContinueExpected(request)) {
            var unused = context.writeAndFlush(
                    new DefaultFullHttpResponse(HttpVersion.HTTP_1_1, HttpResponseStatus.CONTINUE));
        }
    }

    private static boolean isForConsole(HttpRequest request) {
        return request.uri().startsWith(ConsoleCalls.PREFIX);
    }

    private static void requireSound(DecoderResult decoded) {
        if (decoded.isFailure()) {
            throw new Problem(RequestHeads.refusalOf(decoded.cause()));
        }
    }

    private void requireFits(long bodyBytes) {
        if (bodyBytes > maxBodyBytes) {
            throw new Problem(413, "The body is too large, so keep it to " + maxBodyBytes + " bytes.");
        }
    }

    private void refuse(ChannelHandlerContext context, Answer answer) {
        state = State.REFUSED;
        api.refused(answer);
        keepOpenMs.accept(LINGER_MS);
        FullHttpResponse response = answer.toResponse();
        HttpUtil.setKeepAlive(response, false);
        var unused = context.writeAndFlush(response);
    }

    /** The next call starts only once this answer has left, so a caller that does not read costs nothing. */
    private void send(ChannelHandlerContext context, Answer answer) {
        // On a new socket, a load balancer may find a server that is better off.
        boolean again = keepAlive && answer.status() != HttpResponseStatus.SERVICE_UNAVAILABLE.code();
        FullHttpResponse response = answer.toResponse();
        HttpUtil.setKeepAlive(response.headers(), again ? version : HttpVersion.HTTP_1_1, again);
        keepOpenMs.accept(IDLE_MS);
        context.writeAndFlush(response).addListener(sent -> {
            if (again && sent.isSuccess()) {
                state = State.IDLE;
                proceed(context);
            } else {
                var unused = context.close();
            }
        });
    }

    @Override
    public void handlerRemoved(ChannelHandlerContext context) {
        waiting.forEach(ReferenceCountUtil::release);
        waiting.clear();
    }
}
