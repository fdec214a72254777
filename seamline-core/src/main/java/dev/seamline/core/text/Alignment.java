package dev.seamline.core.text;

/**
 * Finds which elements of a list were in an earlier version of it, in linear time. It knows the usual edits: some
 * elements changed, added or removed, and a queue that has moved on. Any other costs only a larger difference.
 */
public final class Alignment {
    /** In place of an origin. */
    public static final int NEW = -1;

    /** How often the search for a lost place may compare, for each element. */
    private static final int TRIES_PER_ELEMENT = 2;

    /** Compares an element of the earlier list with one of the later, by their indexes. */
    @FunctionalInterface
    public interface Sameness {
        boolean test(int was, int is);
    }

    private final Sameness same;
    private final int[] origins;
    private int oldEnd;
    private int end;
    private int tries;

    private Alignment(int oldSize, int size, Sameness same) {
        this.same = same;
        origins = new int[size];
        oldEnd = oldSize;
        end = size;
    }

    /**
     * For each element, the index of the earlier one that it is or has taken the place of, or {@link #NEW}. The indexes
     * rise.
     */
    public static int[] of(int oldSize, int size, Sameness same) {
        return new Alignment(oldSize, size, same).align();
    }

    private int[] align() {
        int start = 0;
        while (start < oldEnd && start < end && same.test(start, start)) {
            origins[start] = start;
            start++;
        }
        while (start < oldEnd && start < end && same.test(oldEnd - 1, end - 1)) {
            origins[--end] = --oldEnd;
        }
        if (oldEnd == end && fewDiffer(start)) {
            pairUp(start, oldEnd, start, end);
        } else {
            search(start);
        }
        return origins;
    }

    /** In a list with many equal elements, a search would take a changed one for another further on. */
    private boolean fewDiffer(int start) {
        int left = 2 + (end - start) / 4;
        for (int i = start; i < end && left >= 0; i++) {
            left -= same.test(i, i) ? 0 : 1;
        }
        return left >= 0;
    }

    private void search(int start) {
        tries = TRIES_PER_ELEMENT * (oldEnd + end - 2 * start);
        int oldNext = start;
        int unmatched = start;
        for (int i = start; i < end; i++) {
            int origin = find(i, oldNext, i - unmatched);
            if (origin != NEW) {
                pairUp(oldNext, origin, unmatched, i);
                origins[i] = origin;
                oldNext = origin + 1;
                unmatched = i + 1;
            }
        }
        pairUp(oldNext, oldEnd, unmatched, end);
    }

    /** The {@code misses} elements before this one were changed or added, or some before it were removed. */
    private int find(int index, int oldNext, int misses) {
        if (is(oldNext + misses, index)) {
            return oldNext + misses;
        } else if (misses > 0 && is(oldNext, index)) {
            return oldNext;
        } else if (is(oldNext + misses + 1, index)) {
            return oldNext + misses + 1;
        }
        for (int was = oldNext + 1; was < oldEnd && tries > 0; was++, tries--) {
            // An element that was moved here by itself must not make all before it count as removed.
            if (same.test(was, index) && (index + 1 == end || is(was + 1, index + 1))) {
                return was;
            }
        }
        return NEW;
    }

    private boolean is(int was, int index) {
        return was < oldEnd && same.test(was, index);
    }

    private void pairUp(int oldFrom, int oldTo, int from, int to) {
        for (int i = from, was = oldFrom; i < to; i++, was++) {
            origins[i] = was < oldTo ? was : NEW;
        }
    }
}
