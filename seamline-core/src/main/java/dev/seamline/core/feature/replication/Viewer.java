package dev.seamline.core.feature.replication;

import dev.seamline.core.engine.scene.Track;
import dev.seamline.protocol.View;
import java.util.ArrayDeque;
import java.util.Deque;

/** What one connection was sent and has not yet acknowledged, and the view that it last did. */
final class Viewer {
    /** A client that acknowledges nothing gets only one snapshot in this many, so it costs little. */
    private static final int SILENT_TICKS = 10;

    final long generation;

    /** Its last view did not fit the budget, so the next is not tried whole first. */
    boolean rationed;

    /** In a crowd that is too large for a view, those who were last chosen from it. */
    Track[] chosen = Shown.NOTHING.tracks;

    /** It is 0 outside such a crowd. */
    long chooseAtTick;

    private final Deque<Shown> unacknowledged = new ArrayDeque<>();
    private Shown base = Shown.NOTHING;

    Viewer(long generation) {
        this.generation = generation;
    }

    void seen(long tick) {
        while (!unacknowledged.isEmpty() && unacknowledged.element().view.tick() <= tick) {
            Shown passed = unacknowledged.remove();
            base = passed.view.tick() == tick ? passed : base;
        }
    }

    boolean wants(long tick) {
        return unacknowledged.size() < View.MAX_BASE_AGE
                || tick - unacknowledged.getLast().view.tick() >= SILENT_TICKS;
    }

    Shown baseAt(long tick) {
        if (tick - base.view.tick() > View.MAX_BASE_AGE) {
            base = Shown.NOTHING;
        }
        return base;
    }

    void sent(Shown sent) {
        if (unacknowledged.size() == View.MAX_BASE_AGE) {
            unacknowledged.remove();
        }
        unacknowledged.add(sent);
    }
}
