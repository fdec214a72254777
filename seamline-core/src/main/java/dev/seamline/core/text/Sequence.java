package dev.seamline.core.text;

import dev.seamline.core.model.Sizes;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A JSON array, or an object with fixed fields. */
public class Sequence extends Rope {
    private static final int MOST_HEAD_CHARS = 256;

    public static final Sequence EMPTY = new Sequence(Form.ARRAY, new Rope[0]);

    private final Form form;
    private final Rope[] parts;

    /** Where each member ends. A member is the mark before it, its label and its part. */
    private final int[] ends;

    private final long bytes;

    /** What is written around the parts. */
    public static final class Form {
        public static final Form ARRAY = new Form('[', List.of(), ']');

        private final char open;
        private final String[] labels;
        private final long labelBytes;
        private final char close;

        /** {@code names} has one for each part, or none. */
        public Form(char open, List<String> names, char close) {
            this.open = open;
            labels = names.stream().map(SortedRope::labelOf).toArray(String[]::new);
            labelBytes = Sizes.utf8(String.join("", labels));
            this.close = close;
        }

        private String label(int index) {
            return labels.length == 0 ? "" : labels[index];
        }
    }

    /** It keeps the array. */
    public Sequence(Form form, Rope[] parts) {
        super(null);
        this.form = form;
        this.parts = parts;
        ends = new int[parts.length];
        long allBytes = form.labelBytes + Math.max(1, parts.length) + 1;
        for (int i = 0, end = 0; i < parts.length; i++) {
            end += 1 + form.label(i).length() + parts[i].length();
            ends[i] = end;
            allBytes += parts[i].bytes();
        }
        bytes = allBytes;
    }

    public final int size() {
        return parts.length;
    }

    public final Rope part(int index) {
        return parts[index];
    }

    /** Whether it has these very parts. */
    public final boolean hasParts(Rope[] others) {
        return Arrays.equals(parts, others);
    }

    /** A list that the caller may change. */
    public final List<@Nullable Object> copyOfParts() {
        return new ArrayList<>(Arrays.asList(parts));
    }

    @Override
    public final int length() {
        return Math.max(1, start(parts.length)) + 1;
    }

    @Override
    public final long bytes() {
        return bytes;
    }

    @Override
    public final int headChars() {
        int fields = 0;
        while (fields < form.labels.length && ends[fields] <= MOST_HEAD_CHARS) {
            fields++;
        }
        return start(fields);
    }

    private int start(int index) {
        return index == 0 ? 0 : ends[index - 1];
    }

    @Override
    final void write(StringBuilder out, int from, int to) {
        int found = Arrays.binarySearch(ends, from);
        for (int i = found < 0 ? -found - 1 : found + 1; i < parts.length && start(i) < to; i++) {
            parts[i].writeMember(out, i == 0 ? form.open : ',', form.label(i), start(i), from, to);
        }
        if (parts.length == 0 && from == 0) {
            out.append(form.open);
        }
        if (to == length()) {
            out.append(form.close);
        }
    }

    @Override
    final void match(Rope other, int oldAt, int at, RopeDiff diff) {
        if (!(other instanceof Sequence old) || old.form != form) {
            return;
        }
        int[] origins = form.labels.length > 0
                ? null
                : Alignment.of(old.size(), size(), (was, is) -> old.parts[was] == parts[is]);
        for (int i = 0; i < parts.length; i++) {
            int origin = origins == null ? i : origins[i];
            if (origin != Alignment.NEW) {
                int oldStart = oldAt + old.start(origin);
                int before = 1 + form.label(i).length();
                diff.keepMembers(oldStart, at + start(i), before, (origin == 0) == (i == 0));
                diff.compare(old.parts[origin], oldStart + before, parts[i], at + start(i) + before);
            }
        }
        diff.keep(oldAt + old.length() - 1, at + length() - 1, 1);
    }
}
