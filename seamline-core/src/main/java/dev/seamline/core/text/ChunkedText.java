package dev.seamline.core.text;

import static java.util.Objects.requireNonNull;

import dev.seamline.core.store.Chunk;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ToIntFunction;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A text as the store holds it: a head in the entity's row, and then {@linkplain Chunk chunks}. It is immutable, and
 * its next version shares the chunks that no edit has touched.
 */
public final class ChunkedText {
    /** A text up to this length is all head. */
    public static final int HEAD_CHARS = 512;

    public static final ChunkedText EMPTY = new ChunkedText(Leaf.NOTHING, List.of(new Span(0, 0)));

    /** The head, at place 0, or a chunk. Its text is the same wherever this very object is. */
    static final class Span {
        final long place;
        final int chars;

        Span(long place, int chars) {
            this.place = place;
            this.chars = chars;
        }
    }

    private final Rope text;
    private final List<Span> spans;
    private @Nullable String head;

    private ChunkedText(Rope text, List<Span> spans) {
        this.text = text;
        this.spans = spans;
    }

    /**
     * What the store holds. {@code decoded} is what was read from that, and has another text if it was upgraded. If it is
     * the very text of this, it is known to be the same.
     */
    public ChunkedText stored(String storedHead, List<Chunk> chunks, Rope decoded) {
        if (chunks.isEmpty()) {
            return EMPTY;
        }
        List<Span> all = new ArrayList<>(List.of(new Span(0, storedHead.length())));
        chunks.forEach(chunk ->
                all.add(new Span(chunk.place(), requireNonNull(chunk.text()).length())));
        if (decoded == text && spans.size() > 1) {
            return new ChunkedText(decoded, all);
        }
        String whole = chunks.stream().map(Chunk::text).collect(Collectors.joining("", storedHead, ""));
        return new ChunkedText(whole.equals(decoded.toString()) ? decoded : new Leaf(null, whole), all);
    }

    public int length() {
        return text.length();
    }

    /** {@code headChars} says how much of a text that is too long for a head should be in it all the same. */
    public ChunkedText next(Rope now, ToIntFunction<Rope> headChars) {
        if (now == text) {
            return this;
        } else if (now.length() <= HEAD_CHARS) {
            return new ChunkedText(now, List.of(new Span(0, now.length())));
        }
        List<RopeDiff.Edit> edits = spans.size() == 1
                ? List.of(new RopeDiff.Edit(0, text.length(), 0, now.length()))
                : RopeDiff.between(text, now);
        return new ChunkedText(now, new Chunker(spans, edits, now, headChars).cut());
    }

    public String head() {
        if (head == null) {
            head = spans.size() == 1 ? text.toString() : text.subSequence(0, spans.get(0).chars);
        }
        return head;
    }

    /** Adds the writes that turn the chunks of an earlier version into these. */
    public void addChangesSince(ChunkedText earlier, Chunk.Column column, List<Chunk> into) {
        if (earlier == this) {
            return;
        }
        List<Span> before = earlier.spans;
        int was = 1;
        String stretch = "";
        int stretchAt = 0;
        int newInARow = 0;
        for (int is = 1, at = spans.get(0).chars; is < spans.size(); is++) {
            Span span = spans.get(is);
            while (was < before.size() && before.get(was).place < span.place) {
                into.add(new Chunk(column, before.get(was++).place, null));
            }
            Span old = was < before.size() && before.get(was).place == span.place ? before.get(was++) : null;
            newInARow = old == span ? 0 : newInARow + 1;
            if (old != span) {
                // Each read of a part of a leaf may encode all of it, so a long run is read in ever longer stretches.
                if (at + span.chars > stretchAt + stretch.length()) {
                    stretchAt = at;
                    stretch = text.subSequence(at, (int) Math.min(text.length(), at + (long) newInARow * span.chars));
                }
                into.add(new Chunk(column, span.place, stretch.substring(at - stretchAt, at - stretchAt + span.chars)));
            }
            at += span.chars;
        }
        while (was < before.size()) {
            into.add(new Chunk(column, before.get(was++).place, null));
        }
    }
}
