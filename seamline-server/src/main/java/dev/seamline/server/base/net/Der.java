package dev.seamline.server.base.net;

import java.io.ByteArrayOutputStream;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.util.Arrays;

/**
 * The little of DER, the binary form of keys and certificates, that the JDK keeps to itself. An element is a tag, a
 * length and its content.
 */
public final class Der {
    public static final int INTEGER = 0x02;
    public static final int OCTET_STRING = 0x04;
    public static final int GENERALIZED_TIME = 0x18;
    public static final int UTC_TIME = 0x17;

    private static final int BIT_STRING = 0x03;
    public static final int SEQUENCE = 0x30;

    /** A first byte of a length with this bit counts the bytes that hold the length. */
    private static final int LONG_FORM = 0x80;

    private Der() {}

    public static byte[] element(int tag, byte[]... parts) {
        int length = Arrays.stream(parts).mapToInt(part -> part.length).sum();
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        out.write(tag);
        int lengthBytes = (Integer.SIZE - Integer.numberOfLeadingZeros(length | 1) + Byte.SIZE - 1) / Byte.SIZE;
        if (length >= LONG_FORM) {
            out.write(LONG_FORM | lengthBytes);
        }
        out.write(ByteBuffer.allocate(Integer.BYTES).putInt(length).array(), Integer.BYTES - lengthBytes, lengthBytes);
        Arrays.stream(parts).forEach(out::writeBytes);
        return out.toByteArray();
    }

    public static byte[] sequence(byte[]... elements) {
        return element(SEQUENCE, elements);
    }

    public static byte[] bitString(byte[] bytes) {
        return element(BIT_STRING, new byte[1], bytes);
    }

    /** The content of the first of these elements that has the tag. Throws {@link IllegalArgumentException} if none. */
    public static byte[] contentOf(int tag, byte[] elements) {
        ByteBuffer in = ByteBuffer.wrap(elements);
        while (in.remaining() >= 2) {
            int found = Byte.toUnsignedInt(in.get());
            int first = Byte.toUnsignedInt(in.get());
            byte[] content =
                    take(in, first < LONG_FORM ? first : new BigInteger(1, take(in, first - LONG_FORM)).intValue());
            if (found == tag) {
                return content;
            }
        }
        throw new IllegalArgumentException("An element is missing.");
    }

    private static byte[] take(ByteBuffer in, int length) {
        if (length < 0 || length > in.remaining()) {
            throw new IllegalArgumentException("An element is cut short.");
        }
        byte[] bytes = new byte[length];
        in.get(bytes);
        return bytes;
    }
}
