package dev.seamline.core.path;

import java.util.Arrays;
import java.util.function.LongUnaryOperator;

/** The tiles that a search may take next: a binary heap of primitives, with the lowest rank first. */
final class Frontier {
    private long[] ranks = new long[16];
    private long[] tiles = new long[16];
    private int size;

    int size() {
        return size;
    }

    long bytes() {
        return 2L * Long.BYTES * ranks.length;
    }

    void add(long tile, long rank) {
        if (size == ranks.length) {
            ranks = Arrays.copyOf(ranks, 2 * size);
            tiles = Arrays.copyOf(tiles, 2 * size);
        }
        int at = size++;
        while (at > 0 && ranks[(at - 1) / 2] > rank) {
            int parent = (at - 1) / 2;
            ranks[at] = ranks[parent];
            tiles[at] = tiles[parent];
            at = parent;
        }
        ranks[at] = rank;
        tiles[at] = tile;
    }

    long take() {
        long first = tiles[0];
        size--;
        sink(0, tiles[size], ranks[size]);
        return first;
    }

    /** Gives each tile a new rank, and drops those that get a negative one. */
    void rerank(LongUnaryOperator rankOf) {
        int kept = 0;
        for (int i = 0; i < size; i++) {
            ranks[kept] = rankOf.applyAsLong(tiles[i]);
            tiles[kept] = tiles[i];
            kept += ranks[kept] < 0 ? 0 : 1;
        }
        size = kept;
        for (int i = size / 2 - 1; i >= 0; i--) {
            sink(i, tiles[i], ranks[i]);
        }
    }

    private void sink(int from, long tile, long rank) {
        int at = from;
        for (int child = 2 * at + 1; child < size; child = 2 * at + 1) {
            if (child + 1 < size && ranks[child + 1] < ranks[child]) {
                child++;
            }
            if (ranks[child] >= rank) {
                break;
            }
            ranks[at] = ranks[child];
            tiles[at] = tiles[child];
            at = child;
        }
        ranks[at] = rank;
        tiles[at] = tile;
    }
}
