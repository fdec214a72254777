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

/**
 * Every body that this node knew of at the last tick. Own bodies and ghosts are alike here, and nothing in it can write.
 * A body is in it for one tick if it is listed, or from the start of a rest to its end.
 */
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
    private final Witness self = new Witness();

    /** Those whose rest has started or ended since the scene was closed. */
    private final List<Track> restChanged = new ArrayList<>();

    /** All that do not rest, and some that have begun to. */
    private final List<Track> expiring = new ArrayList<>();

    private final List<Track> players = new ArrayList<>();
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
            tracks.put(id.text(), track);
            startToExpire(track);
        }
        offer(track, ghost);
        return track;
    }

    /** As {@link #record(PeerMessage.Ghost)}, without a look-up if the guess is the body's track. */
    public Track record(PeerMessage.Ghost ghost, Track guess) {
        if (guess.forgotten || !guess.id.text().equals(ghost.body().id())) {
            return record(ghost);
        }
        offer(guess, ghost);
        return guess;
    }

    /** A newer sample ends a rest. */
    private boolean offer(Track track, PeerMessage.Ghost ghost) {
        if (track.witness() != null && track.isOlderThan(ghost)) {
            endRest(track);
        }
        return track.offer(ghost);
    }

    /** The witness for this node's own bodies. */
    public Witness self() {
        return self;
    }

    /** Keeps a body as it is in a sample. Returns false, and does not, if a later owner has shown the body. */
    public boolean rest(PeerMessage.Ghost ghost, Witness witness) {
        Track track = record(ghost);
        if (track.epoch() != ghost.epoch()) {
            return false;
        }
        track.rest(witness);
        restChanged.add(track);
        return true;
    }

    /** Takes a body out when the scene is next closed, unless it is listed by then or rests on another's word. */
    public void endRest(String id, Witness witness) {
        Track track = tracks.get(id);
        if (track != null && track.witness() == witness) {
            endRest(track);
        }
    }

    private void endRest(Track track) {
        track.rest(null);
        restChanged.add(track);
        startToExpire(track);
    }

    private void startToExpire(Track track) {
        track.listedTick = tick - 1;
        if (!track.mayExpire) {
            track.mayExpire = true;
            expiring.add(track);
        }
    }

    /** The tick of the newest samples. */
    public long tick() {
        return tick;
    }

    /** Starts to list the bodies of a tick. */
    public void open(long newTick) {
        tick = newTick;
        players.clear();
    }

    /** Records a sample, and lists its body unless a later owner has taken over. Its track saves a look-up. */
    public void list(PeerMessage.Ghost ghost, @Nullable Track known) {
        Track track = known == null || known.forgotten ? record(ghost) : known;
        if (offer(track, ghost) && track.listedTick != tick && track.witness() == null) {
            track.listedTick = tick;
            spaceOf(track).add(track);
            if (track.isPlayer()) {
                players.add(track);
            }
        }
    }

    private SpatialIndex spaceOf(Track track) {
        SpatialIndex space = spaces.get(track.space());
        if (space == null) {
            Grid grid = rules.requireGrid();
            space = new SpatialIndex(
                    grid.spaceOf(track.position()), grid.world().viewRadius());
            spaces.put(track.space(), space);
        }
        return space;
    }

    /** Makes the listed and the resting bodies the ones that searches find. */
    public void close() {
        self.reached(tick);
        for (Track track : restChanged) {
            if (track.entry != null) {
                track.entry.index.remove(track.entry);
            }
            if (track.witness() != null) {
                spaceOf(track).resting.add(track);
            }
        }
        restChanged.clear();
        spaces.values().removeIf(SpatialIndex::isUnused);
        spaces.values().forEach(SpatialIndex::sort);
        int keptTicks = samples + 1_000 / rules.tickMs();
        if (tick - prunedTick > keptTicks) {
            prunedTick = tick;
            for (Track track : expiring) {
                track.forgotten = track.witness() == null && tick - track.listedTick > keptTicks;
                track.mayExpire = track.witness() == null && !track.forgotten;
                if (track.forgotten) {
                    tracks.remove(track.id.text());
                }
            }
            expiring.removeIf(track -> !track.mayExpire);
        }
    }

    /** The players that are listed, from any node. */
    public List<Track> players() {
        return players;
    }

    /** Resting bodies add nothing to its cost, since no player rests. */
    public boolean hasPlayerWithin(Position center, double radius) {
        SpatialIndex space = spaces.get(center.space());
        if (space != null) {
            for (int i = space.searchMoving(center.x(), center.y(), center.z(), radius) - 1; i >= 0; i--) {
                if (space.track(space.found()[i]).isPlayer()) {
                    return true;
                }
            }
        }
        return false;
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
