package dev.seamline.server.job.outbox;

import io.netty.handler.codec.DateFormatter;
import java.io.IOException;
import java.math.BigInteger;
import java.net.http.HttpHeaders;
import java.time.Instant;
import java.util.Optional;
import java.util.concurrent.TimeoutException;

/** A failed try, in words that are safe to log and to store, with what the receiver said about the next. */
final class TryFailedException extends IOException {
    private static final long serialVersionUID = 1;
    private static final BigInteger MAX_SECONDS = BigInteger.valueOf(Integer.MAX_VALUE);
    /** The parser throws at a longer text. */
    private static final int LONGEST_DATE = 64;

    private final int status;
    private final long retryAfterMs;

    TryFailedException(String problem) {
        super(problem);
        status = 0;
        retryAfterMs = 0;
    }

    TryFailedException(int status, HttpHeaders headers) {
        super("HTTP " + status);
        this.status = status;
        retryAfterMs = retryAfterMs(headers);
    }

    /** Of any other failure only the class is told, since its message may quote a URL, a password or a payload. */
    static TryFailedException of(Throwable failure) {
        if (failure instanceof TryFailedException known) {
            return known;
        }
        return new TryFailedException(
                failure instanceof TimeoutException
                        ? "no answer in time"
                        : failure.getClass().getName());
    }

    String problem() {
        return String.valueOf(getMessage());
    }

    /** The wait that the receiver asked for, or 0. */
    long retryAfterMs() {
        return retryAfterMs;
    }

    /** Whether the receiver wants no more requests for now, and not only this one later. */
    boolean isBusy() {
        return status == 429 || status == 503;
    }

    /** Whether the receiver wants no more requests at all. */
    boolean isGone() {
        return status == 410;
    }

    private static long retryAfterMs(HttpHeaders headers) {
        String seconds = headers.firstValue("retry-after").orElse("");
        if (seconds.matches("[0-9]{1,100}")) {
            return new BigInteger(seconds).min(MAX_SECONDS).longValue() * 1_000;
        }
        // A date is on the receiver's clock, which may be off.
        long nowMs = dateMs(headers, "date").orElse(Instant.now().toEpochMilli());
        return Math.max(0, dateMs(headers, "retry-after").orElse(nowMs) - nowMs);
    }

    private static Optional<Long> dateMs(HttpHeaders headers, String name) {
        return headers.firstValue(name)
                .filter(text -> text.length() <= LONGEST_DATE)
                .map(DateFormatter::parseHttpDate)
                .map(date -> date.toInstant().toEpochMilli());
    }
}
