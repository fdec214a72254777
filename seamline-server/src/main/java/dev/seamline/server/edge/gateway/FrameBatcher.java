package dev.seamline.server.edge.gateway;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufAllocator;
import java.nio.ByteBuffer;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Gathers frames into messages of a size. A larger frame is a message by itself. Each has room for a header before it. */
final class FrameBatcher {
    /** For messages on a stream, which a client reads only once they are whole. */
    static final int STREAM_MESSAGE_BYTES = 32 * 1024;

    private static final int FIRST_BYTES = 256;
    private static final int HEADER_BYTES = 10;

    private final ByteBufAllocator allocator;
    private final int messageBytes;
    private final Consumer<ByteBuf> sink;
    private @Nullable ByteBuf message;

    FrameBatcher(ByteBufAllocator allocator, int messageBytes, Consumer<ByteBuf> sink) {
        this.allocator = allocator;
        this.messageBytes = messageBytes;
        this.sink = sink;
    }

    boolean fits(ByteBuffer frame) {
        return frame.remaining() <= messageBytes;
    }

    void add(ByteBuffer frame) {
        if (message != null && message.readableBytes() + frame.remaining() > messageBytes) {
            flush();
        }
        if (message == null) {
            message = allocator
                    .ioBuffer(Math.max(FIRST_BYTES, HEADER_BYTES + frame.remaining()))
                    .setIndex(HEADER_BYTES, HEADER_BYTES);
        }
        message.writeBytes(frame);
    }

    /** Makes a message start earlier, and returns where. */
    static int makeRoom(ByteBuf message, int headerBytes) {
        return message.readerIndex(message.readerIndex() - headerBytes).readerIndex();
    }

    void flush() {
        ByteBuf bytes = message;
        message = null;
        if (bytes == null) {
            return;
        }
        if (bytes.isReadable()) {
            sink.accept(bytes);
        } else {
            // A full heap kept its first frame out, and a client takes an empty message for a broken protocol.
            bytes.release();
        }
    }
}
