package dev.seamline.core.state;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.seamline.core.model.Sizes;
import dev.seamline.protocol.Outcome;
import org.jetbrains.annotations.ApiStatus;
import org.jspecify.annotations.Nullable;

/**
 * The first answer to an action.
 *
 * @param digest of the action's payload
 */
@ApiStatus.Internal
public record Receipt(
        long sequence,
        long digest,
        Outcome outcome,
        @JsonInclude(JsonInclude.Include.NON_EMPTY) String detail) {
    private static final int OVERHEAD_BYTES = 80;

    public Receipt(long sequence, long digest, Outcome outcome, @Nullable String detail) {
        this.sequence = sequence;
        this.digest = digest;
        this.outcome = outcome;
        this.detail = detail == null ? "" : detail;
    }

    int bytes() {
        return OVERHEAD_BYTES + Sizes.utf8(detail);
    }
}
