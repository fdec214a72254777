package dev.seamline.core.gateway;

import static java.util.Objects.requireNonNull;

import dev.seamline.core.config.Limit;
import dev.seamline.core.config.Limits;
import dev.seamline.protocol.ClientFrame;
import dev.seamline.protocol.Payload;
import dev.seamline.protocol.WireLimits;
import java.util.List;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * The server's only buffer of a connection's inputs. It keeps each until the stored cursor has passed it, so that a
 * new owner gets everything after the prefix that it holds.
 */
final class InputBuffer {
    /** Where the buffer sends. */
    interface Owner {
        void send(ClientFrame.Inputs inputs);

        void skip(long first, long last);

        /** What was sent has not been applied, and is about to be sent again. */
        void stuck();
    }

    private final @Nullable Payload[] ring;
    private final Limits limits;
    private @Nullable Payload last;
    private long stored;
    private long applied;
    private long sent;
    private long highest;
    private long progressMs;

    InputBuffer(long storedInput, int window, Limits limits) {
        ring = new Payload[window];
        this.limits = limits;
        stored = storedInput;
        applied = storedInput;
        sent = storedInput;
        highest = storedInput;
    }

    /** Keeps what is new. What lies past the window is dropped: the client still has it. */
    void add(ClientFrame.Inputs frame, long nowMs) {
        if (applied >= highest) {
            progressMs = nowMs;
        }
        long sequence = frame.firstSequence();
        for (int i = 0; i < frame.inputs().size(); i++) {
            if (sequence > stored && sequence - stored <= ring.length && ring[slot(sequence)] == null) {
                // Inputs are kept for seconds, and most are like the one before.
                Payload input = frame.inputs().get(i);
                if (!input.equals(last)) {
                    last = input;
                }
                ring[slot(sequence)] = last;
                highest = Math.max(highest, sequence);
            }
            sequence++;
        }
    }

    /** The owner says how far it is. */
    void advance(long appliedInput, long storedInput, long nowMs) {
        if (appliedInput > applied) {
            applied = appliedInput;
            progressMs = nowMs;
        }
        sent = Math.max(sent, applied);
        while (stored < storedInput) {
            ring[slot(++stored)] = null;
        }
    }

    /** An owner starts or resumes right after this input. */
    void rewind(long appliedInput, long nowMs) {
        applied = Math.max(stored, appliedInput);
        sent = applied;
        progressMs = nowMs;
    }

    /** How many inputs it has after those that are applied. */
    long waiting() {
        return Math.max(0, highest - applied);
    }

    /** The last input that nothing but the server keeps from being applied. */
    long lastReady() {
        long ready = applied;
        while (has(ready + 1)) {
            ready++;
        }
        return ready;
    }

    /** Sends the unsent inputs, up to the first gap. */
    void forward(Owner owner) {
        while (has(sent + 1)) {
            long first = sent + 1;
            while (sent + 1 - first < WireLimits.INPUTS_PER_FRAME && has(sent + 1)) {
                sent++;
            }
            owner.send(new ClientFrame.Inputs(
                    first,
                    first == sent
                            ? List.of(at(first))
                            : LongStream.rangeClosed(first, sent)
                                    .mapToObj(this::at)
                                    .toList()));
        }
    }

    /** Sends again what the owner seems not to have got, and gives up on a gap that the client never fills. */
    void poll(Owner owner, long nowMs) {
        long stuckMs = nowMs - progressMs;
        if (applied < sent && stuckMs >= limits.get(Limit.RETRY_MS)) {
            owner.stuck();
            rewind(applied, nowMs);
        } else if (applied == sent && sent < highest && !has(sent + 1) && stuckMs >= limits.get(Limit.GAP_MS)) {
            while (!has(sent + 1)) {
                sent++;
            }
            owner.skip(applied + 1, sent);
            progressMs = nowMs;
        }
        forward(owner);
    }

    private Payload at(long sequence) {
        return requireNonNull(ring[slot(sequence)]);
    }

    private boolean has(long sequence) {
        return sequence <= highest && ring[slot(sequence)] != null;
    }

    private int slot(long sequence) {
        return (int) (sequence % ring.length);
    }
}
