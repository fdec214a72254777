package dev.seamline.core.text;

import static java.util.Objects.requireNonNull;

import dev.seamline.protocol.PersistentMap;
import java.util.Comparator;

/**
 * Where a text is cut: after its head, and after each chunk.
 *
 * @param chunks by place, each with its length as its weight. A value stands for the chunk's text: where two layouts
 *     have the very same one, they have the same text
 */
record Layout(int headChars, PersistentMap<Long, Object> chunks) {
    static final Layout EMPTY = new Layout(0, PersistentMap.empty(Comparator.<Long>naturalOrder()));

    /** A chunk, and where in the text it is. */
    record Found(long place, int start, int chars) {}

    int length() {
        return headChars + chunks.weight();
    }

    Layout withHead(int chars) {
        return new Layout(chars, chunks);
    }

    /** With a new text at this place. */
    Layout with(long place, int chars) {
        return new Layout(headChars, chunks.with(place, new Object(), chars));
    }

    Layout without(long place) {
        return new Layout(headChars, chunks.without(place));
    }

    /** The chunk that holds a character, which must be past the head. */
    Found chunkAt(int index) {
        Found[] found = new Found[1];
        int offset = index - headChars;
        chunks.inRange(
                offset,
                offset + 1,
                (chunk, start) -> found[0] = new Found(chunk.getKey(), headChars + start, chunk.weight()));
        return requireNonNull(found[0]);
    }
}
