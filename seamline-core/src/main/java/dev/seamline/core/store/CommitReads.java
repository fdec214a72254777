package dev.seamline.core.store;

import dev.seamline.api.EntityId;
import dev.seamline.core.model.NodeId;
import java.util.List;
import java.util.Map;
import org.jetbrains.annotations.ApiStatus;
import org.jspecify.annotations.Nullable;

/**
 * The batch is in, now or from before, and this is what its reads found.
 *
 * @param rows the rows of all claimed groups that the node owns, whether it got them now or earlier, each with
 *     all of its chunks
 * @param owners the live owner of each entity asked for that has one
 * @param messages read after the rows, so none that an earlier owner consumed is among them
 * @param keys those that are used
 * @param earlier the results that the reported matches had before this call
 * @param incidents null unless they were asked for
 */
@ApiStatus.Internal
public record CommitReads(
        List<EntityRow> rows,
        Map<EntityId, NodeId> owners,
        List<Message> messages,
        List<UsedKey> keys,
        Map<EntityId, ResultRow> earlier,
        @Nullable Incidents incidents)
        implements CommitResult {
    public static final CommitReads NOTHING =
            new CommitReads(List.of(), Map.of(), List.of(), List.of(), Map.of(), null);
}
