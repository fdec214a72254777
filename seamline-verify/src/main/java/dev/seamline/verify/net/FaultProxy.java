package dev.seamline.verify.net;

import dev.seamline.client.netty.EventLoops;
import io.netty.bootstrap.Bootstrap;
import io.netty.bootstrap.ServerBootstrap;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelInitializer;
import io.netty.channel.ChannelOption;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.epoll.Epoll;
import io.netty.channel.epoll.EpollServerSocketChannel;
import io.netty.channel.socket.nio.NioServerSocketChannel;
import io.netty.util.NetUtil;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.TimeUnit;

/** Passes TCP connections from a loopback port to a target, and delays or cuts them when told to. */
public final class FaultProxy implements AutoCloseable {
    private final EventLoopGroup group = EventLoops.newGroup(1);
    private final InetSocketAddress target;
    private final Channel listener;

    // Used on the one event loop alone.
    private final Set<Pipe> pipes = new LinkedHashSet<>();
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
                .handler(new Pipe(caller, () -> replyDelayNanos, () -> 0, pipes))
                .connect(target);
        caller.pipeline().addLast(new Pipe(connecting.channel(), () -> requestDelayNanos, () -> lastBytes, pipes));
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
}
