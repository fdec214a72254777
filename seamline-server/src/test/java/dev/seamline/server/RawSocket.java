package dev.seamline.server;

import static org.assertj.core.api.Assertions.assertThat;

import dev.seamline.protocol.ClientFrame;
import dev.seamline.protocol.FrameCodec;
import dev.seamline.protocol.FrameWriter;
import dev.seamline.protocol.ServerFrame;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;

/** A WebSocket by hand, to send what no SDK would. */
final class RawSocket implements AutoCloseable {
    static final int TEXT = 0x81;
    static final int BINARY = 0x82;
    static final int CLOSE = 0x88;
    static final int PING = 0x89;

    private final Socket socket = new Socket();
    private final DataInputStream in;
    private final Deque<ServerFrame> frames = new ArrayDeque<>();
    final int status;

    /** Each header is given as {@code Name: value}. */
    RawSocket(int port, String... headers) throws IOException {
        socket.setReceiveBufferSize(4096);
        socket.setSoTimeout(60_000);
        socket.connect(new InetSocketAddress(InetAddress.getLoopbackAddress(), port));
        in = new DataInputStream(socket.getInputStream());
        List<String> lines = new ArrayList<>(List.of(
                "GET /ws HTTP/1.1",
                "Connection: Upgrade",
                "Upgrade: websocket",
                "Sec-WebSocket-Version: 13",
                "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA=="));
        lines.addAll(List.of(headers));
        if (lines.stream().noneMatch(line -> line.startsWith("Host:"))) {
            lines.add("Host: 127.0.0.1:" + port);
        }
        socket.getOutputStream().write((String.join("\r\n", lines) + "\r\n\r\n").getBytes(StandardCharsets.UTF_8));
        StringBuilder head = new StringBuilder();
        while (head.indexOf("\r\n\r\n") < 0) {
            head.append((char) in.readUnsignedByte());
        }
        status = Integer.parseInt(head.toString().split(" ")[1]);
    }

    RawSocket hello(String token) throws IOException {
        return send(new ClientFrame.Hello(ClientFrame.VERSION, token, 0, "secret", 1));
    }

    RawSocket send(ClientFrame frame) throws IOException {
        return send(BINARY, new FrameWriter().write(frame).toByteArray());
    }

    RawSocket send(int firstByte, byte[] payload) throws IOException {
        ByteBuffer message = ByteBuffer.allocate(payload.length + 14).put((byte) firstByte);
        if (payload.length < 126) {
            message.put((byte) (0x80 | payload.length));
        } else if (payload.length <= 0xFFFF) {
            message.put((byte) 0xFE).putShort((short) payload.length);
        } else {
            message.put((byte) 0xFF).putLong(payload.length);
        }
        message.putInt(0).put(payload);
        socket.getOutputStream().write(message.array(), 0, message.position());
        return this;
    }

    /** Reads on to the next frame of a type. */
    <F extends ServerFrame> F next(Class<F> type) throws IOException {
        while (true) {
            ServerFrame frame = frames.poll();
            if (type.isInstance(frame)) {
                return type.cast(frame);
            }
            if (frame == null) {
                frames.addAll(FrameCodec.readServerFrames(ByteBuffer.wrap(nextMessage())));
            }
        }
    }

    byte[] nextMessage() throws IOException {
        assertThat(in.readUnsignedByte()).as("the WebSocket opcode").isEqualTo(BINARY);
        return payload();
    }

    /** Reads on to the WebSocket's own close, and returns its status. */
    int closeStatus() throws IOException {
        while (true) {
            int first = in.readUnsignedByte();
            byte[] payload = payload();
            if (first == CLOSE) {
                return ByteBuffer.wrap(payload).getShort();
            }
        }
    }

    private byte[] payload() throws IOException {
        int length = in.readUnsignedByte();
        return in.readNBytes(length == 127 ? (int) in.readLong() : length == 126 ? in.readUnsignedShort() : length);
    }

    void awaitPong() throws IOException {
        assertThat(in.readUnsignedShort()).as("an empty pong").isEqualTo(0x8A00);
    }

    /** Returns once the server has closed the socket. */
    void awaitEnd() throws IOException {
        in.transferTo(new ByteArrayOutputStream());
    }

    @Override
    public void close() throws IOException {
        socket.close();
    }
}
