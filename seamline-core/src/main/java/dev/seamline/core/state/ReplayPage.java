package dev.seamline.core.state;

import dev.seamline.api.EntityId;
import dev.seamline.core.model.Digest;
import dev.seamline.core.model.Stored;
import dev.seamline.protocol.Json;
import java.util.List;

/**
 * A stretch of one match's log. Each starts with a snapshot, so a page that a crash has lost spoils no other.
 *
 * @param epoch of the owner that wrote it. Where two pages hold the same step, the one with the higher epoch counts
 * @param stepsBefore how many steps the match had made before this page
 * @param digestBefore of those steps
 * @param state the match's state after them
 */
public record ReplayPage(
        EntityId match, long epoch, long stepsBefore, long digestBefore, Stored state, List<ReplayStep> steps) {
    /** The digest of a log that had one digest before this page's snapshot. */
    public long chainedTo(long digest) {
        return Digest.of(Long.toString(digest), Json.write(state));
    }
}
