package dev.seamline.client;

import dev.seamline.protocol.Payload;
import dev.seamline.protocol.ServerFrame;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.Consumer;

/** Shows each reliable event once, in order. */
final class Events {
    /** Past this many early events the latest is dropped; the server sends it again. */
    static final int MAX_EARLY = 256;

    private final NavigableMap<Long, Payload> early = new TreeMap<>();
    private final Notices notices;

    /** Whose events are counted, or empty before the first welcome. */
    private String player = "";

    /** The last event put in line for the game. */
    private long released;
    /** The last event that has reached the game. Acks and saves use this one, so that a crash skips none. */
    private volatile long seen;

    Events(Notices notices) {
        this.notices = notices;
    }

    void restore(SavedSession saved) {
        player = saved.player();
        released = saved.eventsSeen();
        seen = released;
    }

    void welcomed(ServerFrame.Welcome welcome) {
        early.clear();
        if (!welcome.player().equals(player)) {
            // At once, since an ack with another player's count would drop events unseen.
            player = welcome.player();
            released = welcome.eventsAcked();
            seen = released;
        }
        // A count past the last event belongs to another history, as when the store was replaced.
        long resumeAfter =
                released > welcome.lastEvent() ? welcome.eventsAcked() : Math.max(released, welcome.eventsAcked());
        releaseThrough(resumeAfter, unused -> {});
    }

    /** Returns whether there is something new to acknowledge. */
    boolean received(ServerFrame.Event event) {
        long before = released;
        if (event.number() > released) {
            early.put(event.number(), event.payload());
        }
        while (!early.isEmpty()) {
            long next = released + 1;
            long firstAvailable = Math.min(early.firstKey(), event.oldest());
            Payload payload = early.remove(next);
            if (payload != null) {
                releaseThrough(next, listener -> listener.onEvent(new GameEvent(next, payload)));
            } else if (next < firstAvailable) {
                releaseThrough(firstAvailable - 1, listener -> listener.onEventsLost(next, firstAvailable - 1));
            } else {
                break;
            }
        }
        if (early.size() > MAX_EARLY) {
            early.pollLastEntry();
        }
        return released > before;
    }

    String player() {
        return player;
    }

    /** Whether events are in line that have not reached the game yet. */
    boolean isShowing() {
        return seen < released;
    }

    long seen() {
        return seen;
    }

    private void releaseThrough(long number, Consumer<ClientListener> call) {
        released = number;
        notices.tell(listener -> {
            seen = number;
            call.accept(listener);
        });
    }
}
