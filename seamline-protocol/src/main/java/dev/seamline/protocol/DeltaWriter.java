package dev.seamline.protocol;

import java.nio.ByteBuffer;
import java.util.List;
import org.jetbrains.annotations.ApiStatus;
import org.jspecify.annotations.Nullable;

/** Writes a view as its difference from an earlier one. The bits are specified in docs/protocol.md. It is not thread-safe. */
@ApiStatus.Internal
public final class DeltaWriter {
    /** What each body of the base costs at least. */
    public static final int TAG_BITS = 2;

    static final int GONE = 0;
    static final int SAME = 1;
    static final int MOVED = 2;
    static final int CHANGED = 3;

    private final BitWriter out = new BitWriter();
    private final Pieces pieces = new Pieces();
    private int headBits;

    /**
     * How a view's state differs from an earlier one.
     *
     * @param statusVersion of the status that has the earlier one, or 0 if the base view has it
     */
    public record StatePatch(long statusVersion, TextPatch patch) {}

    /** Starts a tick in which views show this many bodies in all. It only saves work. */
    public void startTick(int bodies) {
        pieces.forget(bodies);
    }

    /** Writes a view that lists the bodies which it shares with the base first, and in the base's order. A state that differs goes whole. */
    public ByteBuffer write(View base, View next) {
        String text = next.state().toString();
        StatePatch state = text.equals(base.state().toString()) ? null : new StatePatch(0, TextPatch.whole(text));
        return write(base, next, state, new int[next.bodies().size()]);
    }

    /**
     * As {@link #write(View, View)}, with a small number for each body of the next view. If that is the same in each
     * view of a tick, the body is encoded once for all of them. The numbers change no bit.
     *
     * @param state null if it is that of the base
     */
    public ByteBuffer write(View base, View next, @Nullable StatePatch state, int[] numbers) {
        out.reset();
        out.bits(next.partial() ? 1 : 0, 1);
        out.newText(base.space(), next.space());
        out.bits(state == null ? 0 : 1, 1);
        if (state != null) {
            write(state);
        }
        headBits = out.sizeInBits();
        List<Body> before = base.bodies();
        List<Body> bodies = next.bodies();
        long age = next.tick() - base.tick();
        int kept = 0;
        for (int i = 0; i < before.size(); i++) {
            if (kept < bodies.size() && update(numbers[kept], before.get(i), bodies.get(kept), age)) {
                kept++;
            } else {
                out.bits(GONE, TAG_BITS);
            }
        }
        out.unsigned(bodies.size() - kept);
        for (int i = kept; i < bodies.size(); i++) {
            pieces.copy(pieces.add(numbers[i], bodies.get(i), next.tick()), out);
        }
        return out.finish();
    }

    private void write(StatePatch state) {
        out.unsigned(state.statusVersion());
        out.unsigned(state.patch().baseLength());
        out.unsigned(state.patch().splices().size());
        for (TextPatch.Splice splice : state.patch().splices()) {
            out.unsigned(splice.keep());
            out.unsigned(splice.drop());
            out.text(splice.insert());
        }
    }

    /** How much of the last view that was written went to its bodies. */
    public int bodyBits() {
        return out.sizeInBits() - headBits;
    }

    /** What it takes to bring a body of a base that is {@code age} ticks old up to date. */
    public int bitsToUpdate(int number, Body was, Body now, long age) {
        return pieces.sizeInBits(pieces.update(number, was, now, age));
    }

    public int bitsToAdd(int number, Body body, long tick) {
        return pieces.sizeInBits(pieces.add(number, body, tick));
    }

    /** Writes nothing, and returns false, if the samples are of two bodies. */
    @SuppressWarnings("ReferenceEquality") // A crowd's view leaves most samples as they are, and need not read them.
    private boolean update(int number, Body was, Body now, long age) {
        if (was == now) {
            out.bits(SAME, TAG_BITS);
            return true;
        }
        int place = pieces.update(number, was, now, age);
        if (place >= 0) {
            pieces.copy(place, out);
        }
        return place >= 0;
    }
}
