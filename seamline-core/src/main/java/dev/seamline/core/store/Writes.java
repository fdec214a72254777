package dev.seamline.core.store;

import dev.seamline.api.EntityId;
import java.util.ArrayList;
import java.util.List;
import org.jetbrains.annotations.ApiStatus;

/** What a batch changes. An entity is in at most one of the first three lists. */
@ApiStatus.Internal
public record Writes(
        List<EntityRow> created,
        List<Update> updated,
        List<Fence> deleted,
        List<Transfer> transfers,
        List<Message> sent,
        List<Message> consumed,
        List<UsedKey> keys,
        List<ResultRow> results,
        List<OutboxEvent> outbox,
        List<PageRow> pages) {
    /** Replaces a row that the batch's node owns at {@code epoch}. The new row may name another owner and epoch. The chunks that it does not list stay. */
    public record Update(long epoch, EntityRow row) {}

    /** An entity that the batch's node owns at {@code epoch}. Its chunks go with its row. */
    public record Fence(EntityId entity, long epoch) {}

    /** Empty lists to fill. */
    public static Writes open() {
        return new Writes(
                new ArrayList<>(),
                new ArrayList<>(),
                new ArrayList<>(),
                new ArrayList<>(),
                new ArrayList<>(),
                new ArrayList<>(),
                new ArrayList<>(),
                new ArrayList<>(),
                new ArrayList<>(),
                new ArrayList<>());
    }

    public int size() {
        return created.size()
                + updated.size()
                + deleted.size()
                + transfers.size()
                + sent.size()
                + consumed.size()
                + keys.size()
                + results.size()
                + outbox.size()
                + pages.size();
    }
}
