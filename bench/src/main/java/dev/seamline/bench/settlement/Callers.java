package dev.seamline.bench.settlement;

import static java.util.Objects.requireNonNull;

import dev.seamline.commands.terminal.CommandFailedException;
import dev.seamline.server.base.net.EventLoops;
import io.netty.buffer.Unpooled;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.handler.codec.http.DefaultFullHttpRequest;
import io.netty.handler.codec.http.FullHttpRequest;
import io.netty.handler.codec.http.FullHttpResponse;
import io.netty.handler.codec.http.HttpClientCodec;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpMethod;
import io.netty.handler.codec.http.HttpObjectAggregator;
import io.netty.handler.codec.http.HttpVersion;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.HdrHistogram.Histogram;
import org.HdrHistogram.Recorder;
import org.jspecify.annotations.Nullable;

/** Connections that each keep one call in flight, all on one thread. */
public final class Callers {
    private static final int ANSWER_BYTES = 1 << 20;
    private static final int PATIENCE_S = 60;

    /** With no body it is a GET, and otherwise a PUT. It is sent again until {@code answered} gets a status below 500. */
    public record Call(String path, String body, Consumer<Integer> answered) {}

    public record Rate(long perSecond, double p50Ms, double p99Ms) {}

    private final InetSocketAddress server;
    private final String token;
    private final Supplier<Call> calls;
    private final Recorder latencyMicros = new Recorder(3);
    private final CountDownLatch busy;
    private final AtomicLong failed = new AtomicLong();
    private volatile boolean stopping;

    public Callers(int port, String token, int connections, Supplier<Call> calls) {
        server = new InetSocketAddress(InetAddress.getLoopbackAddress(), port);
        this.token = token;
        this.calls = calls;
        busy = new CountDownLatch(connections);
    }

    public Rate measure(int warmUpS, int seconds) throws InterruptedException {
        try (EventLoops loops = new EventLoops("bench-callers", 1)) {
            for (long i = busy.getCount(); i > 0; i--) {
                dial(loops, null);
            }
            TimeUnit.SECONDS.sleep(warmUpS);
            latencyMicros.reset();
            long startNanos = System.nanoTime();
            TimeUnit.SECONDS.sleep(seconds);
            Histogram measured = latencyMicros.getIntervalHistogram();
            double elapsedS = (System.nanoTime() - startNanos) / 1e9;
            stopping = true;
            if (!busy.await(PATIENCE_S, TimeUnit.SECONDS) || failed.get() > 0) {
                throw new CommandFailedException(
                        failed + " calls failed and " + busy.getCount() + " had no answer, so see the log above.");
            }
            return new Rate(
                    Math.round(measured.getTotalCount() / elapsedS),
                    measured.getValueAtPercentile(50) / 1000.0,
                    measured.getValueAtPercentile(99) / 1000.0);
        }
    }

    private record Pending(Call call, long sinceNanos) {}

    private void dial(EventLoops loops, @Nullable Pending again) {
        var unused = EventLoops.dial(
                loops.all().get(0),
                server,
                channel -> channel.pipeline()
                        .addLast(
                                new HttpClientCodec(),
                                new HttpObjectAggregator(ANSWER_BYTES),
                                new Caller(loops, again)));
    }

    private final class Caller extends SimpleChannelInboundHandler<FullHttpResponse> {
        private final EventLoops loops;
        private @Nullable Pending pending;

        Caller(EventLoops loops, @Nullable Pending again) {
            this.loops = loops;
            pending = again;
        }

        @Override
        public void channelActive(ChannelHandlerContext context) {
            send(context);
        }

        @Override
        protected void channelRead0(ChannelHandlerContext context, FullHttpResponse response) {
            Pending done = requireNonNull(pending);
            int status = response.status().code();
            if (status == 503) {
                dial(loops, done);
                return;
            }
            failed.addAndGet(status < 300 ? 0 : 1);
            latencyMicros.recordValue((System.nanoTime() - done.sinceNanos()) / 1_000);
            done.call().answered().accept(status);
            pending = null;
            if (stopping) {
                busy.countDown();
            } else {
                send(context);
            }
        }

        private void send(ChannelHandlerContext context) {
            pending = pending == null ? new Pending(calls.get(), System.nanoTime()) : pending;
            Call call = pending.call();
            FullHttpRequest request = new DefaultFullHttpRequest(
                    HttpVersion.HTTP_1_1,
                    call.body().isEmpty() ? HttpMethod.GET : HttpMethod.PUT,
                    call.path(),
                    Unpooled.wrappedBuffer(call.body().getBytes(StandardCharsets.UTF_8)));
            request.headers()
                    .set(HttpHeaderNames.HOST, "localhost")
                    .set(HttpHeaderNames.AUTHORIZATION, "Bearer " + token)
                    .setInt(HttpHeaderNames.CONTENT_LENGTH, request.content().readableBytes());
            var unused = context.writeAndFlush(request);
        }
    }
}
