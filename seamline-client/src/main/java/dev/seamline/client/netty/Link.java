package dev.seamline.client.netty;

import dev.seamline.protocol.ClientFrame;
import dev.seamline.protocol.CloseCode;
import dev.seamline.protocol.FrameCodec;
import dev.seamline.protocol.FrameWriter;
import dev.seamline.protocol.MalformedFrameException;
import dev.seamline.protocol.ServerFrame;
import io.netty.buffer.ByteBuf;
import io.netty.channel.EventLoop;
import io.netty.util.concurrent.Future;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jetbrains.annotations.ApiStatus;
import org.jspecify.annotations.Nullable;

/** One connection, as frames. {@link #send} and {@link #close} work on any thread. */
@ApiStatus.Internal
public abstract class Link {
    /** Hears a link, on its event loop. */
    public interface Listener {
        void onOpen(Link link);

        /** A message of this size has come. Its frames follow. */
        default void onMessage(int bytes) {}

        void onFrame(Link link, ServerFrame frame);

        /** The socket has nothing more to read for now. */
        void onReadComplete();

        /** The link is broken. It may be told more than once; the first reason is the cause. */
        void onLost(Link link, String reason);
    }

    /** Past it, messages are dropped: the machine repeats whatever matters. */
    static final int UNSENT_BYTES = 256 * 1024;

    /** One buffer for each event loop, however many clients it runs. */
    private static final ThreadLocal<FrameWriter> WRITER = ThreadLocal.withInitial(FrameWriter::new);

    final Endpoint server;
    final EventLoop loop;
    final Listener listener;

    // Guarded by this.
    private @Nullable List<ClientFrame> outbox;

    private volatile boolean closed;

    Link(Endpoint server, EventLoop loop, Listener listener) {
        this.server = server;
        this.loop = loop;
        this.listener = listener;
    }

    /** Whether inputs can be lost while the link works. */
    public boolean losesInputs() {
        return false;
    }

    /** Keeps a frame for the next flush. Call it only once the link is open. */
    public synchronized void send(ClientFrame frame) {
        if (outbox == null) {
            outbox = new ArrayList<>(4);
        }
        outbox.add(frame);
    }

    /** Sends the kept frames. Call it on the event loop. */
    public void flush() {
        List<ClientFrame> frames;
        synchronized (this) {
            frames = outbox;
            outbox = null;
        }
        if (frames != null) {
            write(frames);
        }
    }

    /** Sends the kept frames and closes, without waiting for a peer that does not read. */
    public void close() {
        closed = true;
        if (!loop.isShuttingDown()) {
            loop.execute(() -> {
                flush();
                release();
            });
        }
    }

    boolean isClosed() {
        return closed;
    }

    /** An address whose name was not found fails at once. */
    abstract void connect(InetSocketAddress address);

    abstract void write(List<ClientFrame> frames);

    abstract void release();

    /** Puts frames in as few messages of a size as their order allows. Each must fit in one. */
    static void pack(List<ClientFrame> frames, int maxBytes, Consumer<ByteBuffer> sink) {
        FrameWriter writer = WRITER.get();
        writer.reset();
        for (ClientFrame frame : frames) {
            int before = writer.size();
            if (writer.write(frame).size() > maxBytes) {
                sink.accept(writer.buffer().limit(before));
                writer.reset();
                writer.write(frame);
            }
        }
        if (!frames.isEmpty()) {
            sink.accept(writer.buffer());
        }
    }

    static int sizeOf(ClientFrame frame) {
        FrameWriter writer = WRITER.get();
        writer.reset();
        return writer.write(frame).size();
    }

    void read(ByteBuf message) {
        listener.onMessage(message.readableBytes());
        List<ServerFrame> frames;
        try {
            frames = FrameCodec.readServerFrames(message.nioBuffer());
        } catch (MalformedFrameException e) {
            refuse(e.getMessage());
            return;
        }
        for (ServerFrame frame : frames) {
            listener.onFrame(this, frame);
        }
    }

    void refuse(@Nullable String why) {
        String reason = "the server's message cannot be read (" + why + "); check the address and the SDK's version";
        listener.onFrame(this, new ServerFrame.Close(CloseCode.PROTOCOL_ERROR, reason));
    }

    boolean loseIfFailed(Future<?> done) {
        if (!done.isSuccess()) {
            lose(done.cause().toString());
        }
        return !done.isSuccess();
    }

    void lose(String cause) {
        listener.onLost(this, server.uri().getHost() + ":" + server.port() + ": " + cause);
    }
}
