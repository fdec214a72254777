package dev.seamline.protocol;

import java.util.AbstractList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.RandomAccess;

/**
 * The bodies of a view that was read. From one view to the next most bodies only move, so each is kept as its last
 * change and a few numbers, and becomes an object only when it is asked for. Only {@link DeltaReader} adds to it.
 */
final class PackedBodies extends AbstractList<Body> implements RandomAccess {
    private static final int X = 0;
    private static final int Y = 1;
    private static final int VX = 2;
    private static final int VY = 3;
    private static final int TICKS_MOVED = 4;
    private static final int NUMBERS = 5;

    private Body[] changes;
    private int[] numbers;
    private int size;

    PackedBodies(int capacity) {
        changes = new Body[capacity];
        numbers = new int[NUMBERS * capacity];
    }

    static PackedBodies of(List<Body> bodies) {
        if (bodies instanceof PackedBodies packed) {
            return packed;
        }
        PackedBodies packed = new PackedBodies(bodies.size());
        bodies.forEach(packed::append);
        return packed;
    }

    void reserve(int more) {
        if (size + more > changes.length) {
            changes = Arrays.copyOf(changes, size + more);
            numbers = Arrays.copyOf(numbers, NUMBERS * changes.length);
        }
    }

    void append(Body body) {
        append(body, body.xCenti(), body.yCenti(), body.vxCenti(), body.vyCenti(), 0);
    }

    /** Adds a body of another view, after it has gone on for some ticks and ended up this far from its course. */
    void appendMoved(PackedBodies base, int index, long ticks, long errorX, long errorY) {
        int[] was = base.numbers;
        int at = NUMBERS * index;
        append(
                base.changes[index],
                DeltaReader.length(was[at + X] + was[at + VX] * ticks + errorX),
                DeltaReader.length(was[at + Y] + was[at + VY] * ticks + errorY),
                was[at + VX],
                was[at + VY],
                was[at + TICKS_MOVED] + (int) ticks);
    }

    private void append(Body change, int x, int y, int vx, int vy, int ticksMoved) {
        int at = NUMBERS * size;
        changes[size++] = change;
        numbers[at + X] = x;
        numbers[at + Y] = y;
        numbers[at + VX] = vx;
        numbers[at + VY] = vy;
        numbers[at + TICKS_MOVED] = ticksMoved;
    }

    @Override
    public Body get(int index) {
        Body change = changes[Objects.checkIndex(index, size)];
        int at = NUMBERS * index;
        return new Body(
                change.id(),
                change.tick() + numbers[at + TICKS_MOVED],
                numbers[at + X],
                numbers[at + Y],
                change.zCenti(),
                numbers[at + VX],
                numbers[at + VY],
                change.turn(),
                change.life(),
                change.viewJson(),
                change.jumpTick());
    }

    @Override
    public int size() {
        return size;
    }
}
