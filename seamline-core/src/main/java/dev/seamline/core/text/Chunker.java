package dev.seamline.core.text;

import dev.seamline.core.model.Invariant;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ToIntFunction;
import java.util.stream.LongStream;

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

    private final Layout old;
    private final List<RopeDiff.Edit> edits;
    private final Rope text;
    private Layout cut;
    private int nextEdit;

    /** The places of the chunks that are being replaced, and where the last of them ends in either text. */
    private final List<Long> run = new ArrayList<>(2);

    private int oldAt;
    private int at;

    Chunker(Layout old, List<RopeDiff.Edit> edits, Rope text) {
        this.old = old;
        this.edits = edits;
        this.text = text;
        cut = old;
    }

    /** {@code headChars} says how much of the text should be in its head, if that must be cut anew. */
    Layout cut(ToIntFunction<Rope> headChars) {
        oldAt = old.headChars();
        at = oldAt;
        if (takeEdits()) {
            boolean stays = run.isEmpty() && at <= ChunkedText.HEAD_CHARS;
            cut = cut.withHead(stays ? at : Math.min(at, headChars.applyAsInt(text)));
            cutRun(cut.headChars(), /* afterHead= */ true);
        }
        while (nextEdit < edits.size()) {
            RopeDiff.Edit edit = edits.get(nextEdit);
            Layout.Found first = old.chunkAt(Math.min(edit.oldFrom(), edit.oldTo() - 1));
            at += first.start() - oldAt;
            oldAt = first.start();
            int from = at;
            pass(first);
            takeEdits();
            cutRun(from, /* afterHead= */ false);
        }
        Invariant.check(cut.length() == text.length(), "a text's chunks hold all of it");
        return cut;
    }

    /** Takes in the edits that begin in the run, and the chunks that they reach into. Returns whether there are any. */
    private boolean takeEdits() {
        int first = nextEdit;
        while (nextEdit < edits.size() && hasBegun(edits.get(nextEdit))) {
            RopeDiff.Edit edit = edits.get(nextEdit++);
            while (oldAt < edit.oldTo()) {
                pass(old.chunkAt(oldAt));
            }
            at += edit.growth();
        }
        return nextEdit > first;
    }

    /** What is only inserted between two chunks joins the first. */
    private boolean hasBegun(RopeDiff.Edit edit) {
        return edit.oldFrom() < oldAt || edit.oldTo() <= oldAt;
    }

    private void pass(Layout.Found chunk) {
        run.add(chunk.place());
        oldAt += chunk.chars();
        at += chunk.chars();
    }

    private void widen() {
        pass(old.chunkAt(oldAt));
        takeEdits();
    }

    private void cutRun(int start, boolean afterHead) {
        while (start < at && at - start < LEAST_CHARS && oldAt < old.length()) {
            widen();
        }
        boolean placesLast = count(start) <= run.size();
        List<Long> places = placesLast ? run.subList(0, count(start)) : newPlaces(start, afterHead);
        for (long place : run.subList(placesLast ? places.size() : 0, run.size())) {
            cut = cut.without(place);
        }
        // Read once, since each read of a part of a leaf may encode all of it.
        String stretch = places.size() > 1 ? text.subSequence(start, at) : "";
        for (int i = 0, from = start; i < places.size(); i++) {
            int to = from + (at - from) / (places.size() - i);
            to += to < at && Character.isLowSurrogate(stretch.charAt(to - start)) ? 1 : 0;
            cut = cut.with(places.get(i), to - from);
            from = to;
        }
        run.clear();
    }

    /** How many chunks the text from here to the run's end takes. */
    private int count(int start) {
        int chars = at - start;
        return chars > MOST_CHARS ? chars / USUAL_CHARS : Math.min(1, chars);
    }

    private List<Long> newPlaces(int start, boolean afterHead) {
        int narrowRun = run.size();
        // A longer run must have more room for each chunk, so that spreading it out lasts long (Dietz and Sleator,
        // 1987).
        while (oldAt < old.length() && step(start, afterHead) <= count(start)) {
            widen();
        }
        int count = count(start);
        long step = step(start, afterHead);
        Invariant.check(step > 0, "each chunk has a place of its own");
        boolean narrow = run.size() == narrowRun && !afterHead && step > NARROW_STEP;
        boolean growsAtStart = edits.get(nextEdit - 1).from() < start + (at - start) / 2;
        long first = afterHead ? step : run.get(0);
        long gap = narrow && growsAtStart ? (step - NARROW_STEP) * count : 0;
        return LongStream.range(0, count)
                .mapToObj(i -> first + (i == 0 ? 0 : gap) + i * (narrow ? NARROW_STEP : step))
                .toList();
    }

    /** How far apart the run's new chunks can be. */
    private long step(int start, boolean afterHead) {
        long end = oldAt == old.length() ? END_PLACE : old.chunkAt(oldAt).place();
        return Math.min(
                WIDEST_STEP, afterHead ? end / (count(start) + 1) : (end - run.get(0)) / Math.max(1, count(start)));
    }
}
