package dev.seamline.core.state;

import dev.seamline.api.Position;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import org.jetbrains.annotations.ApiStatus;
import org.jspecify.annotations.Nullable;

/** Where a player's latest inputs moved it from, so that an attack which comes late starts where it was made. */
@ApiStatus.Internal
public final class InputHistory {
    /** An input, when it was applied, and where the player was before it. */
    public record Entry(long input, long atMs, Position from) {}

    private final Deque<Entry> recent;

    public InputHistory(List<Entry> earlier) {
        recent = new ArrayDeque<>(earlier);
    }

    /** Adds one, and forgets those from before a time and those past a count. */
    public void add(Entry entry, long oldestMs, int most) {
        recent.add(entry);
        while (recent.element().atMs() < oldestMs || recent.size() > most) {
            recent.remove();
        }
    }

    /** Where the player was after an input, but no earlier than a time. Null if no later input was applied. */
    public @Nullable Position after(long input, long oldestMs) {
        for (Entry entry : recent) {
            if (entry.input() > input && entry.atMs() >= oldestMs) {
                return entry.from();
            }
        }
        return null;
    }

    public List<Entry> all() {
        return List.copyOf(recent);
    }
}
