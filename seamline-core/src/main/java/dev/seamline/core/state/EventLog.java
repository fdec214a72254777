package dev.seamline.core.state;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonProperty;
import dev.seamline.core.model.Invariant;
import dev.seamline.core.model.Sizes;
import dev.seamline.core.model.Stored;
import dev.seamline.protocol.Payload;
import dev.seamline.protocol.ServerFrame;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jetbrains.annotations.ApiStatus;

/** A player's unacknowledged events. The annotated fields are stored. */
@JsonInclude(JsonInclude.Include.NON_EMPTY)
@ApiStatus.Internal
public final class EventLog extends Extensible {
    private static final int OVERHEAD_BYTES = 24;

    @JsonProperty
    private long last;

    @JsonProperty
    private long acked;
    /** The newest events, ending with number {@code last}. */
    @JsonProperty
    private ArrayDeque<Stored> kept = new ArrayDeque<>();

    private long bytes;
    private long sealed;
    private long stored;

    /** Adds an event. Returns whether older ones had to go to stay within the limit. */
    public boolean add(Stored event, int maxBytes) {
        last++;
        kept.add(event);
        bytes += bytesOf(event);
        boolean dropped = false;
        while (bytes > maxBytes && kept.size() > 1) {
            dropOldest();
            dropped = true;
        }
        return dropped;
    }

    /** Drops what the client has seen. Returns whether that was news. A client cannot have seen an unstored event. */
    public boolean acknowledge(long seen) {
        if (seen <= acked || seen > stored) {
            return false;
        }
        acked = seen;
        while (oldest() <= seen) {
            dropOldest();
        }
        return true;
    }

    /** The stored events after one, as frames. */
    public List<ServerFrame.Event> after(long number) {
        if (number >= stored) {
            return List.of();
        }
        List<ServerFrame.Event> frames = new ArrayList<>();
        long next = oldest();
        for (Stored event : kept) {
            if (next > number && next <= stored) {
                frames.add(new ServerFrame.Event(next, oldest(), new Payload(event.type(), event.json())));
            }
            next++;
        }
        return frames;
    }

    public Collection<Stored> kept() {
        return Collections.unmodifiableCollection(kept);
    }

    /** Replaces each event by its present form. Returns whether any has changed. */
    public boolean upgrade(UnaryOperator<Stored> present) {
        boolean changed = false;
        for (int left = kept.size(); left > 0; left--) {
            Stored event = kept.remove();
            Stored next = present.apply(event);
            kept.add(next);
            bytes += bytesOf(next) - bytesOf(event);
            changed |= !next.equals(event);
        }
        return changed;
    }

    boolean isBlank() {
        return last == 0;
    }

    public long acked() {
        return acked;
    }

    public long stored() {
        return stored;
    }

    private long oldest() {
        return last - kept.size() + 1;
    }

    private void dropOldest() {
        bytes -= bytesOf(kept.remove());
    }

    private static int bytesOf(Stored event) {
        return OVERHEAD_BYTES + event.type().length() + Sizes.utf8(event.json());
    }

    void loaded() {
        bytes = kept.stream().mapToLong(EventLog::bytesOf).sum();
    }

    void seal() {
        sealed = last;
    }

    void commit() {
        Invariant.check(stored <= sealed && sealed <= last, "a stored event stays stored");
        stored = sealed;
    }
}
