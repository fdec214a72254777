package dev.seamline.core.text;

import dev.seamline.core.model.Invariant;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ToIntFunction;

/** Cuts anew the stretches of a chunked text that edits have touched, and leaves its other chunks as they are. */
final class Chunker {
    private static final int USUAL_CHARS = 512;
    private static final int MOST_CHARS = 2 * USUAL_CHARS;
    private static final int LEAST_CHARS = USUAL_CHARS / 4;

    /** Places are far apart, so that chunks can come between them. They stay below 2^53, which any JSON reader holds. */
    private static final long END_PLACE = 1L << 53;

    private static final long WIDEST_STEP = 1L << 36;

    /** Between the pieces of one chunk, which leave the rest of its room where the text grows. */
    private static final long NARROW_STEP = 1L << 16;

    private final List<ChunkedText.Span> old;
    private final List<RopeDiff.Edit> edits;
    private final Rope text;
    private final ToIntFunction<Rope> headChars;
    private final List<ChunkedText.Span> cut;

    /** The first span and the first edit that are not dealt with, and where that span starts in either text. */
    private int nextSpan;

    private int nextEdit;
    private int oldAt;
    private int at;

    Chunker(List<ChunkedText.Span> old, List<RopeDiff.Edit> edits, Rope text, ToIntFunction<Rope> headChars) {
        this.old = old;
        this.edits = edits;
        this.text = text;
        this.headChars = headChars;
        cut = new ArrayList<>(old.size() + 1);
    }

    List<ChunkedText.Span> cut() {
        while (nextSpan < old.size()) {
            int first = nextSpan;
            int start = at;
            if (takeSpan()) {
                cutRun(first, start);
            } else {
                cut.add(old.get(first));
            }
        }
        Invariant.check(at == text.length(), "a text's chunks hold all of it");
        return cut;
    }

    /** Passes over a span, and over all that its edits reach into. Returns whether it has any. */
    private boolean takeSpan() {
        int firstEdit = nextEdit;
        passSpan();
        while (nextEdit < edits.size() && hasBegun(edits.get(nextEdit))) {
            RopeDiff.Edit edit = edits.get(nextEdit++);
            while (oldAt < edit.oldTo()) {
                passSpan();
            }
            at += edit.growth();
        }
        return nextEdit > firstEdit;
    }

    private void passSpan() {
        int chars = old.get(nextSpan++).chars;
        oldAt += chars;
        at += chars;
    }

    /** What is only inserted between two spans joins the first. */
    private boolean hasBegun(RopeDiff.Edit edit) {
        return edit.oldFrom() < oldAt || edit.oldTo() <= oldAt;
    }

    /** Replaces the spans from {@code first} on that have been passed over, which start at {@code start}. */
    private void cutRun(int first, int start) {
        int from = start;
        if (first == 0) {
            boolean stays = nextSpan == 1 && at <= ChunkedText.HEAD_CHARS;
            from = stays ? at : Math.min(at, headChars.applyAsInt(text));
            cut.add(new ChunkedText.Span(0, from));
        }
        int firstChunk = Math.max(1, first);
        while (from < at && nextSpan < old.size() && at - from < LEAST_CHARS) {
            takeSpan();
        }
        boolean placesLast = count(at - from) <= nextSpan - firstChunk;
        int taken = nextSpan;
        while (!placesLast && nextSpan < old.size() && isCrowded(first, count(at - from))) {
            takeSpan();
        }
        int count = count(at - from);

        long step = step(first, count);
        Invariant.check(step > 0, "each chunk has a place of its own");
        boolean narrow = taken == nextSpan && first > 0 && step > NARROW_STEP;
        long firstPlace = first == 0 ? step : old.get(first).place;
        boolean growsAtStart = edits.get(nextEdit - 1).from() < from + (at - from) / 2;
        long gap = narrow && growsAtStart ? (step - NARROW_STEP) * count : 0;
        // Read once, since each read of a part of a leaf may encode all of it.
        int runStart = from;
        String run = count > 1 ? text.subSequence(from, at) : "";
        for (int i = 0; i < count; i++) {
            int to = from + (at - from) / (count - i);
            to += to < at && Character.isLowSurrogate(run.charAt(to - runStart)) ? 1 : 0;
            long place = firstPlace + (i == 0 ? 0 : gap) + i * (narrow ? NARROW_STEP : step);
            cut.add(new ChunkedText.Span(placesLast ? old.get(firstChunk + i).place : place, to - from));
            from = to;
        }
    }

    private static int count(int chars) {
        return chars > MOST_CHARS ? chars / USUAL_CHARS : Math.min(1, chars);
    }

    /** A longer run must have more room for each chunk, so that spreading it out lasts long (Dietz and Sleator, 1987). */
    private boolean isCrowded(int first, int count) {
        return step(first, count) <= count;
    }

    /** How far apart so many chunks can be in the room of a run. */
    private long step(int first, int count) {
        long room = (nextSpan == old.size() ? END_PLACE : old.get(nextSpan).place) - old.get(first).place;
        return Math.min(WIDEST_STEP, room / Math.max(1, first == 0 ? count + 1 : count));
    }
}
