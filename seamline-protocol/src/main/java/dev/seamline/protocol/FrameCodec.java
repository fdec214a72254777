package dev.seamline.protocol;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jetbrains.annotations.ApiStatus;
import org.jspecify.annotations.Nullable;

/**
 * Reads the frames of one message; {@link FrameWriter} writes them. The bytes are specified in docs/protocol.md.
 *
 * <p>A message is read whole or not at all, and its buffer is left as it was. The frames and the trailing fields that
 * a newer peer has added are skipped, so a message may give no frame.
 */
@ApiStatus.Internal
public final class FrameCodec {
    /** The largest number in a frame, 2^53 - 1, which a JavaScript number still holds exactly. */
    public static final long MAX_NUMBER = (1L << 53) - 1;

    private static final int MIN_PAYLOAD_BYTES = 2;
    private static final int MIN_BALANCE_BYTES = 2;
    private static final int MIN_SPLICE_BYTES = 3;

    private static final Outcome[] OUTCOMES = Outcome.values();
    private static final CloseCode[] CLOSE_CODES = CloseCode.values();

    private FrameCodec() {}

    /**
     * Reads a message from a client.
     *
     * @throws MalformedFrameException if any part is invalid, or if it is a hello of another version
     */
    public static List<ClientFrame> readClientFrames(ByteBuffer message) {
        return readAll(message, WireLimits.CLIENT_MESSAGE_BYTES, FrameCodec::clientFrame);
    }

    /**
     * Reads a message from a server.
     *
     * @throws MalformedFrameException if any part is invalid
     */
    public static List<ServerFrame> readServerFrames(ByteBuffer message) {
        return readAll(message, WireLimits.SERVER_MESSAGE_BYTES, FrameCodec::serverFrame);
    }

    private static <F> List<F> readAll(ByteBuffer message, int maxBytes, Function<FieldReader, @Nullable F> next) {
        if (!message.hasRemaining() || message.remaining() > maxBytes) {
            throw new MalformedFrameException(
                    "the message has " + message.remaining() + " bytes; it must have 1 to " + maxBytes);
        }
        FieldReader in = new FieldReader(message);
        List<F> frames = new ArrayList<>(2);
        while (in.hasMore()) {
            F frame = next.apply(in);
            if (frame != null) {
                frames.add(frame);
            }
        }
        return frames;
    }

    private static @Nullable ClientFrame clientFrame(FieldReader in) {
        int type = in.unsignedByte("the frame type");
        if (type < FrameType.FIRST_FROM_CLIENT || type > FrameType.LAST_FROM_CLIENT) {
            throw new MalformedFrameException("no client frame has type " + type);
        }
        if (type == FrameType.HELLO) {
            long version = in.number("version");
            if (version != ClientFrame.VERSION) {
                // What follows is that version's, and is not read.
                throw new MalformedFrameException("the client speaks protocol version " + version
                        + " and this server speaks " + ClientFrame.VERSION + "; use an SDK that matches the server");
            }
        }
        in.enterFrame();
        ClientFrame frame = clientFields(type, in);
        in.leaveFrame();
        return frame;
    }

    private static @Nullable ClientFrame clientFields(int type, FieldReader in) {
        return switch (type) {
            case FrameType.HELLO -> hello(in);
            case FrameType.ACT ->
                new ClientFrame.Act(
                        in.positive("sequence"),
                        in.number("answeredBelow"),
                        in.number("after"),
                        in.number("revision"),
                        new Aim(in.number("shownMs"), in.number("input")),
                        payload(in, WireLimits.ACTION_BYTES));
            case FrameType.LOOKUP -> new ClientFrame.Lookup(in.positive("sequence"));
            case FrameType.INPUTS -> inputs(in);
            case FrameType.ACK ->
                new ClientFrame.Ack(
                        in.number("answeredBelow"),
                        in.number("eventsSeen"),
                        in.number("statusVersion"),
                        in.number("series"),
                        in.number("parts", WireLimits.STATUS_PARTS));
            case FrameType.SEEN -> new ClientFrame.Seen(in.number("epoch"), in.number("tick"));
            default -> null;
        };
    }

    private static @Nullable ServerFrame serverFrame(FieldReader in) {
        int type = in.unsignedByte("the frame type");
        if (type < FrameType.FIRST_FROM_SERVER || type > FrameType.LAST_FROM_SERVER) {
            throw new MalformedFrameException("no server frame has type " + type);
        }
        if (type == FrameType.CLOSE) {
            return close(in);
        }
        in.enterFrame();
        ServerFrame frame = serverFields(type, in);
        in.leaveFrame();
        return frame;
    }

    private static @Nullable ServerFrame serverFields(int type, FieldReader in) {
        return switch (type) {
            case FrameType.WELCOME -> welcome(in);
            case FrameType.ANSWER -> answer(in);
            case FrameType.STATUS ->
                new ServerFrame.Status(
                        in.number("version"),
                        in.number("revision"),
                        in.number("baseVersion"),
                        part(in),
                        patch(in),
                        balances(in),
                        items(in));
            case FrameType.EVENT ->
                new ServerFrame.Event(
                        in.positive("number"), in.number("oldest"), payload(in, WireLimits.SERVER_MESSAGE_BYTES));
            case FrameType.SNAPSHOT -> snapshot(in);
            case FrameType.PONG -> new ServerFrame.Pong(in.hasMore() ? in.number("contentVersion") : 0);
            case FrameType.SIGNAL ->
                new ServerFrame.Signal(in.text("from"), payload(in, WireLimits.SERVER_MESSAGE_BYTES));
            case FrameType.INVALID_INPUT ->
                new ServerFrame.InvalidInput(in.positive("sequence"), in.text("type"), in.text("reason"));
            default -> null;
        };
    }

    private static ClientFrame.Hello hello(FieldReader in) {
        return new ClientFrame.Hello(
                ClientFrame.VERSION,
                in.text("token", WireLimits.TOKEN_BYTES),
                in.number("session"),
                in.text("secret", WireLimits.NAME_BYTES),
                in.number("attempt"));
    }

    private static ClientFrame.Inputs inputs(FieldReader in) {
        long firstSequence = in.positive("firstSequence");
        int count = in.count("the input count", WireLimits.INPUTS_PER_FRAME, MIN_PAYLOAD_BYTES);
        if (count == 0) {
            throw new MalformedFrameException("the input count is 0, but starts at 1");
        }
        if (firstSequence + count - 1 > MAX_NUMBER) {
            throw new MalformedFrameException("the last input's sequence is above " + MAX_NUMBER);
        }
        Payload[] inputs = new Payload[count];
        for (int i = 0; i < count; i++) {
            inputs[i] = payload(in, WireLimits.INPUT_BYTES);
        }
        return new ClientFrame.Inputs(firstSequence, List.of(inputs));
    }

    private static ServerFrame.Welcome welcome(FieldReader in) {
        return new ServerFrame.Welcome(
                in.text("player"),
                in.positive("session"),
                in.number("storedInput"),
                in.number("eventsAcked"),
                in.number("lastEvent"),
                in.number("tickMs", Integer.MAX_VALUE),
                in.number("actionWindow", Integer.MAX_VALUE),
                in.number("inputWindow", Integer.MAX_VALUE));
    }

    private static ServerFrame answer(FieldReader in) {
        long sequence = in.positive("sequence");
        long outcome = in.number("outcome");
        String detail = in.text("detail");
        return outcome < OUTCOMES.length
                ? new ServerFrame.Answer(sequence, OUTCOMES[(int) outcome], detail)
                : new ServerFrame.UnknownAnswer(sequence, outcome, detail);
    }

    /** To wait and resume ends no action and no session, so it is safe whatever a newer server's code means. */
    private static ServerFrame.Close close(FieldReader in) {
        long code = in.number("code");
        String reason = in.text("reason");
        return new ServerFrame.Close(
                code < CLOSE_CODES.length ? CLOSE_CODES[(int) code] : CloseCode.UNAVAILABLE, reason);
    }

    private static ServerFrame.Snapshot snapshot(FieldReader in) {
        return new ServerFrame.Snapshot(
                in.number("epoch"),
                in.number("tick"),
                in.number("node"),
                in.number("appliedInput"),
                in.number("storedInput"),
                in.number("baseAge", View.MAX_BASE_AGE),
                in.bytes("the delta"));
    }

    private static Map<String, Long> balances(FieldReader in) {
        int count = in.count("the balance count", Integer.MAX_VALUE, MIN_BALANCE_BYTES);
        Map<String, Long> balances = new LinkedHashMap<>();
        for (int i = 0; i < count; i++) {
            if (balances.put(in.text("asset"), in.number("amount")) != null) {
                throw new MalformedFrameException("an asset has two balances");
            }
        }
        return Collections.unmodifiableMap(balances);
    }

    private static ServerFrame.Status.Part part(FieldReader in) {
        long series = in.number("series");
        if (series == 0) {
            return ServerFrame.Status.Part.ONLY;
        }
        int index = in.number("part", WireLimits.STATUS_PARTS);
        int count = in.number("parts", WireLimits.STATUS_PARTS);
        if (index >= count) {
            throw new MalformedFrameException("a status of " + count + " parts has no part " + index);
        }
        return new ServerFrame.Status.Part(series, index, count);
    }

    private static TextPatch patch(FieldReader in) {
        int baseLength = in.number("baseLength", WireLimits.PATCHED_CHARS);
        TextPatch.Splice[] splices =
                new TextPatch.Splice[in.count("the splice count", Integer.MAX_VALUE, MIN_SPLICE_BYTES)];
        for (int i = 0; i < splices.length; i++) {
            splices[i] = new TextPatch.Splice(
                    in.number("keep", WireLimits.PATCHED_CHARS),
                    in.number("drop", WireLimits.PATCHED_CHARS),
                    in.text("insert"));
        }
        return new TextPatch(baseLength, List.of(splices));
    }

    private static Map<String, ServerFrame.Status.Item> items(FieldReader in) {
        Map<String, ServerFrame.Status.Item> items = new LinkedHashMap<>();
        for (int left = in.count("the item count", Integer.MAX_VALUE, MIN_PAYLOAD_BYTES); left > 0; left--) {
            if (items.put(
                            in.text("item"),
                            new ServerFrame.Status.Item(
                                    in.text("the item's type", WireLimits.NAME_BYTES),
                                    patch(in),
                                    in.number("locked", 1) == 1))
                    != null) {
                throw new MalformedFrameException("an item is listed twice");
            }
        }
        return Collections.unmodifiableMap(items);
    }

    private static Payload payload(FieldReader in, int maxJsonBytes) {
        return new Payload(in.text("the payload's type", WireLimits.NAME_BYTES), in.text("the payload", maxJsonBytes));
    }
}
