package dev.seamline.protocol;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Map;
import org.jetbrains.annotations.ApiStatus;

/**
 * Gathers frames into one message, in a buffer that grows and can be used again. It is not thread-safe.
 *
 * <p>The caller keeps to the {@link WireLimits}. A number outside 0 to 2^53 - 1 is refused with an {@link
 * IllegalArgumentException}, and leaves no part of its frame behind.
 */
@ApiStatus.Internal
public final class FrameWriter {
    private static final int MAX_NUMBER_BYTES = 8;
    private static final int NO_LENGTH = 0;

    private byte[] bytes = new byte[256];
    private int position;
    /** The end of the last whole frame. */
    private int size;
    /** Where the length of the frame that is being written goes, and how many bytes are kept for it. */
    private int lengthAt;

    private int lengthBytes;

    /** Appends a frame. */
    public FrameWriter write(ClientFrame frame) {
        if (frame instanceof ClientFrame.Act act) {
            start(FrameType.ACT).number(act.sequence()).number(act.answeredBelow());
            number(act.after()).number(act.revision());
            number(act.aim().shownMs()).number(act.aim().input()).payload(act.payload());
        } else if (frame instanceof ClientFrame.Inputs inputs) {
            start(FrameType.INPUTS).number(inputs.firstSequence());
            number(inputs.inputs().size());
            inputs.inputs().forEach(this::payload);
        } else if (frame instanceof ClientFrame.Seen seen) {
            start(FrameType.SEEN).number(seen.epoch()).number(seen.tick());
        } else if (frame instanceof ClientFrame.Ack ack) {
            start(FrameType.ACK).number(ack.answeredBelow());
            number(ack.eventsSeen()).number(ack.statusVersion());
            number(ack.series()).number(ack.parts());
        } else if (frame instanceof ClientFrame.Lookup lookup) {
            start(FrameType.LOOKUP).number(lookup.sequence());
        } else {
            ClientFrame.Hello hello = (ClientFrame.Hello) frame;
            unsized(FrameType.HELLO).number(hello.version()).startLength().text(hello.token());
            number(hello.session()).text(hello.secret()).number(hello.attempt());
        }
        return finish();
    }

    /** Appends a frame. */
    public FrameWriter write(ServerFrame frame) {
        if (frame instanceof ServerFrame.Answer answer) {
            start(FrameType.ANSWER).number(answer.sequence());
            constant(answer.outcome()).text(answer.detail());
        } else if (frame instanceof ServerFrame.Status status) {
            status(status);
        } else if (frame instanceof ServerFrame.Snapshot snapshot) {
            snapshot(snapshot);
        } else if (frame instanceof ServerFrame.Event event) {
            start(FrameType.EVENT).number(event.number());
            number(event.oldest()).payload(event.payload());
        } else if (frame instanceof ServerFrame.Signal signal) {
            start(FrameType.SIGNAL).text(signal.from()).payload(signal.payload());
        } else if (frame instanceof ServerFrame.Pong pong) {
            start(FrameType.PONG);
            if (pong.contentVersion() > 0) {
                number(pong.contentVersion());
            }
        } else if (frame instanceof ServerFrame.Welcome welcome) {
            welcome(welcome);
        } else if (frame instanceof ServerFrame.InvalidInput invalid) {
            start(FrameType.INVALID_INPUT).number(invalid.sequence());
            text(invalid.type()).text(invalid.reason());
        } else if (frame instanceof ServerFrame.UnknownAnswer answer) {
            start(FrameType.ANSWER).number(answer.sequence());
            number(answer.outcome()).text(answer.detail());
        } else {
            ServerFrame.Close close = (ServerFrame.Close) frame;
            // It has no length, so that a client of any version can read why it is refused.
            unsized(FrameType.CLOSE).constant(close.code()).text(close.reason());
        }
        return finish();
    }

    /** The bytes written since the last reset. */
    public int size() {
        return size;
    }

    /** The message as a view of this writer's buffer, valid until the next write or reset. */
    public ByteBuffer buffer() {
        return ByteBuffer.wrap(bytes, 0, size);
    }

    /** A copy of the message. */
    public byte[] toByteArray() {
        return Arrays.copyOf(bytes, size);
    }

    /** Starts a new message, and keeps the buffer. */
    public void reset() {
        size = 0;
    }

    private FrameWriter start(int type) {
        return unsized(type).startLength();
    }

    private FrameWriter unsized(int type) {
        position = size;
        lengthBytes = NO_LENGTH;
        return number(type);
    }

    private FrameWriter startLength() {
        lengthAt = position;
        lengthBytes = 1;
        return number(0);
    }

    private FrameWriter finish() {
        if (lengthBytes != NO_LENGTH) {
            makeRoom(0);
            put(lengthAt, position - lengthAt - lengthBytes);
        }
        size = position;
        return this;
    }

    /**
     * Makes room for more bytes, and for the length that the frame will then have. That moves the fields that are written
     * already, so it is done before a large one is copied in.
     */
    private void makeRoom(int count) {
        reserve(count + MAX_NUMBER_BYTES);
        int fieldBytes = position - lengthAt - lengthBytes;
        while (lengthBytes != NO_LENGTH && fieldBytes + count >= 1L << (7 * lengthBytes)) {
            System.arraycopy(bytes, position - fieldBytes, bytes, position - fieldBytes + 1, fieldBytes);
            lengthBytes++;
            position++;
        }
    }

    private void welcome(ServerFrame.Welcome welcome) {
        start(FrameType.WELCOME).text(welcome.player()).number(welcome.session());
        number(welcome.storedInput()).number(welcome.eventsAcked()).number(welcome.lastEvent());
        number(welcome.tickMs()).number(welcome.actionWindow()).number(welcome.inputWindow());
    }

    private void status(ServerFrame.Status status) {
        start(FrameType.STATUS).number(status.version()).number(status.revision());
        number(status.baseVersion()).number(status.part().series());
        if (status.part().series() != 0) {
            number(status.part().index()).number(status.part().count());
        }
        patch(status.state()).number(status.balances().size());
        for (Map.Entry<String, Long> balance : status.balances().entrySet()) {
            text(balance.getKey()).number(balance.getValue());
        }
        number(status.items().size());
        status.items()
                .forEach((id, item) ->
                        text(id).text(item.type()).patch(item.data()).number(item.locked() ? 1 : 0));
    }

    private FrameWriter patch(TextPatch patch) {
        number(patch.baseLength()).number(patch.splices().size());
        for (TextPatch.Splice splice : patch.splices()) {
            number(splice.keep()).number(splice.drop()).text(splice.insert());
        }
        return this;
    }

    private void snapshot(ServerFrame.Snapshot snapshot) {
        start(FrameType.SNAPSHOT).number(snapshot.epoch()).number(snapshot.tick());
        number(snapshot.node()).number(snapshot.appliedInput()).number(snapshot.storedInput());
        ByteBuffer delta = snapshot.delta();
        number(snapshot.baseAge()).number(delta.remaining()).makeRoom(delta.remaining());
        delta.get(delta.position(), bytes, position, delta.remaining());
        position += delta.remaining();
    }

    private void payload(Payload payload) {
        text(payload.type()).text(payload.json());
    }

    @SuppressWarnings("EnumOrdinal") // The protocol defines constants by position.
    private FrameWriter constant(Enum<?> constant) {
        return number(constant.ordinal());
    }

    private FrameWriter number(long value) {
        if (value < 0 || value > FrameCodec.MAX_NUMBER) {
            throw new IllegalArgumentException("A frame holds numbers from 0 to 2^53 - 1, not " + value);
        }
        reserve(MAX_NUMBER_BYTES);
        position = put(position, value);
        return this;
    }

    /** Returns where the number ends. */
    private int put(int start, long value) {
        int at = start;
        long rest = value;
        while (rest >= 0x80) {
            bytes[at++] = (byte) (rest | 0x80);
            rest >>>= 7;
        }
        bytes[at++] = (byte) rest;
        return at;
    }

    private FrameWriter text(String text) {
        byte[] utf8 = text.getBytes(UTF_8);
        number(utf8.length).makeRoom(utf8.length);
        System.arraycopy(utf8, 0, bytes, position, utf8.length);
        position += utf8.length;
        return this;
    }

    private void reserve(int count) {
        if (count > bytes.length - position) {
            bytes = Arrays.copyOf(bytes, Math.max(bytes.length * 2, position + count));
        }
    }
}
