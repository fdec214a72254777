package dev.seamline.core.state;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonProperty;
import dev.seamline.core.model.Invariant;
import dev.seamline.core.model.Stored;
import dev.seamline.core.text.Leaf;
import dev.seamline.core.text.SortedRope;
import dev.seamline.protocol.Payload;
import dev.seamline.protocol.ServerFrame;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jetbrains.annotations.ApiStatus;
import org.jspecify.annotations.Nullable;

/** A player's unacknowledged events. The annotated fields are stored here, and the events as {@code unread} beside them. */
@JsonInclude(JsonInclude.Include.NON_EMPTY)
@ApiStatus.Internal
public final class EventLog extends Extensible {
    private static final SortedRope<Long> NONE = SortedRope.array(Comparator.<Long>naturalOrder());

    @JsonProperty
    private long last;

    @JsonProperty
    private long acked;

    /** Where format 1 has the events. */
    @JsonProperty(value = "kept", access = JsonProperty.Access.WRITE_ONLY)
    private List<Stored> inFormat1 = List.of();

    /** The newest events by their numbers, ending with {@code last}. */
    private SortedRope<Long> unread = NONE;

    private long sealed;
    private long stored;

    /** Adds an event. Returns whether older ones had to go to stay within the limit. */
    public boolean add(Stored event, long maxBytes) {
        unread = unread.with(++last, new Leaf(event));
        boolean dropped = false;
        while (unread.bytes() > maxBytes && oldest() < last) {
            unread = unread.without(oldest());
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
            unread = unread.without(oldest());
        }
        return true;
    }

    /** The first stored event after one, as a frame, if it has any. */
    public ServerFrame.@Nullable Event after(long number) {
        long next = Math.max(number + 1, oldest());
        if (next > stored) {
            return null;
        }
        Stored event = (Stored) ((Leaf) requireNonNull(unread.parts().get(next))).value();
        return new ServerFrame.Event(next, oldest(), new Payload(event.type(), event.json()));
    }

    /** The oldest first. */
    public Collection<Stored> events() {
        return unread.values(Stored.class).values();
    }

    /** The {@code unread} of the {@code runtime} column. */
    public SortedRope<Long> text() {
        return unread;
    }

    /** Replaces each event by its present form. Returns whether any has changed. */
    public boolean upgrade(UnaryOperator<Stored> present) {
        SortedRope<Long> before = unread;
        before.values(Stored.class).forEach((number, event) -> {
            Stored next = present.apply(event);
            unread = next.equals(event) ? unread : unread.with(number, new Leaf(next));
        });
        return unread != before;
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
        return last - unread.parts().size() + 1;
    }

    /** Takes the events of the row that it was read from. */
    void restore(List<Stored> inFormat2) {
        List<Stored> events = inFormat1.isEmpty() ? inFormat2 : inFormat1;
        long number = last - events.size();
        for (Stored event : events) {
            unread = unread.with(++number, new Leaf(event));
        }
        inFormat1 = List.of();
    }

    /** Takes the events of a log that was read from a row with equal ones, which may have had other numbers. */
    public void restore(EventLog same) {
        if (same.last == last) {
            unread = same.unread;
        } else {
            restore(List.copyOf(same.events()));
        }
    }

    void seal() {
        sealed = last;
    }

    void commit() {
        Invariant.check(stored <= sealed && sealed <= last, "a stored event stays stored");
        stored = sealed;
    }
}
