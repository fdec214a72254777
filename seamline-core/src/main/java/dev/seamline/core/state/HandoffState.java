package dev.seamline.core.state;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.seamline.api.EntityId;
import java.util.List;
import java.util.Map;
import org.jetbrains.annotations.ApiStatus;
import org.jspecify.annotations.Nullable;

/** What is not worth storing, but must survive a handoff. It is in the cutover's row, and in no later one. */
@JsonInclude(JsonInclude.Include.NON_EMPTY)
@ApiStatus.Internal
public record HandoffState(
        @Nullable List<Member> herd,
        @Nullable Map<String, Long> respawnAtMs,
        @Nullable List<InputHistory.Stride> strides) {
    /** An ephemeral entity. */
    public record Member(EntityId id, int stateVersion, String state, RuntimeData runtime) {}
}
