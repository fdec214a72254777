package dev.seamline.core.text;

import static java.util.Objects.requireNonNull;

import dev.seamline.core.model.Invariant;
import dev.seamline.core.store.Chunk;
import dev.seamline.protocol.PersistentMap;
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

    public static final ChunkedText EMPTY = new ChunkedText(Leaf.NOTHING, Layout.EMPTY);

    private final Rope text;
    private final Layout layout;
    private @Nullable String head;

    private ChunkedText(Rope text, Layout layout) {
        this.text = text;
        this.layout = layout;
    }

    /**
     * What the store holds. {@code decoded} is what was read from that, and has another text if it was upgraded. If it is
     * the very text of this, it is known to be the same.
     */
    public ChunkedText stored(String storedHead, List<Chunk> chunks, Rope decoded) {
        if (chunks.isEmpty()) {
            return EMPTY;
        }
        Layout cuts = Layout.EMPTY.withHead(storedHead.length());
        for (Chunk chunk : chunks) {
            // An empty one, which only a hand at the database makes, could never be found again.
            Invariant.check(chunk.text() != null && !chunk.text().isEmpty(), "no chunk is empty");
            cuts = cuts.with(chunk.place(), requireNonNull(chunk.text()).length());
        }
        if (decoded == text && isChunked()) {
            return new ChunkedText(decoded, cuts);
        }
        String whole = chunks.stream().map(Chunk::text).collect(Collectors.joining("", storedHead, ""));
        return new ChunkedText(whole.equals(decoded.toString()) ? decoded : new Leaf(null, whole), cuts);
    }

    private boolean isChunked() {
        return !layout.chunks().isEmpty();
    }

    public int length() {
        return text.length();
    }

    /** {@code headChars} says how much of a text that is too long for a head should be in it all the same. */
    public ChunkedText next(Rope now, ToIntFunction<Rope> headChars) {
        if (now == text) {
            return this;
        } else if (now.length() <= HEAD_CHARS) {
            return new ChunkedText(now, Layout.EMPTY.withHead(now.length()));
        }
        List<RopeDiff.Edit> edits = isChunked()
                ? RopeDiff.between(text, now)
                : List.of(new RopeDiff.Edit(0, text.length(), 0, now.length()));
        ChunkedText next = new ChunkedText(now, new Chunker(layout, edits, now).cut(headChars));
        if (next.layout.headChars() == layout.headChars()
                && (edits.isEmpty() || edits.get(0).oldFrom() > layout.headChars())) {
            next.head = head;
        }
        return next;
    }

    public String head() {
        if (head == null) {
            head = isChunked() ? text.subSequence(0, layout.headChars()) : text.toString();
        }
        return head;
    }

    /** Adds the writes that turn the chunks of an earlier version into these. */
    @SuppressWarnings("ReferenceEquality") // Most versions have the very chunks of the last.
    public void addChangesSince(ChunkedText earlier, Chunk.Column column, List<Chunk> into) {
        if (layout.chunks() == earlier.layout.chunks()) {
            return;
        }
        layout.chunks().compare(earlier.layout.chunks(), new PersistentMap.Comparison<>() {
            private int at = layout.headChars();
            private String stretch = "";
            private int stretchAt;
            private int newInARow;

            @Override
            public void same(int chars) {
                at += chars;
                newInARow = 0;
            }

            @Override
            public void differ(
                    Long place,
                    PersistentMap.@Nullable Node<Long, Object> was,
                    PersistentMap.@Nullable Node<Long, Object> is) {
                into.add(new Chunk(column, place, is == null ? null : read(is.weight())));
            }

            /** Each read of a part of a leaf may encode all of it, so a long run is read in ever longer stretches. */
            private String read(int chars) {
                newInARow++;
                if (at + chars > stretchAt + stretch.length()) {
                    stretchAt = at;
                    stretch = text.subSequence(at, (int) Math.min(text.length(), at + (long) newInARow * chars));
                }
                at += chars;
                return stretch.substring(at - chars - stretchAt, at - stretchAt);
            }
        });
    }
}
