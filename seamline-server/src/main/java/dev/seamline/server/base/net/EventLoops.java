package dev.seamline.server.base.net;

import dev.seamline.server.base.time.PeriodicTask;
import dev.seamline.server.base.time.Vitals;
import io.netty.bootstrap.Bootstrap;
import io.netty.bootstrap.ServerBootstrap;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelHandler;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.ChannelInitializer;
import io.netty.channel.ChannelOption;
import io.netty.channel.EventLoop;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.FixedRecvByteBufAllocator;
import io.netty.channel.IoEventLoop;
import io.netty.channel.IoEventLoopGroup;
import io.netty.channel.IoHandlerFactory;
import io.netty.channel.MultiThreadIoEventLoopGroup;
import io.netty.channel.SingleThreadIoEventLoop;
import io.netty.channel.epoll.Epoll;
import io.netty.channel.epoll.EpollChannelOption;
import io.netty.channel.epoll.EpollDatagramChannel;
import io.netty.channel.epoll.EpollIoHandler;
import io.netty.channel.epoll.EpollServerSocketChannel;
import io.netty.channel.epoll.EpollSocketChannel;
import io.netty.channel.nio.NioIoHandler;
import io.netty.channel.socket.nio.NioDatagramChannel;
import io.netty.channel.socket.nio.NioServerSocketChannel;
import io.netty.channel.socket.nio.NioSocketChannel;
import io.netty.util.NetUtil;
import io.netty.util.concurrent.DefaultThreadFactory;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Executor;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

/** Netty's threads, on epoll where there is one. */
public final class EventLoops implements AutoCloseable {
    private static final int SHUTDOWN_MS = 2_000;
    private static final int UDP_BUFFER_BYTES = 4 << 20;
    private static final int UDP_PACKET_BYTES = 2_048;

    /** One socket carries all of a thread's clients. Netty's default of 16 would leave their inputs for later turns. */
    private static final int UDP_PACKETS_PER_TURN = 1_024;

    private final EventLoopGroup group;

    private final String name;
    private final List<PeriodicTask> repeated = new CopyOnWriteArrayList<>();

    public EventLoops(String name, int threads) {
        this.name = name;
        group =
                new MultiThreadIoEventLoopGroup(
                        threads,
                        new DefaultThreadFactory(name),
                        Epoll.isAvailable() ? EpollIoHandler.newFactory() : NioIoHandler.newFactory()) {
                    @Override
                    protected IoEventLoop newChild(Executor executor, IoHandlerFactory handlers, Object... unused) {
                        return new LastingLoop(this, executor, handlers);
                    }
                };
    }

    /** Netty's loop logs what its tasks throw, and ends for good if the heap has no room for that. */
    private static final class LastingLoop extends SingleThreadIoEventLoop {
        private boolean done;

        LastingLoop(IoEventLoopGroup group, Executor executor, IoHandlerFactory handlers) {
            super(group, executor, handlers);
        }

        @Override
        protected void run() {
            Runnable untilShutdown = () -> {
                super.run();
                done = true;
            };
            while (!done) {
                Vitals.survive(untilShutdown);
            }
        }
    }

    /** After a throw Netty stops accepting until a timer rings, and a full heap has no room for that timer. */
    private static final class LastingListener extends ChannelInboundHandlerAdapter {
        @Override
        public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
            if (cause instanceof OutOfMemoryError) {
                Vitals.note(cause);
            } else {
                context.fireExceptionCaught(cause);
            }
        }
    }

    /** Repeats a task until the loops close. It runs beside them, since a loop's own timers stop at their first throw. */
    public void repeat(long pauseMs, Runnable task) {
        PeriodicTask repeating = new PeriodicTask(
                name + "-upkeep",
                pauseMs,
                () -> {
                    task.run();
                    return false;
                },
                () -> {});
        repeated.add(repeating);
        repeating.start();
    }

    public List<EventLoop> all() {
        List<EventLoop> loops = new ArrayList<>();
        group.forEach(loop -> loops.add((EventLoop) loop));
        return loops;
    }

    /**
     * Listens on an address. {@code flag} is the setting that a user changes if that fails.
     *
     * @throws UncheckedIOException if it cannot
     */
    public Channel listen(InetSocketAddress address, String flag, Consumer<Channel> accepted) {
        ChannelFuture binding = new ServerBootstrap()
                .group(group)
                .channel(Epoll.isAvailable() ? EpollServerSocketChannel.class : NioServerSocketChannel.class)
                .handler(new LastingListener())
                .childOption(ChannelOption.TCP_NODELAY, true)
                .childHandler(initializer(accepted))
                .bind(address);
        return bound(binding, NetUtil.toSocketAddressString(address), flag);
    }

    /** As {@link #listen}, for UDP. On epoll each thread gets a socket, and elsewhere one thread takes all packets. */
    public List<Channel> listenUdp(InetSocketAddress address, String flag, ChannelHandler shared) {
        Bootstrap bootstrap = new Bootstrap()
                .channel(Epoll.isAvailable() ? EpollDatagramChannel.class : NioDatagramChannel.class)
                .option(ChannelOption.SO_RCVBUF, UDP_BUFFER_BYTES)
                .option(
                        ChannelOption.RECVBUF_ALLOCATOR,
                        new FixedRecvByteBufAllocator(UDP_PACKET_BYTES).maxMessagesPerRead(UDP_PACKETS_PER_TURN))
                .handler(shared);
        if (Epoll.isAvailable()) {
            bootstrap.option(EpollChannelOption.SO_REUSEPORT, true);
        }
        return all().stream()
                .limit(Epoll.isAvailable() ? Long.MAX_VALUE : 1)
                .map(loop -> bound(
                        bootstrap.clone(loop).bind(address), NetUtil.toSocketAddressString(address) + " for UDP", flag))
                .toList();
    }

    private static Channel bound(ChannelFuture bound, String address, String flag) {
        if (!bound.awaitUninterruptibly().isSuccess()) {
            throw new UncheckedIOException(
                    "Cannot listen on " + address + " ("
                            + bound.cause().getMessage() + "), so stop what uses that port or choose another " + flag
                            + ".",
                    new IOException(bound.cause()));
        }
        return bound.channel();
    }

    /** Starts a connection to an address that is resolved already, since a look-up would block the loop. */
    public static ChannelFuture dial(EventLoop loop, InetSocketAddress address, Consumer<Channel> made) {
        return new Bootstrap()
                .group(loop)
                .channel(Epoll.isAvailable() ? EpollSocketChannel.class : NioSocketChannel.class)
                .option(ChannelOption.TCP_NODELAY, true)
                .disableResolver()
                .handler(initializer(made))
                .connect(address);
    }

    public static ChannelHandler initializer(Consumer<Channel> setUp) {
        return new ChannelInitializer<Channel>() {
            @Override
            protected void initChannel(Channel channel) {
                setUp.accept(channel);
            }
        };
    }

    /** Runs a task on a loop, unless the loop has ended. */
    public static void execute(EventLoop loop, Runnable task) {
        try {
            loop.execute(task);
        } catch (RejectedExecutionException ended) {
            // Its sockets are closed, so the task has nothing left to do.
        }
    }

    @Override
    public void close() {
        repeated.forEach(PeriodicTask::close);
        group.shutdownGracefully(0, SHUTDOWN_MS, TimeUnit.MILLISECONDS).awaitUninterruptibly(SHUTDOWN_MS);
    }
}
