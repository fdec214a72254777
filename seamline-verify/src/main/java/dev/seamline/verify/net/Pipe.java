package dev.seamline.verify.net;

import static java.util.Objects.requireNonNull;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFutureListener;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.util.concurrent.Future;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.function.IntSupplier;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** One direction of a proxied connection. The end of the stream is delayed like any byte. */
final class Pipe extends ChannelInboundHandlerAdapter {
    /** With more than this held or unsent, it stops reading, and the sender waits as behind any slow link. */
    private static final int MAX_BYTES = 4 << 20;

    private record Held(@Nullable ByteBuf bytes, long arrivedNanos) {}

    private final Channel to;
    private final LongSupplier delayNanos;
    private final IntSupplier lastBytes;
    private final Set<Pipe> open;
    private final Deque<Held> held = new ArrayDeque<>();
    private @Nullable Future<?> timer;
    private long bytesInside;
    private @Nullable Channel from;

    Pipe(Channel to, LongSupplier delayNanos, IntSupplier lastBytes, Set<Pipe> open) {
        this.lastBytes = lastBytes;
        this.to = to;
        this.delayNanos = delayNanos;
        this.open = open;
    }

    @Override
    public void handlerAdded(ChannelHandlerContext context) {
        from = context.channel();
        open.add(this);
    }

    @Override
    public void channelRead(ChannelHandlerContext context, Object message) {
        ByteBuf bytes = (ByteBuf) message;
        held.add(new Held(bytes, System.nanoTime()));
        count(bytes.readableBytes());
    }

    @Override
    public void channelReadComplete(ChannelHandlerContext context) {
        release();
    }

    @Override
    public void channelUnregistered(ChannelHandlerContext context) {
        held.add(new Held(null, System.nanoTime()));
        release();
    }

    @Override
    public void exceptionCaught(ChannelHandlerContext context, Throwable reset) {
        var unused = context.close();
    }

    /** Passes on what is due, and sets the timer for the rest. */
    void release() {
        if (timer != null) {
            timer.cancel(false);
            timer = null;
        }
        while (!held.isEmpty()) {
            long waitNanos = held.element().arrivedNanos() + delayNanos.getAsLong() - System.nanoTime();
            if (waitNanos > 0) {
                timer = to.eventLoop().schedule(this::release, waitNanos, TimeUnit.NANOSECONDS);
                break;
            }
            ByteBuf bytes = held.element().bytes();
            if (bytes != null && held.size() == 1 && lastBytes.getAsInt() > 0) {
                pass(bytes.readRetainedSlice(Math.max(0, bytes.readableBytes() - lastBytes.getAsInt())));
                break;
            }
            pass(held.remove().bytes());
        }
        to.flush();
    }

    void cut() {
        held.stream().map(Held::bytes).filter(Objects::nonNull).forEach(ByteBuf::release);
        held.clear();
        open.remove(this);
        var unused = to.close();
    }

    private void pass(@Nullable ByteBuf bytes) {
        if (bytes == null) {
            open.remove(this);
            to.write(Unpooled.EMPTY_BUFFER).addListener(ChannelFutureListener.CLOSE);
        } else {
            int size = bytes.readableBytes();
            to.write(bytes).addListener(sent -> count(-size));
        }
    }

    private void count(int bytes) {
        bytesInside += bytes;
        requireNonNull(from).config().setAutoRead(bytesInside < MAX_BYTES);
    }
}
