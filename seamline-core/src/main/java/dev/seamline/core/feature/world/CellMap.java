package dev.seamline.core.feature.world;

import dev.seamline.api.EntityId;
import dev.seamline.api.Position;
import dev.seamline.api.WorldRules.WorldSpec;
import dev.seamline.core.config.Limit;
import dev.seamline.core.engine.entity.Residents;
import dev.seamline.core.model.NodeId;
import dev.seamline.core.port.Env;
import dev.seamline.core.rules.Grid;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Which node has each cell, as far as this node knows. It only steers; the store's fence decides.
 *
 * <p>Nodes hear of a cell's new owner at different times. So bodies follow a cell only once every node should be sending
 * ghosts to that owner, and the earlier owner is sent them until its bodies have left.
 */
public final class CellMap {
    private static final int BODIES_LEAVE_MS = 2_000;

    private record Past(Map<EntityId, NodeId> owners, long untilMs) {}

    private final Env env;
    private final Residents residents;
    private final Grid grid;
    private final int strayRings;
    private final int ghostRings;
    /** By cell, as far as they have been asked for. */
    private final List<@Nullable List<NodeId>> watchers;

    private final Deque<Past> past = new ArrayDeque<>();
    private final long[] settledAtMs;
    private Map<EntityId, NodeId> surveyed = Map.of();
    private long version;

    /** By cell, the other node that the survey names. */
    private final @Nullable NodeId[] peers;

    public CellMap(Env env, Residents residents, Grid grid) {
        this.env = env;
        this.residents = residents;
        this.grid = grid;
        settledAtMs = new long[grid.cells()];
        peers = new NodeId[grid.cells()];
        watchers = new ArrayList<>(Collections.nCopies(grid.cells(), null));
        // A viewer may stand a buffer's width or its range outside its node's cells, and further while its handoff
        // waits.
        WorldSpec world = grid.world();
        strayRings = ringsFor(Math.max(world.bufferWidth(), env.rules().longestRange()) + world.cellSize() / 4);
        ghostRings = strayRings
                + ringsFor(Math.max(
                        env.rules().wakeRadius(),
                        world.viewRadius()
                                + (env.rules().hasCombat() ? env.rules().largestRadius() : 0)));
    }

    private int ringsFor(double distance) {
        return (int) Math.min(grid.cells(), Math.ceil(distance / grid.world().cellSize()));
    }

    public Grid grid() {
        return grid;
    }

    public void surveyed(Map<EntityId, NodeId> owners) {
        long nowMs = env.nowMs();
        int noticeMs = env.limit(Limit.SURVEY_MS) + 2 * env.rules().tickMs();
        if (!owners.equals(surveyed)) {
            for (int cell = 0; cell < settledAtMs.length; cell++) {
                NodeId owner = owners.get(grid.id(cell));
                if (!Objects.equals(owner, surveyed.get(grid.id(cell)))) {
                    peers[cell] = env.self().equals(owner) ? null : owner;
                    settledAtMs[cell] = nowMs + noticeMs;
                }
            }
            past.add(new Past(surveyed, nowMs + noticeMs + BODIES_LEAVE_MS));
            surveyed = owners;
            forgetWatchers();
        }
        if (past.removeIf(old -> old.untilMs() <= nowMs)) {
            forgetWatchers();
        }
    }

    private void forgetWatchers() {
        Collections.fill(watchers, null);
        version++;
    }

    /** Rises whenever the owner or the {@link #watchers} of a cell may have changed. */
    public long version() {
        return version;
    }

    /** Whether this node knows every body within reach of a place. */
    public boolean isWatched(Position place) {
        EntityId home = grid.homeAt(place);
        int cell = grid.cellOf(home);
        return residents.get(home) != null
                || (cell >= 0 && ownersAround(cell, strayRings).anyMatch(env.self()::equals));
    }

    boolean isOwn(int cell) {
        return residents.get(grid.id(cell)) != null;
    }

    /** The other node that has had the cell for long enough to be sent its bodies. */
    @Nullable
    NodeId settledPeer(int cell, long nowMs) {
        return nowMs < settledAtMs[cell] ? null : peers[cell];
    }

    /** The other nodes whose entities may see into a cell. A match's space has none. */
    public List<NodeId> watchers(int cell) {
        if (cell < 0) {
            return List.of();
        }
        List<NodeId> known = watchers.get(cell);
        if (known == null) {
            known = ownersAround(cell, ghostRings)
                    .filter(owner -> !owner.equals(env.self()))
                    .distinct()
                    .toList();
            watchers.set(cell, known);
        }
        return known;
    }

    private Stream<NodeId> ownersAround(int cell, int rings) {
        return Stream.concat(Stream.of(surveyed), past.stream().map(Past::owners))
                .flatMap(owners -> grid.around(cell, rings).mapToObj(near -> owners.get(grid.id(near))))
                .filter(Objects::nonNull);
    }
}
