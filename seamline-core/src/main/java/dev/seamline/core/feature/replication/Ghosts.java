package dev.seamline.core.feature.replication;

import dev.seamline.api.Position;
import dev.seamline.core.cluster.PeerMessage;
import dev.seamline.core.engine.scene.Track;
import dev.seamline.core.feature.Engine;
import dev.seamline.core.feature.Feature;
import dev.seamline.core.feature.world.CellMap;
import dev.seamline.core.model.NodeId;
import dev.seamline.protocol.Body;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Trades read-only copies of bodies, and their signals, with the nodes whose entities may see them. */
final class Ghosts extends Feature {
    /** A node that has gone quiet is shown for about as long as its failover takes. */
    private static final int SILENT_MS = 1_000;
    /** A body that left is shown from here until its new owner has surely shown it, so that nobody sees it vanish. */
    private static final int DEPARTED_MS = 500;

    private record Heard(PeerMessage.Ghosts ghosts, List<Track> tracks, long atMs) {}

    private record Departed(PeerMessage.Ghost ghost, long atMs) {}

    private final CellMap cells;
    private final Map<NodeId, Heard> heard = new TreeMap<>();
    private final Map<NodeId, List<PeerMessage.PlacedSignal>> heardSignals = new TreeMap<>();
    private final Deque<Departed> departed = new ArrayDeque<>();
    private List<NodeId> told = List.of();

    Ghosts(Engine engine, CellMap cells) {
        super(engine);
        this.cells = cells;
    }

    void receive(PeerMessage.Ghosts ghosts) {
        Heard before = heard.get(ghosts.source());
        if (before == null || before.ghosts().tick() < ghosts.tick()) {
            List<Track> tracks = new ArrayList<>(ghosts.ghosts().size());
            ghosts.ghosts().forEach(ghost -> tracks.add(scene.record(ghost)));
            heard.put(ghosts.source(), new Heard(ghosts, tracks, env.nowMs()));
            heardSignals
                    .computeIfAbsent(ghosts.source(), any -> new ArrayList<>())
                    .addAll(ghosts.signals());
        }
    }

    void departed(PeerMessage.Ghost ghost) {
        departed.add(new Departed(ghost, env.nowMs()));
    }

    /** Sends out this node's bodies, which the open scene lists, and adds the ghosts to it. Returns the signals of both. */
    List<PeerMessage.PlacedSignal> exchange(List<PeerMessage.Ghost> own, long tick, long nowMs) {
        departed.removeIf(body -> nowMs - body.atMs() > DEPARTED_MS);
        for (Departed body : departed) {
            own.add(body.ghost());
            scene.list(body.ghost(), null);
        }
        List<PeerMessage.PlacedSignal> signals = scene.takeSignals();
        publish(own, List.copyOf(signals), tick);
        heard.values().removeIf(peer -> nowMs - peer.atMs() > SILENT_MS);
        for (Heard peer : heard.values()) {
            for (int i = 0; i < peer.tracks().size(); i++) {
                scene.list(peer.ghosts().ghosts().get(i), peer.tracks().get(i));
            }
        }
        heardSignals.values().forEach(signals::addAll);
        heardSignals.clear();
        return signals;
    }

    private void publish(List<PeerMessage.Ghost> own, List<PeerMessage.PlacedSignal> signals, long tick) {
        Map<NodeId, List<PeerMessage.Ghost>> byPeer = new TreeMap<>();
        for (PeerMessage.Ghost ghost : own) {
            Body body = ghost.body();
            for (NodeId peer : watchersOf(new Position(body.x(), body.y(), 0, ghost.space()))) {
                byPeer.computeIfAbsent(peer, any -> new ArrayList<>()).add(ghost);
            }
        }
        signals.forEach(placed ->
                watchersOf(placed.at()).forEach(peer -> byPeer.computeIfAbsent(peer, any -> new ArrayList<>())));
        List<NodeId> watching = List.copyOf(byPeer.keySet());
        told.forEach(peer -> byPeer.putIfAbsent(peer, List.of()));
        told = watching;
        byPeer.forEach((peer, ghosts) -> {
            List<PeerMessage.PlacedSignal> near = signals.isEmpty()
                    ? signals
                    : signals.stream()
                            .filter(placed -> watchersOf(placed.at()).contains(peer))
                            .toList();
            env.send(peer, new PeerMessage.Ghosts(env.self(), tick, ghosts, near));
        });
    }

    private List<NodeId> watchersOf(Position at) {
        return cells.watchers(cells.grid().cellAt(at));
    }
}
