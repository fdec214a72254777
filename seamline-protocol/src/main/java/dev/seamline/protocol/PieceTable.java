package dev.seamline.protocol;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** An immutable text that is made of stretches of other texts. */
final class PieceTable implements CharSequence {
    /** Past this many, copying the text once costs less than passing over the pieces for each later patch. */
    private static final int MOST_PIECES = 64;

    private record Piece(String source, int from, int to) {
        int length() {
            return to - from;
        }

        @SuppressWarnings("ReferenceEquality") // The point is not to read them.
        boolean hasSourceOf(Piece other) {
            return source == other.source;
        }
    }

    private final List<Piece> pieces = new ArrayList<>();

    /** Where each piece ends in this text. */
    private int[] ends = new int[8];

    private int length;

    /** For {@link JsonFields}, which finds them when it is first asked. */
    volatile @Nullable Map<String, JsonFields.Span> fields;

    /** Two threads may each make it, and get equal texts. */
    private @Nullable String joined;

    private PieceTable() {}

    static PieceTable of(CharSequence text) {
        if (text instanceof PieceTable table) {
            return table;
        }
        PieceTable table = new PieceTable();
        table.joined = text.toString();
        table.add(new Piece(table.joined, 0, text.length()));
        return table;
    }

    static CharSequence of(CharSequence base, List<TextPatch.Splice> splices) {
        Reader rest = new Reader(of(base).pieces);
        PieceTable patched = new PieceTable();
        long left = base.length();
        for (TextPatch.Splice splice : splices) {
            left -= (long) splice.keep() + splice.drop();
            if (left < 0) {
                throw new MalformedFrameException("a patch goes past the end of its base");
            }
            rest.take(splice.keep(), patched);
            rest.take(splice.drop(), null);
            patched.add(new Piece(splice.insert(), 0, splice.insert().length()));
        }
        rest.take((int) left, patched);
        return patched.pieces.size() > MOST_PIECES ? of(patched.toString()) : patched;
    }

    private void add(Piece piece) {
        if (piece.length() > WireLimits.PATCHED_CHARS - length) {
            throw new MalformedFrameException("a patched text is longer than " + WireLimits.PATCHED_CHARS);
        }
        if (piece.length() > 0) {
            length += piece.length();
            ends = pieces.size() < ends.length ? ends : Arrays.copyOf(ends, 2 * ends.length);
            ends[pieces.size()] = length;
            pieces.add(piece);
        }
    }

    private int pieceAt(int index) {
        int found = Arrays.binarySearch(ends, 0, pieces.size(), Objects.checkIndex(index, length));
        return found < 0 ? -found - 1 : found + 1;
    }

    /** As {@link String#regionMatches(int, String, int, int)}, but it does not read what both have from one source. */
    boolean regionMatches(int at, PieceTable other, int otherAt, int chars) {
        if (chars > length - at || chars > other.length - otherAt) {
            return false;
        }
        for (int done = 0; done < chars; ) {
            int index = pieceAt(at + done);
            int otherIndex = other.pieceAt(otherAt + done);
            Piece piece = pieces.get(index);
            Piece otherPiece = other.pieces.get(otherIndex);
            int left = ends[index] - at - done;
            int otherLeft = other.ends[otherIndex] - otherAt - done;
            int step = Math.min(chars - done, Math.min(left, otherLeft));
            int from = piece.to - left;
            int otherFrom = otherPiece.to - otherLeft;
            if (!(from == otherFrom && piece.hasSourceOf(otherPiece))
                    && !piece.source.regionMatches(from, otherPiece.source, otherFrom, step)) {
                return false;
            }
            done += step;
        }
        return true;
    }

    @Override
    public int length() {
        return length;
    }

    @Override
    public char charAt(int index) {
        int at = pieceAt(index);
        return pieces.get(at).source.charAt(pieces.get(at).to - (ends[at] - index));
    }

    @Override
    public CharSequence subSequence(int from, int to) {
        Objects.checkFromToIndex(from, to, length);
        Reader reader = new Reader(pieces);
        PieceTable part = new PieceTable();
        reader.take(from, null);
        reader.take(to - from, part);
        return part;
    }

    @Override
    public String toString() {
        String text = joined;
        if (text == null) {
            text = String.join(
                    "",
                    pieces.stream()
                            .map(piece -> piece.source.substring(piece.from, piece.to))
                            .toList());
            joined = text;
        }
        return text;
    }

    /** Goes through pieces from left to right. */
    private static final class Reader {
        private final List<Piece> pieces;
        private int index;
        private int used;

        Reader(List<Piece> pieces) {
            this.pieces = pieces;
        }

        void take(int chars, @Nullable PieceTable into) {
            for (int left = chars; left > 0; ) {
                Piece piece = pieces.get(index);
                int taken = Math.min(left, piece.length() - used);
                if (into != null) {
                    into.add(
                            taken == piece.length()
                                    ? piece
                                    : new Piece(piece.source, piece.from + used, piece.from + used + taken));
                }
                left -= taken;
                used += taken;
                if (used == piece.length()) {
                    index++;
                    used = 0;
                }
            }
        }
    }
}
