package dev.seamline.core.engine.scene;

import dev.seamline.api.WorldRules.WorldSpec;
import dev.seamline.protocol.Body;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * The bodies of one space at one tick. Those that move are sorted into squares, in arrays that a search can run through.
 * Until the next tick, each body is known by its slot; those of the resting bodies come last.
 */
public final class SpatialIndex {
    private static final int MOST_ALONG = 128;

    final RestingIndex resting;

    private final double squaresPerUnit;
    private final int columns;
    private final int rows;
    private final List<Track> added = new ArrayList<>();

    /** Where each square's bodies end, row by row. */
    private final int[] ends;

    private int size;
    private Track[] tracks = new Track[0];
    private Body[] bodies = new Body[0];
    private double[] points = new double[0];
    private int[] found = new int[0];

    SpatialIndex(WorldSpec.Space space, double viewRadius) {
        squaresPerUnit = 1 / Math.max(viewRadius / 2, Math.max(space.width(), space.height()) / MOST_ALONG);
        columns = (int) (space.width() * squaresPerUnit) + 1;
        rows = (int) (space.height() * squaresPerUnit) + 1;
        ends = new int[columns * rows];
        resting = new RestingIndex(viewRadius);
    }

    void add(Track track) {
        added.add(track);
    }

    boolean isUnused() {
        return added.isEmpty() && resting.size() == 0;
    }

    /** Replaces the moving bodies by those that were added since the last call. */
    void sort() {
        int most = added.size() + resting.size();
        if (found.length < most) {
            found = new int[most + most / 4];
        }
        if (size == 0 && added.isEmpty()) {
            return;
        }
        Arrays.fill(ends, 0);
        for (Track track : added) {
            ends[squareOf(track.body())]++;
        }
        for (int square = 0, start = 0; square < ends.length; square++) {
            int count = ends[square];
            ends[square] = start;
            start += count;
        }
        size = added.size();
        // A collector makes each reference that is put in an old array cost more than these two do.
        tracks = new Track[size];
        bodies = new Body[size];
        if (points.length < 3 * size) {
            points = new double[3 * (size + size / 4)];
        }
        for (Track track : added) {
            Body body = track.body();
            int slot = ends[squareOf(body)]++;
            track.slot = slot;
            tracks[slot] = track;
            bodies[slot] = body;
            points[3 * slot] = body.x();
            points[3 * slot + 1] = body.y();
            points[3 * slot + 2] = body.z();
        }
        added.clear();
    }

    /** Returns how many bodies are within the radius, and starts {@link #found} with their slots. */
    public int search(double x, double y, double z, double radius) {
        return resting.search(x, y, z, radius, size, found, searchMoving(x, y, z, radius));
    }

    /** As {@link #search}, but leaves out the resting bodies. */
    int searchMoving(double x, double y, double z, double radius) {
        int left = along(x - radius, columns);
        int right = along(x + radius, columns);
        int count = 0;
        for (int row = along(y - radius, rows), lastRow = along(y + radius, rows); row <= lastRow; row++) {
            int first = row * columns + left;
            for (int slot = first == 0 ? 0 : ends[first - 1], end = ends[row * columns + right]; slot < end; slot++) {
                // By the sign bit, since a branch here would be guessed wrong half of the time.
                found[count] = slot;
                count += (int) (~Double.doubleToRawLongBits(radius * radius - squaredToMoving(slot, x, y, z)) >>> 63);
            }
        }
        return count;
    }

    /** As {@link #search}, around a body and among these alone. */
    public int filter(Track[] candidates, Body center, double radius) {
        double x = center.x();
        double y = center.y();
        double z = center.z();
        int count = 0;
        for (Track track : candidates) {
            int slot = slotOf(track);
            if (slot >= 0 && squaredDistance(slot, x, y, z) <= radius * radius) {
                found[count++] = slot;
            }
        }
        return count;
    }

    /** The caller may change it, and the next search does. */
    public int[] found() {
        return found;
    }

    public double squaredDistance(int slot, double x, double y, double z) {
        return slot < size
                ? squaredToMoving(slot, x, y, z)
                : resting.get(slot - size).squaredDistance(x, y, z);
    }

    private double squaredToMoving(int slot, double x, double y, double z) {
        double dx = points[3 * slot] - x;
        double dy = points[3 * slot + 1] - y;
        double dz = points[3 * slot + 2] - z;
        return dx * dx + dy * dy + dz * dz;
    }

    public int size() {
        return size + resting.size();
    }

    public Track track(int slot) {
        return slot < size ? tracks[slot] : resting.get(slot - size).track;
    }

    public Body body(int slot) {
        return slot < size ? bodies[slot] : track(slot).body();
    }

    /** The slot of a body, or -1 if it is not here. */
    public int slotOf(Track track) {
        if (track.slot < size && tracks[track.slot] == track) {
            return track.slot;
        }
        return track.entry != null && track.entry.index == resting ? size + track.entry.slot : -1;
    }

    private int squareOf(Body body) {
        return along(body.y(), rows) * columns + along(body.x(), columns);
    }

    private int along(double coordinate, int count) {
        return Math.max(0, Math.min(count - 1, (int) (coordinate * squaresPerUnit)));
    }
}
