package dev.seamline.core.engine.scene;

import dev.seamline.api.EntityId;
import dev.seamline.api.Position;
import dev.seamline.core.cluster.PeerMessage;
import dev.seamline.core.engine.entity.Resident;
import dev.seamline.core.engine.entity.Slot;
import dev.seamline.core.rules.Grid;
import dev.seamline.core.rules.Rulebook;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Every body that this node knew of at the last tick. Own bodies and ghosts are alike here, and nothing in it can write. */
public final class Scene {
    private static final Slot<Track> TRACK = new Slot<>(Slot.Use.TRACK);

    /** The past that is kept beyond the rewind limit, for the time that a hit takes to reach its target's owner. */
    private static final int SPARE_MS = 500;

    public static final int MAX_SIGNALS = 4_096;

    private final Rulebook rules;
    private final Predicate<Position> watched;
    private final int samples;
    private final Map<String, Track> tracks = new HashMap<>();
    private final Map<String, SpatialIndex> spaces = new HashMap<>();
    private List<PeerMessage.PlacedSignal> signals = new ArrayList<>();
    private long tick;
    private long prunedTick;

    /** {@code watched} says whether this node is sent the ghosts around a place. */
    public Scene(Rulebook rules, Predicate<Position> watched) {
        this.watched = watched;
        this.rules = rules;
        Grid grid = rules.grid();
        samples =
                grid != null && rules.hasCombat() ? (int) (grid.world().rewindMs() + SPARE_MS) / rules.tickMs() + 1 : 1;
    }

    public @Nullable Track track(EntityId id) {
        return tracks.get(id.text());
    }

    /** As {@link #track(EntityId)}, without a look-up if the resident was in the last scene. */
    public @Nullable Track track(Resident resident) {
        Track track = TRACK.get(resident);
        if (track == null || track.forgotten) {
            track = track(resident.id);
            TRACK.set(resident, track);
        }
        return track;
    }

    /** Adds a sample to a body's past, unless a later owner has shown the body. Returns its track. */
    public Track record(PeerMessage.Ghost ghost) {
        Track track = tracks.get(ghost.body().id());
        if (track == null) {
            EntityId id = new EntityId(ghost.body().id());
            track = new Track(id, rules.kindNamed(id.kind()), samples, ghost);
            track.listedTick = tick - 1;
            tracks.put(id.text(), track);
        }
        track.offer(ghost);
        return track;
    }

    /** The tick of the newest samples. */
    public long tick() {
        return tick;
    }

    /** Starts to list the bodies of a tick. */
    public void open(long newTick) {
        tick = newTick;
    }

    /** Records a sample, and lists its body unless a later owner has taken over. Its track saves a look-up. */
    public void list(PeerMessage.Ghost ghost, @Nullable Track known) {
        Track track = known == null || known.forgotten ? record(ghost) : known;
        if (track.offer(ghost) && track.listedTick != tick) {
            track.listedTick = tick;
            SpatialIndex space = spaces.get(track.space());
            if (space == null) {
                Grid grid = rules.requireGrid();
                space = new SpatialIndex(
                        grid.spaceOf(track.position()), grid.world().viewRadius());
                spaces.put(track.space(), space);
            }
            space.add(track);
        }
    }

    /** Makes the listed bodies the ones that searches find. */
    public void close() {
        spaces.values().removeIf(SpatialIndex::isUnused);
        spaces.values().forEach(SpatialIndex::sort);
        int keptTicks = samples + 1_000 / rules.tickMs();
        if (tick - prunedTick > keptTicks) {
            prunedTick = tick;
            tracks.values().forEach(track -> track.forgotten = tick - track.listedTick > keptTicks);
            tracks.values().removeIf(track -> track.forgotten);
        }
    }

    /** How many bodies it knows. */
    public int size() {
        return tracks.size();
    }

    public boolean isWatched(Position place) {
        return watched.test(place);
    }

    /** The bodies of a space, unless it has none. */
    public @Nullable SpatialIndex space(String name) {
        return spaces.get(name);
    }

    /** Shows the visitor, which must not search, each body within the radius. */
    public void search(Position center, double radius, Consumer<Track> visitor) {
        SpatialIndex space = spaces.get(center.space());
        if (space != null) {
            int count = space.search(center.x(), center.y(), center.z(), radius);
            for (int i = 0; i < count; i++) {
                visitor.accept(space.track(space.found()[i]));
            }
        }
    }

    /** One of this node's bodies gives a signal, to be shown at the next tick. Returns false if there are too many. */
    public boolean addSignal(PeerMessage.PlacedSignal placed) {
        return signals.size() < MAX_SIGNALS && signals.add(placed);
    }

    public List<PeerMessage.PlacedSignal> takeSignals() {
        List<PeerMessage.PlacedSignal> taken = signals;
        signals = new ArrayList<>();
        return taken;
    }
}
