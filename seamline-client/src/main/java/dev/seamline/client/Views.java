package dev.seamline.client;

import dev.seamline.protocol.ClientFrame;
import dev.seamline.protocol.DeltaReader;
import dev.seamline.protocol.ServerFrame;
import dev.seamline.protocol.View;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Keeps the newest snapshot, with the earlier views that the next may be written against. */
final class Views {
    /** How long an acknowledgement waits for an input to travel with. */
    private static final long SEEN_DELAY_MS = 100;

    private final Notices notices;
    private final Deque<View> bases = new ArrayDeque<>();
    private final Statuses statuses;
    private @Nullable WorldSnapshot snapshot;

    private long epoch;
    private long tick;
    private long seenDueMs = Connection.NEVER;

    Views(Notices notices, Statuses statuses) {
        this.statuses = statuses;
        this.notices = notices;
    }

    /** The store may have been restored or replaced meanwhile, so no number of an earlier connection counts. */
    void welcomed() {
        epoch = 0;
        tick = 0;
        bases.clear();
        seenDueMs = Connection.NEVER;
    }

    /** Returns the snapshot if it is now the newest. Throws a {@link MalformedFrameException} if it is damaged. */
    @Nullable
    WorldSnapshot received(ServerFrame.Snapshot frame, long nowMs) {
        if (frame.epoch() < epoch || (frame.epoch() == epoch && frame.tick() <= tick)) {
            return null;
        }
        View base = baseOf(frame);
        View view = base == null ? null : DeltaReader.read(base, frame.tick(), frame.delta(), statuses::stateAt);
        if (base == null || view == null) {
            return null;
        }
        if (frame.epoch() != epoch) {
            bases.clear();
        }
        bases.add(view);
        while (bases.element().tick() < Math.max(base.tick(), view.tick() - View.MAX_BASE_AGE)) {
            bases.remove();
        }
        epoch = frame.epoch();
        tick = frame.tick();
        seenDueMs = Math.min(seenDueMs, nowMs + SEEN_DELAY_MS);
        WorldSnapshot newest = new WorldSnapshot(epoch, frame.node(), frame.appliedInput(), view);
        snapshot = newest;
        notices.tell(listener -> listener.onSnapshot(newest));
        return newest;
    }

    private @Nullable View baseOf(ServerFrame.Snapshot frame) {
        if (frame.baseAge() == 0) {
            return View.EMPTY;
        }
        for (View view : bases) {
            if (frame.epoch() == epoch && view.tick() == frame.tick() - frame.baseAge()) {
                return view;
            }
        }
        return null;
    }

    long seenDueMs() {
        return seenDueMs;
    }

    /** Acknowledges the newest snapshot, unless that is done. */
    void acknowledge(Connection connection) {
        if (seenDueMs != Connection.NEVER && connection.isWelcomed()) {
            seenDueMs = Connection.NEVER;
            connection.send(new ClientFrame.Seen(epoch, tick));
        }
    }

    Optional<WorldSnapshot> snapshot() {
        return Optional.ofNullable(snapshot);
    }
}
