package dev.seamline.core.entity;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.seamline.api.EntityId;
import dev.seamline.api.spec.KindSpec;
import dev.seamline.core.rules.Rulebook;
import dev.seamline.core.rules.State;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What is not worth storing, but must survive a handoff. It is in the cutover's row, and in no later one. */
@JsonInclude(JsonInclude.Include.NON_EMPTY)
public record Baggage(
        @Nullable List<Member> herd,
        @Nullable Map<String, Long> respawnAtMs,
        @Nullable List<Strides.Stride> strides) {
    /** A larger row could not cross a link. The youngest members past it are lost, as in a crash. */
    public static final int MAX_HERD_CHARS = 2 << 20;

    /** An ephemeral entity. */
    public record Member(EntityId id, int stateVersion, String state, RuntimeData runtime) {}

    static @Nullable Baggage of(Resident resident) {
        Herd herd = resident.herd;
        if (herd != null) {
            List<Member> members = herd.members().stream()
                    .limit(fitting(herd))
                    .map(Baggage::packed)
                    .toList();
            return new Baggage(members, herd.respawnAtMs(), null);
        }
        return resident.strides == null ? null : new Baggage(null, null, resident.strides.all());
    }

    /** How many of an entity's ephemeral entities a handoff would leave behind. */
    public static int leftBehindBy(Resident resident) {
        return resident.herd == null ? 0 : resident.herd.members().size() - fitting(resident.herd);
    }

    private static int fitting(Herd herd) {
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

    void unpack(Resident resident, Rulebook rules) {
        if (strides != null) {
            resident.strides = new Strides(strides);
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
