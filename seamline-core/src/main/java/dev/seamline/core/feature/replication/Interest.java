package dev.seamline.core.feature.replication;

import dev.seamline.core.engine.scene.Scene;
import dev.seamline.core.engine.scene.SpatialIndex;
import dev.seamline.core.engine.scene.Track;
import dev.seamline.core.text.Rope;
import dev.seamline.protocol.Body;

/** Finds the bodies that one player should see, in the order that a delta needs: those of its base first. */
final class Interest {
    /** Ranking a crowd costs more than showing the nearest of it, so a choice stands for this long. */
    private static final int CHOICE_TICKS = 4;

    /** A body that is shown gives way only to one that is a fifth nearer, since each newcomer costs many bytes. */
    private static final float HEAD_START = 0.8f * 0.8f;

    private final Scene scene;
    private final double viewRadius;
    private final int mostBodies;
    private final boolean hasSleepers;
    private final Ranking ranking = new Ranking();

    /** By slot. It is all false between two steps of the work. */
    private boolean[] marked = new boolean[0];

    private int[] listed = new int[1];
    private int size;

    Interest(Scene scene, double viewRadius, int mostBodies, boolean hasSleepers) {
        this.hasSleepers = hasSleepers;
        this.scene = scene;
        this.viewRadius = viewRadius;
        this.mostBodies = mostBodies;
    }

    Shown of(Viewer viewer, Track self, Shown base, long tick, Rope state) {
        SpatialIndex space = scene.space(self.space());
        if (space == null) {
            return new Shown(tick, self.space(), state, false, new Body[] {self.body()}, new Track[] {self});
        }
        if (listed.length <= space.size()) {
            listed = new int[2 * space.size()];
            marked = new boolean[listed.length];
        }
        int count = tick < viewer.chooseAtTick ? awake(space, space.filter(viewer.chosen, self.body(), viewRadius)) : 0;
        // Few of the chosen are left after a jump.
        if (count <= mostBodies / 2) {
            count = choose(viewer, space, self, base, tick);
        }
        int[] found = space.found();
        for (int i = 0; i < count; i++) {
            marked[found[i]] = true;
        }
        int own = space.slotOf(self);
        if (own >= 0) {
            marked[own] = false;
        }
        listed[0] = Math.max(0, own);
        size = 1;
        for (Track track : base.tracks) {
            listIfMarked(space.slotOf(track));
        }
        int kept = size;
        for (int i = 0; i < count; i++) {
            listIfMarked(found[i]);
        }
        Body[] bodies = new Body[size];
        bodies[0] = self.body();
        for (int i = 1; i < size; i++) {
            bodies[i] = space.body(listed[i]);
        }
        boolean asBefore = kept == size && base.tracks.length == size && base.tracks[0] == self;
        Track[] tracks = asBefore ? base.tracks : tracks(space, self);
        if (tick < viewer.chooseAtTick) {
            viewer.chosen = tracks;
        }
        return new Shown(tick, self.space(), state, false, bodies, tracks);
    }

    /** Starts with the slot of each body in the last view. */
    int[] slots() {
        return listed;
    }

    /** As {@link SpatialIndex#search}, but finds only the nearest of too many. */
    private int choose(Viewer viewer, SpatialIndex space, Track self, Shown base, long tick) {
        double x = self.body().x();
        double y = self.body().y();
        double z = self.body().z();
        int count = awake(space, space.search(x, y, z, viewRadius));
        if (count <= mostBodies) {
            viewer.chooseAtTick = 0;
            return count;
        }
        Track[] shown = viewer.chooseAtTick == 0 ? base.tracks : viewer.chosen;
        // By the ID, so that the viewers of a crowd do not all choose in one tick.
        viewer.chooseAtTick =
                tick + CHOICE_TICKS - Math.floorMod(tick + self.id.text().hashCode(), CHOICE_TICKS);
        mark(space, shown, true);
        int[] found = space.found();
        ranking.start(count);
        for (int i = 0; i < count; i++) {
            ranking.add((float) space.squaredDistance(found[i], x, y, z) * (marked[found[i]] ? HEAD_START : 1));
        }
        mark(space, shown, false);
        int[] nearestFirst = ranking.lowestFirst();
        for (int i = 0; i < mostBodies; i++) {
            listed[i] = found[nearestFirst[i]];
        }
        System.arraycopy(listed, 0, found, 0, mostBodies);
        return mostBodies;
    }

    /** Takes the sleeping bodies out of those that were found, and returns how many are left. */
    private int awake(SpatialIndex space, int count) {
        if (!hasSleepers) {
            return count;
        }
        int[] found = space.found();
        int left = 0;
        for (int i = 0; i < count; i++) {
            if (!space.track(found[i]).isAsleep()) {
                found[left++] = found[i];
            }
        }
        return left;
    }

    private void mark(SpatialIndex space, Track[] tracks, boolean mark) {
        for (Track track : tracks) {
            int slot = space.slotOf(track);
            if (slot >= 0) {
                marked[slot] = mark;
            }
        }
    }

    private void listIfMarked(int slot) {
        if (slot >= 0 && marked[slot]) {
            marked[slot] = false;
            // A viewer that ties with others may not be among the chosen, and has taken a place all the same.
            if (size < mostBodies) {
                listed[size++] = slot;
            }
        }
    }

    private Track[] tracks(SpatialIndex space, Track self) {
        Track[] tracks = new Track[size];
        tracks[0] = self;
        for (int i = 1; i < size; i++) {
            tracks[i] = space.track(listed[i]);
        }
        return tracks;
    }
}
