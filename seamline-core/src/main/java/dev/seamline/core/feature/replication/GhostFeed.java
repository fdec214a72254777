package dev.seamline.core.feature.replication;

import dev.seamline.core.cluster.PeerMessage;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The resting bodies that one other node should know. Each change to them is sent every tick, until that node has it. */
final class GhostFeed {
    /** {@code ghost} is null if the body has stopped resting there. The message of {@code tick} is the first to say so. */
    private record Change(PeerMessage.@Nullable Ghost ghost, long tick) {}

    private final Map<String, PeerMessage.Ghost> resting = new LinkedHashMap<>();
    private final Map<String, Change> unconfirmed = new LinkedHashMap<>();

    /** The last tick that the other node has confirmed, or 0 while it must be sent all. */
    private long confirmedTick;

    /** What the other node says of earlier messages is outdated. */
    private long startedTick;

    GhostFeed(long nextTick) {
        startedTick = nextTick;
    }

    void add(PeerMessage.Ghost ghost, long nextTick) {
        resting.put(ghost.body().id(), ghost);
        unconfirmed.put(ghost.body().id(), new Change(ghost, nextTick));
    }

    void remove(String id, long nextTick) {
        resting.remove(id);
        unconfirmed.put(id, new Change(null, nextTick));
    }

    boolean isEmpty() {
        return resting.isEmpty();
    }

    void seen(PeerMessage.GhostsSeen seen, long nextTick) {
        if (seen.tick() < Math.max(startedTick, confirmedTick)) {
            return;
        }
        if (seen.complete()) {
            confirmedTick = seen.tick();
            unconfirmed.values().removeIf(change -> change.tick() <= seen.tick());
        } else {
            confirmedTick = 0;
            startedTick = nextTick;
        }
    }

    PeerMessage.Resting news() {
        if (confirmedTick == 0) {
            return new PeerMessage.Resting(0, List.copyOf(resting.values()), List.of());
        }
        List<PeerMessage.Ghost> added = new ArrayList<>();
        List<String> removed = new ArrayList<>();
        unconfirmed.forEach((id, change) -> {
            if (change.ghost() == null) {
                removed.add(id);
            } else {
                added.add(change.ghost());
            }
        });
        return new PeerMessage.Resting(confirmedTick, added, removed);
    }
}
