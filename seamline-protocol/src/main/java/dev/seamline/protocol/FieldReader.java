package dev.seamline.protocol;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.util.Arrays;

/** Reads the fields of one message, and checks each before anything is allocated for it. */
final class FieldReader {
    private static final int REPLACEMENT_CHARACTER = 0xFFFD;

    private final byte[] bytes;
    private final int messageEnd;
    /** Of the frame that is being read, or else of the message. */
    private int end;

    private int position;

    FieldReader(ByteBuffer message) {
        if (message.hasArray()) {
            bytes = message.array();
            position = message.arrayOffset() + message.position();
        } else {
            bytes = new byte[message.remaining()];
            message.get(message.position(), bytes);
        }
        messageEnd = position + message.remaining();
        end = messageEnd;
    }

    /** Reads a frame's length. No field is read past it until {@link #leaveFrame}. */
    void enterFrame() {
        int length = count("the frame", Integer.MAX_VALUE, 1);
        end = position + length;
    }

    /** Skips what is left of the frame. */
    void leaveFrame() {
        position = end;
        end = messageEnd;
    }

    boolean hasMore() {
        return position < end;
    }

    int unsignedByte(String field) {
        if (position == end) {
            throw truncated(field);
        }
        return bytes[position++] & 0xFF;
    }

    long number(String field) {
        long value = 0;
        for (int shift = 0; shift < 56; shift += 7) {
            int next = unsignedByte(field);
            value |= (long) (next & 0x7F) << shift;
            if (next < 0x80) {
                if (next == 0 && shift > 0) {
                    throw new MalformedFrameException(field + " is not in its shortest form");
                }
                return atMost(FrameCodec.MAX_NUMBER, value, field);
            }
        }
        throw new MalformedFrameException(field + " is longer than 8 bytes");
    }

    int number(String field, int max) {
        return (int) atMost(max, number(field), field);
    }

    long positive(String field) {
        long value = number(field);
        if (value == 0) {
            throw new MalformedFrameException(field + " is 0, but starts at 1");
        }
        return value;
    }

    /** A count of items, refused at once if the rest of the message cannot hold that many. */
    int count(String field, int max, int minItemBytes) {
        int count = number(field, max);
        if (count > (end - position) / minItemBytes) {
            throw truncated(field);
        }
        return count;
    }

    /** A copy, since the message's buffer is soon used again. */
    ByteBuffer bytes(String field) {
        int length = count(field, Integer.MAX_VALUE, 1);
        position += length;
        return ByteBuffer.wrap(Arrays.copyOfRange(bytes, position - length, position));
    }

    String text(String field) {
        return text(field, Integer.MAX_VALUE);
    }

    String text(String field, int maxBytes) {
        long declared = number(field);
        if (declared > maxBytes) {
            throw new MalformedFrameException(field + " has " + declared + " bytes; the limit is " + maxBytes);
        }
        if (declared > end - position) {
            throw truncated(field);
        }
        int length = (int) declared;
        if (length == 0) {
            return "";
        }
        position += length;
        return utf8(bytes, position - length, length, field);
    }

    static String utf8(byte[] bytes, int offset, int length, String field) {
        String text = new String(bytes, offset, length, UTF_8);
        // The fast decoder marks bad bytes with U+FFFD, so only text that holds one needs the strict decoder.
        if (text.indexOf(REPLACEMENT_CHARACTER) >= 0) {
            try {
                UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes, offset, length));
            } catch (CharacterCodingException e) {
                throw new MalformedFrameException(field + " is not valid UTF-8");
            }
        }
        return text;
    }

    private static long atMost(long max, long value, String field) {
        if (value > max) {
            throw new MalformedFrameException(field + " is " + value + "; the limit is " + max);
        }
        return value;
    }

    private MalformedFrameException truncated(String field) {
        return new MalformedFrameException((end == messageEnd ? "the message" : "a frame") + " ends inside " + field);
    }
}
