package dev.seamline.core.feature.player;

import dev.seamline.core.state.EventLog;
import dev.seamline.protocol.ServerFrame;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.function.Consumer;

/** Sends one connection its stored events in order, no faster than the client acknowledges them. */
final class EventFeed {
    /** What may be on its way at once, so that it fits in a socket's buffer. */
    private static final int WINDOW_CHARS = 64 * 1024;

    private static final int FRAME_CHARS = 16;

    private final EventLog log;
    private final Consumer<ServerFrame> client;
    private final Deque<ServerFrame.Event> underWay = new ArrayDeque<>(1);
    private final Patience patience = new Patience();
    private int charsUnderWay;
    private long sent;
    private long released;

    /** {@code sent} is the last event that the client is taken to have been sent. */
    EventFeed(EventLog log, Consumer<ServerFrame> client, long sent) {
        this.log = log;
        this.client = client;
        this.sent = sent;
        released = sent;
    }

    /** The stored events up to this one may go. */
    void release(long number, long nowMs) {
        released = Math.max(released, number);
        tell(nowMs);
    }

    int charsUnderWay() {
        return charsUnderWay;
    }

    private void tell(long nowMs) {
        while (charsUnderWay < WINDOW_CHARS) {
            ServerFrame.Event event = log.after(sent);
            if (event == null || event.number() > released) {
                return;
            }
            if (underWay.isEmpty()) {
                patience.restart(nowMs);
            }
            sent = event.number();
            underWay.add(event);
            charsUnderWay += charsOf(event);
            client.accept(event);
        }
    }

    /** Whether events that may go wait for room. */
    boolean awaitsAck() {
        return sent < released && charsUnderWay >= WINDOW_CHARS;
    }

    private static int charsOf(ServerFrame.Event event) {
        return FRAME_CHARS
                + event.payload().type().length()
                + event.payload().json().length();
    }

    /** The log has taken an ack that was news. */
    void acknowledged(long nowMs) {
        while (!underWay.isEmpty() && underWay.element().number() <= log.acked()) {
            charsUnderWay -= charsOf(underWay.remove());
        }
        patience.restart(nowMs);
        tell(nowMs);
    }

    /** Whether a client that has acknowledged nothing new should have got an event by now. */
    boolean isStuck(long seen, long nowMs, long otherChars) {
        return seen < released && patience.isOver(nowMs, charsUnderWay, otherChars);
    }

    void resend(long seen, long nowMs) {
        underWay.clear();
        charsUnderWay = 0;
        sent = seen;
        tell(nowMs);
    }
}
