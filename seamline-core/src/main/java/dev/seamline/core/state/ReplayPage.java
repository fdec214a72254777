package dev.seamline.core.state;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.seamline.api.EntityId;
import dev.seamline.core.model.Digest;
import dev.seamline.core.model.Stored;
import dev.seamline.protocol.Json;
import java.util.List;
import org.jetbrains.annotations.ApiStatus;
import org.jspecify.annotations.Nullable;

/**
 * A stretch of one match's log.
 *
 * @param epoch of the owner that wrote it. Where two pages hold the same step, the one with the higher epoch counts
 * @param stepsBefore how many steps the match had made before this page
 * @param digestBefore of those steps
 * @param state a snapshot of the match's state after them, or null if the page only goes on from the one before
 * @param components those of the snapshot as they are stored, if the match has any
 */
@ApiStatus.Internal
public record ReplayPage(
        EntityId match,
        long epoch,
        long stepsBefore,
        long digestBefore,
        @Nullable Stored state,
        @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable String components,
        List<ReplayStep> steps) {
    /** The digest of a log that had one digest before this page's snapshot. */
    public long chainedTo(long digest) {
        return state == null
                ? digest
                : Digest.of(Long.toString(digest), Json.write(state) + (components == null ? "" : components));
    }
}
