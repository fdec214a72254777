package dev.seamline.protocol;

import java.util.List;

/**
 * What turns one text, its base, into another. Lengths count UTF-16 units, as Java, JavaScript and C# do.
 *
 * @param baseLength 0 if it needs no base
 * @param splices from left to right. What follows the last is kept
 */
public record TextPatch(int baseLength, List<Splice> splices) {
    /** Keeps so much of the base, passes over so much, and adds a text. */
    public record Splice(int keep, int drop, String insert) {}

    /** A patch that needs no base. */
    public static TextPatch whole(String text) {
        return new TextPatch(0, List.of(new Splice(0, 0, text)));
    }

    /** About what it takes in a frame, if its text is ASCII. */
    public int size() {
        int size = 0;
        for (int i = 0; i < splices.size(); i++) {
            size += Integer.BYTES + splices.get(i).insert().length();
        }
        return size;
    }

    /**
     * The patched text. It is put together only when it is read, so a patch costs the same however long its base is.
     *
     * @param base counts only if the patch needs one
     * @throws RuntimeException if the patch was not made for a text of its length, or its result is too long
     */
    public CharSequence applyTo(CharSequence base) {
        if (baseLength == 0
                && splices.size() == 1
                && splices.get(0).keep() == 0
                && splices.get(0).drop() == 0) {
            return splices.get(0).insert();
        }
        if (baseLength != 0 && baseLength != base.length()) {
            throw new MalformedFrameException(
                    "a patch is for a text of length " + baseLength + ", but its base has " + base.length());
        }
        return splices.isEmpty() && baseLength != 0 ? base : PieceTable.of(baseLength == 0 ? "" : base, splices);
    }
}
