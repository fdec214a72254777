package dev.seamline.core.feature.replication;

import static java.util.Objects.requireNonNull;

import dev.seamline.api.Position;
import dev.seamline.core.cluster.PeerMessage;
import dev.seamline.core.feature.Engine;
import dev.seamline.core.feature.Feature;
import dev.seamline.core.feature.world.CellMap;
import dev.seamline.core.model.NodeId;
import dev.seamline.core.port.Branch;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * Trades read-only copies of bodies, and their signals, with the nodes whose entities may see them. A body that moves is
 * sent each tick, and one that rests only until the other node confirms it.
 */
final class Ghosts extends Feature {
    /** A node that has gone quiet is shown for about as long as its failover takes. */
    private static final int SILENT_MS = 1_000;
    /** A body that left is shown from here until its new owner has surely shown it, so that nobody sees it vanish. */
    private static final int DEPARTED_MS = 500;

    private record Departed(PeerMessage.Ghost ghost, long atMs) {}

    /** This node's resting bodies in one cell, and the nodes whose feeds hold them. */
    private static final class RestingCell {
        final Map<String, PeerMessage.Ghost> bodies = new LinkedHashMap<>();
        List<NodeId> watchers;

        RestingCell(List<NodeId> watchers) {
            this.watchers = watchers;
        }
    }

    private final CellMap cells;
    private final Map<NodeId, GhostSource> sources = new TreeMap<>();
    private final Map<NodeId, GhostFeed> feeds = new TreeMap<>();
    private final Map<Integer, RestingCell> restingCells = new TreeMap<>();
    private final Map<NodeId, List<PeerMessage.PlacedSignal>> heardSignals = new TreeMap<>();
    private final Deque<Departed> departed = new ArrayDeque<>();
    private long cellsVersion;

    /** No message that is still to be sent has an earlier tick. */
    private long nextTick;

    Ghosts(Engine engine, CellMap cells) {
        super(engine);
        this.cells = cells;
    }

    void receive(PeerMessage.Ghosts ghosts) {
        GhostSource source = sources.computeIfAbsent(ghosts.source(), any -> new GhostSource(scene));
        if (source.isNews(ghosts)) {
            boolean complete = source.take(ghosts, env.nowMs());
            if (!complete) {
                env.reached(Branch.RESTING_GHOSTS_ASKED_ANEW, null);
            }
            if (!complete || ghosts.resting().isNews()) {
                env.send(ghosts.source(), new PeerMessage.GhostsSeen(env.self(), ghosts.tick(), complete));
            }
            heardSignals
                    .computeIfAbsent(ghosts.source(), any -> new ArrayList<>())
                    .addAll(ghosts.signals());
        }
    }

    void seen(PeerMessage.GhostsSeen seen) {
        GhostFeed feed = feeds.get(seen.by());
        if (feed != null) {
            feed.seen(seen, nextTick);
        }
    }

    void departed(PeerMessage.Ghost ghost) {
        departed.add(new Departed(ghost, env.nowMs()));
    }

    /** One of this node's bodies has come to rest. */
    void rested(PeerMessage.Ghost ghost) {
        RestingCell cell =
                restingCells.computeIfAbsent(cellOf(ghost), number -> new RestingCell(cells.watchers(number)));
        cell.bodies.put(ghost.body().id(), ghost);
        cell.watchers.forEach(peer -> feed(peer).add(ghost, nextTick));
    }

    void endedRest(PeerMessage.Ghost ghost) {
        RestingCell cell = requireNonNull(restingCells.get(cellOf(ghost)));
        cell.bodies.remove(ghost.body().id());
        cell.watchers.forEach(peer -> feed(peer).remove(ghost.body().id(), nextTick));
        if (cell.bodies.isEmpty()) {
            restingCells.remove(cellOf(ghost));
        }
    }

    /** Sends out this node's moving bodies, which the open scene lists, and adds the ghosts to it. Returns the signals of both. */
    List<PeerMessage.PlacedSignal> exchange(List<PeerMessage.Ghost> moving, long tick, long nowMs) {
        departed.removeIf(body -> nowMs - body.atMs() > DEPARTED_MS);
        for (Departed body : departed) {
            moving.add(body.ghost());
            scene.list(body.ghost(), null);
        }
        if (cellsVersion != cells.version()) {
            cellsVersion = cells.version();
            restingCells.forEach((number, cell) -> follow(cell, cells.watchers(number)));
        }
        List<PeerMessage.PlacedSignal> signals = scene.takeSignals();
        publish(moving, List.copyOf(signals), tick);
        for (Iterator<GhostSource> all = sources.values().iterator(); all.hasNext(); ) {
            GhostSource source = all.next();
            if (nowMs - source.heardMs() > SILENT_MS) {
                source.dropResting();
                all.remove();
            } else {
                source.list();
            }
        }
        heardSignals.values().forEach(signals::addAll);
        heardSignals.clear();
        return signals;
    }

    private void follow(RestingCell cell, List<NodeId> watchers) {
        for (NodeId peer : watchers) {
            if (!cell.watchers.contains(peer)) {
                cell.bodies.values().forEach(ghost -> feed(peer).add(ghost, nextTick));
            }
        }
        for (NodeId peer : cell.watchers) {
            if (!watchers.contains(peer)) {
                cell.bodies.keySet().forEach(id -> feed(peer).remove(id, nextTick));
            }
        }
        cell.watchers = watchers;
    }

    private void publish(List<PeerMessage.Ghost> moving, List<PeerMessage.PlacedSignal> signals, long tick) {
        Map<NodeId, List<PeerMessage.Ghost>> byPeer = new TreeMap<>();
        for (PeerMessage.Ghost ghost : moving) {
            for (NodeId peer : cells.watchers(cellOf(ghost))) {
                byPeer.computeIfAbsent(peer, any -> new ArrayList<>()).add(ghost);
            }
        }
        signals.forEach(placed ->
                watchersOf(placed.at()).forEach(peer -> byPeer.computeIfAbsent(peer, any -> new ArrayList<>())));
        byPeer.keySet().forEach(this::feed);
        feeds.forEach((peer, feed) -> {
            List<PeerMessage.PlacedSignal> near = signals.isEmpty()
                    ? signals
                    : signals.stream()
                            .filter(placed -> watchersOf(placed.at()).contains(peer))
                            .toList();
            List<PeerMessage.Ghost> ghosts = byPeer.getOrDefault(peer, List.of());
            env.send(peer, new PeerMessage.Ghosts(env.self(), tick, ghosts, feed.news(), near));
        });
        // If that last message is lost, the silence after it says the same.
        feeds.entrySet().removeIf(feed -> feed.getValue().isEmpty() && !byPeer.containsKey(feed.getKey()));
        nextTick = tick + 1;
    }

    private GhostFeed feed(NodeId peer) {
        return feeds.computeIfAbsent(peer, any -> new GhostFeed(nextTick));
    }

    private int cellOf(PeerMessage.Ghost ghost) {
        return cells.grid().cellAt(new Position(ghost.body().x(), ghost.body().y(), 0, ghost.space()));
    }

    private List<NodeId> watchersOf(Position at) {
        return cells.watchers(cells.grid().cellAt(at));
    }
}
