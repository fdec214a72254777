package dev.seamline.core.state;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.seamline.api.Delivery;
import dev.seamline.api.Goods;
import dev.seamline.api.spec.Trigger;
import dev.seamline.core.model.Digest;
import dev.seamline.core.model.Stored;
import dev.seamline.protocol.Json;
import java.util.List;
import org.jetbrains.annotations.ApiStatus;
import org.jspecify.annotations.Nullable;

/**
 * One run of one of a match's handlers, with all that it could read apart from the match's state and components.
 *
 * @param record what the handler was given, if anything
 * @param wallet as the handler found it, if it is not as the step before found it
 * @param status likewise
 * @param names the unique names that the handler was given for spawns, items and calls
 * @param parts which of several handlers for its trigger ran, by their places
 * @param content the version of the content that the handler read, if it read any
 */
@JsonInclude(JsonInclude.Include.NON_EMPTY)
@ApiStatus.Internal
public record ReplayStep(
        Trigger trigger,
        long atMs,
        long seed,
        @Nullable Stored record,
        @Nullable Delivery delivery,
        @Nullable Goods wallet,
        @Nullable MatchStatus status,
        @Nullable List<String> names,
        @Nullable List<Integer> parts,
        @Nullable Long content) {
    public ReplayStep withContent(long version) {
        return new ReplayStep(trigger, atMs, seed, record, delivery, wallet, status, names, parts, version);
    }

    /** The digest of a log that had one digest before this step. */
    public long chainedTo(long digest) {
        return Digest.of(Long.toString(digest), Json.write(this));
    }
}
