package dev.seamline.core.state;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.seamline.api.EntityId;
import dev.seamline.api.spec.KindSpec;
import dev.seamline.core.engine.entity.Ephemerals;
import dev.seamline.core.engine.entity.Resident;
import dev.seamline.core.record.State;
import dev.seamline.core.rules.Rulebook;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What is not worth storing, but must survive a handoff. It is in the cutover's row, and in no later one. */
@JsonInclude(JsonInclude.Include.NON_EMPTY)
public record HandoffState(
        @Nullable List<Member> herd,
        @Nullable Map<String, Long> respawnAtMs,
        @Nullable List<InputHistory.Stride> strides) {
    /** A larger row could not cross a link. The youngest members past it are lost, as in a crash. */
    public static final int MAX_HERD_CHARS = 2 << 20;

    /** An ephemeral entity. */
    public record Member(EntityId id, int stateVersion, String state, RuntimeData runtime) {}

    public static @Nullable HandoffState of(Resident resident) {
        Ephemerals herd = resident.herd;
        if (herd != null) {
            List<Member> members = herd.members().stream()
                    .limit(fitting(herd))
                    .map(HandoffState::packed)
                    .toList();
            return new HandoffState(members, herd.respawnAtMs(), null);
        }
        return resident.strides == null ? null : new HandoffState(null, null, resident.strides.all());
    }

    /** How many of an entity's ephemeral entities a handoff would leave behind. */
    public static int leftBehindBy(Resident resident) {
        return resident.herd == null ? 0 : resident.herd.members().size() - fitting(resident.herd);
    }

    private static int fitting(Ephemerals herd) {
        int count = 0;
        long chars = 0;
        for (Resident member : herd.members()) {
            chars += requireNonNull(member.state).json().length()
                    + member.runtime.timers.stream().mapToInt(Timer::bytes).sum();
            count += chars <= MAX_HERD_CHARS ? 1 : 0;
        }
        return count;
    }

    private static Member packed(Resident member) {
        State state = requireNonNull(member.state);
        return new Member(member.id, state.version(), state.json(), member.runtime);
    }

    public void unpack(Resident resident, Rulebook rules) {
        if (strides != null) {
            resident.strides = new InputHistory(strides);
        }
        if (respawnAtMs != null) {
            resident.herd().respawnAtMs().putAll(respawnAtMs);
        }
        for (Member member : herd == null ? List.<Member>of() : herd) {
            // One of a kind that this build lacks is left out, as a crash would have left it.
            KindSpec kind = rules.kindNamed(member.id().kind());
            if (kind != null) {
                State state = State.read(rules.codecOf(kind.state()), member.stateVersion(), member.state());
                resident.herd().add(member.id(), kind, state, member.runtime());
            }
        }
    }
}
