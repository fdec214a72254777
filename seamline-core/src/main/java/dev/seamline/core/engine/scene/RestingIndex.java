package dev.seamline.core.engine.scene;

import static java.util.Objects.requireNonNull;

import dev.seamline.api.Position;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The resting bodies of one space, by square. Unlike those that move, they are not sorted anew each tick. Until the next
 * change, each is known by its slot.
 */
final class RestingIndex {
    /** Squares whose keys collide only share a list. */
    private static final long ROW_STRIDE = 1_000_003;

    /** A body, and where it was when it was added. */
    static final class Entry {
        final RestingIndex index;
        final Track track;
        final double x;
        final double y;
        final double z;
        int slot;
        int placeInSquare;

        Entry(RestingIndex index, Track track) {
            this.index = index;
            this.track = track;
            Position at = track.position();
            x = at.x();
            y = at.y();
            z = at.z();
        }

        double squaredDistance(double toX, double toY, double toZ) {
            return (x - toX) * (x - toX) + (y - toY) * (y - toY) + (z - toZ) * (z - toZ);
        }
    }

    private final double squaresPerUnit;
    private final Map<Long, List<Entry>> squares = new HashMap<>();
    private final List<Entry> all = new ArrayList<>();

    RestingIndex(double viewRadius) {
        squaresPerUnit = 2 / viewRadius;
    }

    void add(Track track) {
        Entry entry = new Entry(this, track);
        List<Entry> square = squares.computeIfAbsent(keyOf(entry), any -> new ArrayList<>(2));
        entry.placeInSquare = square.size();
        square.add(entry);
        entry.slot = all.size();
        all.add(entry);
        track.entry = entry;
    }

    void remove(Entry entry) {
        entry.track.entry = null;
        List<Entry> square = requireNonNull(squares.get(keyOf(entry)));
        fillWithLast(square, entry.placeInSquare).placeInSquare = entry.placeInSquare;
        fillWithLast(all, entry.slot).slot = entry.slot;
        if (square.isEmpty()) {
            squares.remove(keyOf(entry));
        }
    }

    private static Entry fillWithLast(List<Entry> entries, int gap) {
        Entry last = entries.get(entries.size() - 1);
        entries.set(gap, last);
        entries.remove(entries.size() - 1);
        return last;
    }

    /** Puts the slots of those within the radius, raised by {@code firstSlot}, after the {@code count} that are found already. Returns the new count. */
    int search(double x, double y, double z, double radius, int firstSlot, int[] found, int count) {
        double across = 2 * radius * squaresPerUnit + 1;
        if (across * across >= all.size()) {
            return collect(all, x, y, z, radius, firstSlot, found, count);
        }
        int total = count;
        for (long row = along(y - radius), lastRow = along(y + radius); row <= lastRow; row++) {
            for (long column = along(x - radius), last = along(x + radius); column <= last; column++) {
                List<Entry> square = squares.get(row * ROW_STRIDE + column);
                if (square != null) {
                    total = collect(square, x, y, z, radius, firstSlot, found, total);
                }
            }
        }
        return total;
    }

    private static int collect(
            List<Entry> entries, double x, double y, double z, double radius, int firstSlot, int[] found, int count) {
        int total = count;
        for (int i = 0; i < entries.size(); i++) {
            Entry entry = entries.get(i);
            if (entry.squaredDistance(x, y, z) <= radius * radius) {
                found[total++] = firstSlot + entry.slot;
            }
        }
        return total;
    }

    int size() {
        return all.size();
    }

    Entry get(int slot) {
        return all.get(slot);
    }

    private long keyOf(Entry entry) {
        return along(entry.y) * ROW_STRIDE + along(entry.x);
    }

    private long along(double coordinate) {
        return (long) Math.floor(coordinate * squaresPerUnit);
    }
}
