package dev.seamline.client;

import dev.seamline.protocol.ClientFrame;
import dev.seamline.protocol.MalformedFrameException;
import dev.seamline.protocol.ServerFrame;
import dev.seamline.protocol.Status;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Puts each status together from its parts and the one before it. */
final class Statuses {
    /** A snapshot may be written against a status that later ones have overtaken. */
    private static final int KEPT = 8;

    private final Notices notices;

    /** Those of this connection, the newest last. */
    private final Deque<Status> recent = new ArrayDeque<>();

    private final NavigableMap<Integer, ServerFrame.Status> parts = new TreeMap<>();
    private long series;
    private int partsInOrder;

    /** The newest of any connection. */
    private Status last = Status.NOTHING;

    private @Nullable PlayerStatus shown;

    Statuses(Notices notices) {
        this.notices = notices;
    }

    /** The store may have been restored or replaced meanwhile, so no version of an earlier connection is a base. */
    void welcomed() {
        recent.clear();
        startSeries(0);
    }

    /**
     * Returns whether the server waits for an ack, to send more or to send it again.
     *
     * @throws MalformedFrameException if it does not fit its base
     */
    boolean received(ServerFrame.Status frame) {
        if (!recent.isEmpty() && frame.version() <= version()) {
            return false;
        }
        Status base = baseOf(frame);
        if (base == null) {
            return true;
        }
        ServerFrame.Status.Part part = frame.part();
        if (part.count() == 1) {
            show(base.after(List.of(frame)));
            return false;
        }
        if (part.series() > series) {
            startSeries(part.series());
        }
        if (part.series() == series) {
            requireOneStatus(frame, parts.isEmpty() ? frame : parts.firstEntry().getValue());
            parts.put(part.index(), frame);
            while (parts.containsKey(partsInOrder)) {
                partsInOrder++;
            }
            if (partsInOrder == part.count()) {
                show(base.after(List.copyOf(parts.values())));
            }
        }
        return true;
    }

    private static void requireOneStatus(ServerFrame.Status frame, ServerFrame.Status other) {
        if (frame.version() != other.version()
                || frame.baseVersion() != other.baseVersion()
                || frame.part().count() != other.part().count()) {
            throw new MalformedFrameException("the parts of one series are of different statuses");
        }
    }

    private void startSeries(long number) {
        series = number;
        parts.clear();
        partsInOrder = 0;
    }

    private void show(Status next) {
        PlayerStatus newest = new PlayerStatus(next, last);
        if (recent.size() == KEPT) {
            recent.remove();
        }
        recent.add(next);
        // While acks name parts that can never be used, the server would only send the rest of them again.
        ServerFrame.Status waiting = parts.isEmpty() ? null : parts.firstEntry().getValue();
        if (waiting != null && (waiting.version() <= next.version() || baseOf(waiting) == null)) {
            startSeries(series);
        }
        last = next;
        shown = newest;
        notices.tell(listener -> listener.onStatus(newest));
    }

    private @Nullable Status baseOf(ServerFrame.Status frame) {
        return frame.baseVersion() == 0 ? Status.NOTHING : find(frame.baseVersion());
    }

    private @Nullable Status find(long version) {
        for (Iterator<Status> newestFirst = recent.descendingIterator(); newestFirst.hasNext(); ) {
            Status status = newestFirst.next();
            if (status.version() == version) {
                return status;
            }
        }
        return null;
    }

    /** The state of one of the latest statuses, if it is among them. */
    @Nullable
    CharSequence stateAt(long version) {
        Status status = find(version);
        return status == null ? null : status.state();
    }

    Optional<PlayerStatus> newest() {
        return Optional.ofNullable(shown);
    }

    long revision() {
        return last.revision();
    }

    private long version() {
        return recent.isEmpty() ? 0 : last.version();
    }

    ClientFrame.Ack ack(long answeredBelow, long eventsSeen) {
        return new ClientFrame.Ack(answeredBelow, eventsSeen, version(), parts.isEmpty() ? 0 : series, partsInOrder);
    }
}
