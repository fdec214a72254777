package dev.seamline.core.text;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A JSON text as an immutable tree. A changed text shares all other parts with the old one, so {@link RopeDiff} finds
 * the change without reading the rest.
 */
public abstract class Rope implements CharSequence {
    /** A longer text is not kept, since it would double the memory that the tree takes. */
    private static final int KEPT_CHARS = 512;

    private @Nullable String text;

    Rope(@Nullable String text) {
        this.text = text;
    }

    /** Its size in UTF-8. Unlike its length, it cannot overflow. */
    public abstract long bytes();

    /** How much of its start is short values, which are likely to change most often. */
    public int headChars() {
        return 0;
    }

    /** Appends a stretch of it, which is not empty. */
    abstract void write(StringBuilder out, int from, int to);

    /** Tells the diff what it shares with another text. Each is at this place within its whole. */
    abstract void match(Rope old, int oldAt, int at, RopeDiff diff);

    /** Appends what it has of a stretch of the whole in which it starts at {@code at}. */
    final void writeWithin(StringBuilder out, int at, int from, int to) {
        int start = Math.max(0, from - at);
        int end = Math.min(length(), to - at);
        if (start < end && text != null) {
            out.append(text, start, end);
        } else if (start < end) {
            write(out, start, end);
        }
    }

    /** As {@link #writeWithin}, for a member of an object or an array, with the mark and the label before it. */
    final void writeMember(StringBuilder out, char mark, String label, int at, int from, int to) {
        if (from <= at) {
            out.append(mark);
        }
        int start = Math.max(0, from - at - 1);
        int end = Math.min(label.length(), to - at - 1);
        if (start < end) {
            out.append(label, start, end);
        }
        writeWithin(out, at + 1 + label.length(), from, to);
    }

    @Override
    public final String subSequence(int from, int to) {
        Objects.checkFromToIndex(from, to, length());
        if (text != null) {
            return text.substring(from, to);
        }
        StringBuilder out = new StringBuilder(to - from);
        writeWithin(out, 0, from, to);
        return out.toString();
    }

    @Override
    public final char charAt(int index) {
        return subSequence(index, index + 1).charAt(0);
    }

    @Override
    public final String toString() {
        if (text != null) {
            return text;
        }
        String whole = subSequence(0, length());
        text = whole.length() <= KEPT_CHARS ? whole : null;
        return whole;
    }
}
