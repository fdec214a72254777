package dev.seamline.verify.net;

import static java.util.Objects.requireNonNull;

import dev.seamline.client.netty.EventLoops;
import io.netty.bootstrap.Bootstrap;
import io.netty.bootstrap.ServerBootstrap;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelFutureListener;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.ChannelInitializer;
import io.netty.channel.ChannelOption;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.epoll.Epoll;
import io.netty.channel.epoll.EpollServerSocketChannel;
import io.netty.channel.socket.nio.NioServerSocketChannel;
import io.netty.util.NetUtil;
import io.netty.util.concurrent.Future;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Passes TCP connections from a loopback port to a target, and delays or cuts them when told to. */
public final class FaultProxy implements AutoCloseable {
    private final EventLoopGroup group = EventLoops.newGroup(1);
    private final Channel listener;

    // Used on the one event loop alone.
    private final Set<Pipe> pipes = new LinkedHashSet<>();
    private InetSocketAddress target;
    private long requestDelayNanos;
    private long replyDelayNanos;
    private int lastBytes;

    /** Listens on a free port. */
    public FaultProxy(InetSocketAddress target) {
        this.target = target;
        listener = new ServerBootstrap()
                .group(group)
                .channel(Epoll.isAvailable() ? EpollServerSocketChannel.class : NioServerSocketChannel.class)
                .childOption(ChannelOption.AUTO_READ, false)
                .childHandler(new ChannelInitializer<>() {
                    @Override
                    protected void initChannel(Channel caller) {
                        connect(caller);
                    }
                })
                .bind(InetAddress.getLoopbackAddress(), 0)
                .syncUninterruptibly()
                .channel();
    }

    /** Where it listens, as {@code HOST:PORT}. */
    public String address() {
        return NetUtil.toSocketAddressString((InetSocketAddress) listener.localAddress());
    }

    public int port() {
        return ((InetSocketAddress) listener.localAddress()).getPort();
    }

    /**
     * Holds bytes for this long on their way to the target, and on their way back. It applies to those that are held
     * already too, so a long delay is a partition and a zero delay heals it.
     */
    public void delay(Duration requests, Duration replies) {
        onLoop(() -> {
            requestDelayNanos = requests.toNanos();
            replyDelayNanos = replies.toNanos();
            List.copyOf(pipes).forEach(Pipe::release);
        });
    }

    /** Lets all but the last bytes of what is sent to the target through, as if the sender froze. 0 lets them go. */
    public void holdLastBytes(int bytes) {
        onLoop(() -> {
            lastBytes = bytes;
            List.copyOf(pipes).forEach(Pipe::release);
        });
    }

    /** Passes new connections to another target, as when an address is moved. Open ones stay as they are. */
    public void moveTo(InetSocketAddress other) {
        onLoop(() -> target = other);
    }

    /** Ends every connection, and loses what is held. New connections are still taken. */
    public void cut() {
        onLoop(() -> List.copyOf(pipes).forEach(Pipe::cut));
    }

    @Override
    public void close() {
        cut();
        group.shutdownGracefully(0, 0, TimeUnit.SECONDS).syncUninterruptibly();
    }

    private void connect(Channel caller) {
        ChannelFuture connecting = new Bootstrap()
                .group(group)
                .channel(caller.getClass())
                .handler(new Pipe(caller, /* toTarget= */ false))
                .connect(target);
        caller.pipeline().addLast(new Pipe(connecting.channel(), /* toTarget= */ true));
        connecting.addListener(done -> {
            if (done.isSuccess()) {
                caller.config().setAutoRead(true);
            } else {
                var unused = caller.close();
            }
        });
    }

    private void onLoop(Runnable task) {
        group.submit(task).syncUninterruptibly();
    }

    /** One direction of a proxied connection. The end of the stream is delayed like any byte. */
    private final class Pipe extends ChannelInboundHandlerAdapter {
        /** With more than this held or unsent, it stops reading, and the sender waits as behind any slow link. */
        private static final int MAX_BYTES = 4 << 20;

        private record Held(@Nullable ByteBuf bytes, long arrivedNanos) {}

        private final Channel to;
        private final boolean toTarget;
        private final Deque<Held> held = new ArrayDeque<>();
        private @Nullable Future<?> timer;
        private long bytesInside;
        private @Nullable Channel from;

        Pipe(Channel to, boolean toTarget) {
            this.to = to;
            this.toTarget = toTarget;
        }

        @Override
        public void handlerAdded(ChannelHandlerContext context) {
            from = context.channel();
            pipes.add(this);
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
                long delayNanos = toTarget ? requestDelayNanos : replyDelayNanos;
                long waitNanos = held.element().arrivedNanos() + delayNanos - System.nanoTime();
                if (waitNanos > 0) {
                    timer = to.eventLoop().schedule(this::release, waitNanos, TimeUnit.NANOSECONDS);
                    break;
                }
                ByteBuf bytes = held.element().bytes();
                if (bytes != null && held.size() == 1 && toTarget && lastBytes > 0) {
                    pass(bytes.readRetainedSlice(Math.max(0, bytes.readableBytes() - lastBytes)));
                    break;
                }
                pass(held.remove().bytes());
            }
            to.flush();
        }

        void cut() {
            held.stream().map(Held::bytes).filter(Objects::nonNull).forEach(ByteBuf::release);
            held.clear();
            pipes.remove(this);
            var unused = to.close();
        }

        private void pass(@Nullable ByteBuf bytes) {
            if (bytes == null) {
                pipes.remove(this);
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
}
