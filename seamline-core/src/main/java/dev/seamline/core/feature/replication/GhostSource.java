package dev.seamline.core.feature.replication;

import dev.seamline.core.cluster.PeerMessage;
import dev.seamline.core.engine.scene.Scene;
import dev.seamline.core.engine.scene.Track;
import dev.seamline.core.engine.scene.Witness;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** What one other node has shown this one of its bodies. */
final class GhostSource {
    private final Scene scene;
    private final Witness witness = new Witness();
    private final Set<String> resting = new LinkedHashSet<>();

    /** Resting bodies that the scene knows at a later epoch. It may yet forget that one, if the ID was used anew. */
    private final Map<String, PeerMessage.Ghost> outdated = new LinkedHashMap<>();

    private List<PeerMessage.Ghost> moving = List.of();
    private List<Track> tracks = List.of();
    private long tick;

    /** The tick as of which it has all resting bodies, or 0. */
    private long completeTick;

    private long heardMs;

    GhostSource(Scene scene) {
        this.scene = scene;
    }

    boolean isNews(PeerMessage.Ghosts message) {
        return tick < message.tick();
    }

    long heardMs() {
        return heardMs;
    }

    /** Returns false if it lacks what the changes to the resting bodies build on. */
    boolean take(PeerMessage.Ghosts message, long nowMs) {
        PeerMessage.Resting news = message.resting();
        boolean complete = news.sinceTick() <= completeTick;
        if (!complete || news.sinceTick() == 0) {
            dropResting();
        }
        if (complete) {
            news.removed().forEach(this::endRest);
            news.added().forEach(this::rest);
        }
        moving = message.moving();
        // A node mostly lists its bodies in the same order as the tick before.
        List<Track> before = tracks;
        tracks = new ArrayList<>(moving.size());
        for (int i = 0; i < moving.size(); i++) {
            tracks.add(i < before.size() ? scene.record(moving.get(i), before.get(i)) : scene.record(moving.get(i)));
        }
        tick = message.tick();
        completeTick = complete ? tick : 0;
        heardMs = nowMs;
        witness.reached(tick);
        return complete;
    }

    private void rest(PeerMessage.Ghost ghost) {
        resting.add(ghost.body().id());
        if (scene.rest(ghost, witness)) {
            outdated.remove(ghost.body().id());
        } else {
            outdated.put(ghost.body().id(), ghost);
        }
    }

    private void endRest(String id) {
        resting.remove(id);
        outdated.remove(id);
        scene.endRest(id, witness);
    }

    void dropResting() {
        resting.forEach(id -> scene.endRest(id, witness));
        resting.clear();
        outdated.clear();
    }

    /** Lists those that do not rest in the open scene. */
    void list() {
        outdated.values().removeIf(ghost -> scene.rest(ghost, witness));
        for (int i = 0; i < tracks.size(); i++) {
            scene.list(moving.get(i), tracks.get(i));
        }
    }
}
