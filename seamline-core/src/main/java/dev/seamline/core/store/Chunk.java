package dev.seamline.core.store;

import java.util.Comparator;
import org.jetbrains.annotations.ApiStatus;
import org.jspecify.annotations.Nullable;

/**
 * A piece of a long JSON column. The column's whole text is what the entity's row holds of it, and then its chunks by
 * rising place. So a change rewrites only the chunks that it touches.
 *
 * @param place above 0, and unique within its column
 * @param text never empty, and never half of a surrogate pair. Null in a write that deletes the chunk
 */
@ApiStatus.Internal
public record Chunk(Column column, long place, @Nullable String text) {
    /** The order in which chunks are joined. */
    public static final Comparator<Chunk> IN_ORDER =
            Comparator.comparing(Chunk::column).thenComparingLong(Chunk::place);

    /** The columns that may have chunks. The store holds their positions, so a new one goes last. */
    public enum Column {
        STATE,
        WALLET,
        PENDING,
        RUNTIME
    }
}
