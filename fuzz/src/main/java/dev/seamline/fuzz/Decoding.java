package dev.seamline.fuzz;

import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;
import java.util.Optional;
import java.util.function.Supplier;

/** What holds for every decoder: it refuses in one way only, and a length that an input claims costs no memory. */
public final class Decoding {
    private static final ThreadMXBean THREADS = (ThreadMXBean) ManagementFactory.getThreadMXBean();

    /** Jazzer's own hooks take up to half a megabyte for one regular expression. */
    private static final long FREE_BYTES = 2 << 20;

    /** A few bytes of input can cost an exception with its stack trace. */
    private static final long BYTES_PER_INPUT_BYTE = 2 << 10;

    private Decoding() {}

    /** What the decoder makes of the input, or nothing if it refuses it. Any other exception is a finding. */
    public static <T> Optional<T> of(byte[] input, Supplier<T> decoder, Class<? extends RuntimeException> refusal) {
        return bounded(input, () -> {
            try {
                return Optional.of(decoder.get());
            } catch (RuntimeException e) {
                if (refusal.isInstance(e)) {
                    return Optional.empty();
                }
                throw e;
            }
        });
    }

    /** Runs a decoder that never throws. It may be run twice, since a first run also pays for loading classes. */
    public static <T> T bounded(byte[] input, Supplier<T> decoder) {
        return bounded(input, BYTES_PER_INPUT_BYTE, decoder);
    }

    /** The same, for a decoder that goes on after a mistake, and so may pay for one every few bytes. */
    public static <T> T bounded(byte[] input, long bytesPerInputByte, Supplier<T> decoder) {
        long allowedBytes = FREE_BYTES + bytesPerInputByte * input.length;
        long usedBytes = 0;
        for (int run = 0; run < 2; run++) {
            long before = THREADS.getCurrentThreadAllocatedBytes();
            T decoded = decoder.get();
            usedBytes = THREADS.getCurrentThreadAllocatedBytes() - before;
            if (usedBytes <= allowedBytes) {
                return decoded;
            }
        }
        throw new AssertionError("Decoding " + input.length + " bytes allocated " + usedBytes + ".");
    }
}
