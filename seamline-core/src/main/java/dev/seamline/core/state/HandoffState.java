package dev.seamline.core.state;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonProperty;
import dev.seamline.api.EntityId;
import java.util.List;
import java.util.Map;
import org.jetbrains.annotations.ApiStatus;
import org.jspecify.annotations.Nullable;

/**
 * What is not worth storing, but must survive a handoff. It is in the cutover's row, and in no later one.
 *
 * @param whole set for a cell or a match: whether these are all its ephemeral entities
 */
@JsonInclude(JsonInclude.Include.NON_EMPTY)
@ApiStatus.Internal
public record HandoffState(
        @JsonProperty("herd") @Nullable List<Member> ephemerals,
        @Nullable Boolean whole,
        @Nullable Map<String, Long> respawnAtMs,
        @JsonProperty("strides") @Nullable List<InputHistory.Entry> inputHistory) {
    /** An ephemeral entity. */
    @JsonInclude(JsonInclude.Include.NON_NULL)
    public record Member(
            EntityId id,
            int stateVersion,
            String state,
            @Nullable String components,
            RuntimeData runtime) {}
}
