package dev.seamline.server.peer;

import dev.seamline.api.EntityId;
import dev.seamline.core.cluster.PeerMessage;
import dev.seamline.core.model.Address;
import dev.seamline.core.model.ClientRoute;
import dev.seamline.core.model.ConnectionRef;
import dev.seamline.core.model.GatewayId;
import dev.seamline.core.model.NodeId;
import dev.seamline.protocol.FrameCodec;
import dev.seamline.protocol.FrameWriter;
import dev.seamline.protocol.Json;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandler;
import io.netty.handler.codec.LengthFieldBasedFrameDecoder;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The bytes of a link. Each frame is a 32-bit length, then messages back to back from the dialer (none is a heartbeat),
 * or a {@link Heartbeat} as JSON from the listener.
 *
 * <pre>
 * message = length:i32 address kind:u8 body
 * address = id:i64 gateway:i32                         a node's has gateway -1
 * body    = connection:i64 serverFrame                 TO_CLIENT
 *         | player:text epoch:i64 address connection:i64 generation:i64 clientFrame      FROM_CLIENT
 *         | ghosts                                     GHOSTS, see {@link GhostCodec}
 *         | name:text json                             any other record
 * </pre>
 *
 * <p>A reader skips the records and fields that it does not know, so builds one release apart can talk. It
 * skips a record that lacks a field too: see {@link RequiredFields}.
 */
final class LinkCodec {
    static final int FRAME_BYTES = 64 << 20;

    private static final int RECORD = 0;
    private static final int TO_CLIENT = 1;
    private static final int FROM_CLIENT = 2;
    private static final int GHOSTS = 3;
    private static final int NO_GATEWAY = -1;

    static final Map<String, Class<?>> RECORDS = recordsOf(PeerMessage.class)
            .distinct()
            .collect(Collectors.toUnmodifiableMap(Class::getSimpleName, type -> type));

    private static final Set<Class<?>> NEVER_JSON =
            Set.of(PeerMessage.ToClient.class, PeerMessage.FromClient.class, PeerMessage.Ghosts.class);

    private final FrameWriter scratch = new FrameWriter();

    private static Stream<Class<?>> recordsOf(Class<?> type) {
        return type.isRecord()
                ? Stream.of(type)
                : Arrays.stream(type.getPermittedSubclasses()).flatMap(LinkCodec::recordsOf);
    }

    /** Has Jackson study the records now, and not in the middle of the first handoff. */
    static void prepare() {
        RECORDS.values().forEach(type -> {
            Json.LENIENT.readerFor(type);
            Json.LENIENT.writerFor(type);
        });
    }

    static ChannelHandler frameDecoder() {
        return new LengthFieldBasedFrameDecoder(FRAME_BYTES, 0, Integer.BYTES, 0, Integer.BYTES);
    }

    static ByteBuf startFrame(Channel channel) {
        return channel.alloc().buffer().writeInt(0);
    }

    static void sendFrame(Channel channel, ByteBuf frame) {
        var unused =
                channel.writeAndFlush(frame.setInt(0, frame.readableBytes() - Integer.BYTES), channel.voidPromise());
    }

    /** Appends a message, or throws and appends nothing. */
    void write(ByteBuf out, Address to, PeerMessage message) {
        int start = out.writerIndex();
        try {
            writeAddress(out.writeInt(0), to);
            writeBody(out, message);
            if (out.writerIndex() > FRAME_BYTES - Integer.BYTES) {
                throw new IllegalArgumentException("It is larger than " + FRAME_BYTES + " bytes.");
            }
            out.setInt(start, out.writerIndex() - start - Integer.BYTES);
        } catch (RuntimeException e) {
            out.writerIndex(start);
            throw e;
        }
    }

    private void writeBody(ByteBuf out, PeerMessage message) {
        scratch.reset();
        if (message instanceof PeerMessage.ToClient toClient) {
            out.writeByte(TO_CLIENT)
                    .writeLong(toClient.connection())
                    .writeBytes(scratch.write(toClient.frame()).buffer());
        } else if (message instanceof PeerMessage.FromClient fromClient) {
            ClientRoute ticket = fromClient.ticket();
            writeText(out.writeByte(FROM_CLIENT), ticket.player().text());
            writeAddress(out.writeLong(ticket.epoch()), ticket.connection().gateway());
            out.writeLong(ticket.connection().number())
                    .writeLong(ticket.generation())
                    .writeBytes(scratch.write(fromClient.frame()).buffer());
        } else if (message instanceof PeerMessage.Ghosts ghosts) {
            GhostCodec.write(out.writeByte(GHOSTS), ghosts);
        } else {
            writeText(out.writeByte(RECORD), message.getClass().getSimpleName());
            out.writeBytes(Json.LENIENT.writeValueAsBytes(message));
        }
    }

    /** Reads a frame's messages. One that cannot be read is lost, as any may be, and {@code unreadable} hears why. */
    static void read(ByteBuf frame, BiConsumer<Address, PeerMessage> reader, Consumer<RuntimeException> unreadable) {
        while (frame.isReadable()) {
            int length = frame.isReadable(Integer.BYTES) ? frame.readInt() : -1;
            if (length < 0 || length > frame.readableBytes()) {
                unreadable.accept(new IllegalArgumentException("The frame ends inside a message."));
                return;
            }
            ByteBuf message = frame.readSlice(length);
            try {
                reader.accept(readAddress(message), readBody(message));
            } catch (RuntimeException e) {
                unreadable.accept(e);
            }
        }
    }

    private static PeerMessage readBody(ByteBuf in) {
        int kind = in.readUnsignedByte();
        if (kind == TO_CLIENT) {
            return new PeerMessage.ToClient(in.readLong(), known(FrameCodec.readServerFrames(in.nioBuffer())));
        }
        if (kind == FROM_CLIENT) {
            ClientRoute ticket = new ClientRoute(
                    new EntityId(readText(in)),
                    in.readLong(),
                    new ConnectionRef((GatewayId) readAddress(in), in.readLong()),
                    in.readLong());
            return new PeerMessage.FromClient(ticket, known(FrameCodec.readClientFrames(in.nioBuffer())));
        }
        if (kind == GHOSTS) {
            return GhostCodec.read(in);
        }
        Class<?> type = kind == RECORD ? RECORDS.get(readText(in)) : null;
        if (type == null || NEVER_JSON.contains(type)) {
            throw new IllegalArgumentException("This build has no such message.");
        }
        return (PeerMessage) RequiredFields.require(Json.LENIENT.readValue(ByteBufUtil.getBytes(in), type));
    }

    private static <F> F known(List<F> frames) {
        if (frames.isEmpty()) {
            throw new IllegalArgumentException("This build has no such frame.");
        }
        return frames.get(0);
    }

    private static void writeAddress(ByteBuf out, Address address) {
        if (address instanceof GatewayId gateway) {
            out.writeLong(gateway.server()).writeInt(gateway.index());
        } else {
            out.writeLong(((NodeId) address).value()).writeInt(NO_GATEWAY);
        }
    }

    private static Address readAddress(ByteBuf in) {
        long id = in.readLong();
        int gateway = in.readInt();
        return gateway == NO_GATEWAY ? new NodeId(id) : new GatewayId(id, gateway);
    }

    static void writeText(ByteBuf out, String text) {
        out.writeInt(ByteBufUtil.utf8Bytes(text)).writeCharSequence(text, StandardCharsets.UTF_8);
    }

    static String readText(ByteBuf in) {
        return in.readString(in.readInt(), StandardCharsets.UTF_8);
    }

    /** What a server tells each that has a link to it: at the start, on each change, and as its heartbeat. */
    record Heartbeat(List<NodeId> nodes, boolean takesClients) {
        static final Heartbeat ABSENT = new Heartbeat(List.of(), false);
    }
}
