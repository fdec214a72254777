package dev.seamline.core.text;

/** The fields of two JSON objects as one object. A comma stands where the first would close and the second open. */
public final class Union extends Rope {
    private final Rope first;
    private final Rope second;

    private Union(Rope first, Rope second) {
        super(null);
        this.first = first;
        this.second = second;
    }

    /** Returns {@code earlier} if that is the union of these very two. */
    public static Rope of(Rope first, Rope second, Rope earlier) {
        if (second.length() <= "{}".length()) {
            return first;
        } else if (first.length() <= "{}".length()) {
            return second;
        }
        return earlier instanceof Union same && same.first == first && same.second == second
                ? earlier
                : new Union(first, second);
    }

    private int comma() {
        return first.length() - 1;
    }

    @Override
    public int length() {
        return comma() + second.length();
    }

    @Override
    public long bytes() {
        return first.bytes() - 1 + second.bytes();
    }

    @Override
    void write(StringBuilder out, int from, int to) {
        first.writeWithin(out, 0, from, Math.min(to, comma()));
        if (from <= comma() && comma() < to) {
            out.append(',');
        }
        second.writeWithin(out, comma(), Math.max(from, comma() + 1), to);
    }

    @Override
    void match(Rope other, int oldAt, int at, RopeDiff diff) {
        if (other instanceof Union old) {
            diff.compare(old.first, oldAt, first, at);
            diff.compare(old.second, oldAt + old.comma(), second, at + comma());
        }
    }
}
