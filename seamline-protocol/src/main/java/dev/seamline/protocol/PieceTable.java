package dev.seamline.protocol;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An immutable text that is made of stretches of other texts. */
final class PieceTable implements CharSequence {
    /** Past this many, copying the text once costs less than passing over the pieces for each later patch. */
    private static final int MOST_PIECES = 64;

    private record Piece(String source, int from, int to) {
        int length() {
            return to - from;
        }
    }

    private final List<Piece> pieces = new ArrayList<>();
    private int length;

    /** Two threads may each make it, and get equal texts. */
    private @Nullable String joined;

    private PieceTable() {}

    static CharSequence of(CharSequence base, List<TextPatch.Splice> splices) {
        Reader rest = new Reader(
                base instanceof PieceTable table
                        ? table.pieces
                        : List.of(new Piece(base.toString(), 0, base.length())));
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
        return patched.pieces.size() > MOST_PIECES ? patched.toString() : patched;
    }

    private void add(Piece piece) {
        if (piece.length() > WireLimits.PATCHED_CHARS - length) {
            throw new MalformedFrameException("a patched text is longer than " + WireLimits.PATCHED_CHARS);
        }
        if (piece.length() > 0) {
            pieces.add(piece);
            length += piece.length();
        }
    }

    @Override
    public int length() {
        return length;
    }

    @Override
    public char charAt(int index) {
        return toString().charAt(index);
    }

    @Override
    public CharSequence subSequence(int from, int to) {
        return toString().substring(from, to);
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
