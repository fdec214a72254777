package dev.seamline.core.engine.entity;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.seamline.api.EntityId;
import dev.seamline.api.KindRules.KindSpec;
import dev.seamline.api.spec.Role;
import dev.seamline.core.model.NodeId;
import dev.seamline.core.record.State;
import dev.seamline.core.rules.Grid;
import dev.seamline.core.rules.Rulebook;
import dev.seamline.core.state.HandoffState;
import dev.seamline.core.state.InputHistory;
import dev.seamline.core.state.MatchStatus;
import dev.seamline.core.state.RuntimeData;
import dev.seamline.core.state.Timer;
import dev.seamline.core.state.WalletState;
import dev.seamline.core.store.EntityRow;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Turns residents into rows and back. */
public final class ResidentRows {
    /** A larger row could not cross a link. The youngest ephemeral entities past it are lost, as in a crash. */
    public static final int MAX_EPHEMERAL_CHARS = 2 << 20;

    private ResidentRows() {}

    /** The row of an entity that stays on this node. */
    public static EntityRow staying(Resident resident, NodeId self) {
        return row(resident, self, resident.epoch, resident.handoff, null);
    }

    /** The row that gives an entity to another node. */
    public static EntityRow handedOff(Resident resident, NodeId target, String handoff) {
        resident.runtime.handoffState = handoffStateOf(resident);
        EntityRow row = row(resident, target, resident.epoch + 1, handoff, null);
        resident.runtime.handoffState = null;
        return row;
    }

    /** The row of a dormant entity. */
    public static EntityRow dormant(Resident resident, @Nullable Long wakeAtMs) {
        return row(resident, null, resident.epoch, null, wakeAtMs);
    }

    private static EntityRow row(
            Resident resident, @Nullable NodeId owner, long epoch, @Nullable String handoff, @Nullable Long wakeAtMs) {
        State state = resident.state;
        resident.runtime.items = resident.wallet.items();
        EntityRow.Content content = new EntityRow.Content(
                resident.commit.version,
                state == null ? null : state.json(),
                state == null ? 0 : state.version(),
                resident.wallet.json(),
                resident.wallet.pendingJson(),
                resident.runtime.json(),
                Timer.failedOn(resident.runtime.timers));
        resident.commit.rowChars = chars(content);
        EntityId leader = resident.leader == null ? null : resident.leader.id;
        return new EntityRow(resident.id, owner, epoch, leader, handoff, wakeAtMs, null, content);
    }

    /** Reads a group's rows and returns its leader. Throws if this build cannot read one of them. */
    public static Resident read(List<EntityRow> group, Rulebook rules) {
        Resident leader = read(
                group.stream()
                        .filter(row -> row.leader() == null)
                        .findFirst()
                        .orElseThrow(
                                () -> new IllegalArgumentException("The entity that it is attached to is missing.")),
                rules);
        for (EntityRow row : group) {
            if (row.leader() != null) {
                Resident follower = read(row, rules);
                follower.leader = leader;
                leader.followers.add(follower);
            }
        }
        return leader;
    }

    private static Resident read(EntityRow row, Rulebook rules) {
        EntityRow.Content content = row.content();
        RuntimeData runtime = RuntimeData.read(content.runtime());
        boolean retired = runtime.match != null && isRetired(row.id(), rules);
        KindSpec kind = retired ? Rulebook.retiredMatch(row.id().kind()) : rules.kindOf(row.id());
        Resident resident = new Resident(row.id(), kind, row.epoch(), row.handoff(), runtime);
        resident.commit.version = content.version();
        resident.wallet = WalletState.read(content.wallet(), content.pending(), runtime.items);
        resident.commit.rowChars = chars(content);
        if (retired) {
            resident.state = State.read(rules.codecOf(kind.state()), 1, "{}");
            runtime.timers = List.of();
            MatchStatus status = requireNonNull(runtime.match);
            runtime.match = status.hasEnded() ? status : status.expired("Its kind is retired, so it has no time left.");
        } else if (content.state() != null && !startsAfresh(kind, content.state(), rules)) {
            resident.state = State.read(rules.codecOf(kind.state()), content.stateVersion(), content.state());
            resident.upgraded = resident.state.version() != content.stateVersion()
                    || !resident.state.json().equals(content.state());
        }
        if (runtime.sessions != null) {
            runtime.sessions.loaded();
        }
        place(row.id(), runtime, rules);
        if (runtime.handoffState != null) {
            unpack(runtime.handoffState, resident, rules);
            runtime.handoffState = null;
        }
        return resident;
    }

    /** Fits a stored position to this build's world. Throws if its space is gone. */
    public static void place(EntityId id, RuntimeData runtime, Rulebook rules) {
        Grid grid = rules.grid();
        if (grid == null || runtime.position == null) {
            return;
        }
        // A leaver stays in a match's space until its next login, so no earlier build could have sent it home.
        if (id.kind().equals(EntityId.PLAYER) && hasLostItsSpace(Grid.matchOf(runtime.position), rules)) {
            runtime.position = requireNonNullElse(runtime.cameFrom, grid.middle());
            runtime.cameFrom = null;
        }
        if (isRetired(runtime.attending, rules)) {
            runtime.attending = null;
        }
        runtime.position = grid.clamp(runtime.position);
    }

    private static boolean hasLostItsSpace(@Nullable EntityId match, Rulebook rules) {
        KindSpec kind = match == null ? null : rules.kindNamed(match.kind());
        return kind == null
                ? isRetired(match, rules)
                : kind.match() == null || kind.match().space() == null;
    }

    private static boolean isRetired(@Nullable EntityId match, Rulebook rules) {
        return match != null && rules.game().retired().contains(match.kind());
    }

    /** A cell that a build gives its first state, or takes its state from, comes to life again. */
    private static boolean startsAfresh(KindSpec kind, String state, Rulebook rules) {
        return kind.role() == Role.CELL
                && (state.equals("{}")
                        ? !rules.codecOf(kind.state()).spec().shape().fields().isEmpty()
                        : rules.game().retired().contains(EntityId.CELL));
    }

    private static @Nullable HandoffState handoffStateOf(Resident resident) {
        if (resident.ephemerals == null) {
            return resident.inputHistory == null ? null : new HandoffState(null, null, resident.inputHistory.all());
        }
        List<HandoffState.Member> members = resident.ephemerals.members().stream()
                .limit(resident.ephemerals.members().size() - ephemeralsLeftBehind(resident))
                .map(member -> new HandoffState.Member(
                        member.id, requireNonNull(member.state).version(), member.state.json(), member.runtime))
                .toList();
        return new HandoffState(members, resident.ephemerals.respawnAtMs(), null);
    }

    /** How many of its ephemeral entities a handoff would lose. */
    public static int ephemeralsLeftBehind(Resident resident) {
        int count = 0;
        long chars = 0;
        for (Resident member : resident.ephemerals == null ? List.<Resident>of() : resident.ephemerals.members()) {
            chars += requireNonNull(member.state).json().length()
                    + member.runtime.timers.stream().mapToInt(Timer::bytes).sum();
            count += chars > MAX_EPHEMERAL_CHARS ? 1 : 0;
        }
        return count;
    }

    private static void unpack(HandoffState carried, Resident resident, Rulebook rules) {
        if (carried.inputHistory() != null) {
            resident.inputHistory = new InputHistory(carried.inputHistory());
        }
        if (carried.respawnAtMs() != null) {
            resident.ephemerals().respawnAtMs().putAll(carried.respawnAtMs());
        }
        for (HandoffState.Member member :
                carried.ephemerals() == null ? List.<HandoffState.Member>of() : carried.ephemerals()) {
            // One of a kind that this build lacks is left out, as a crash would have left it.
            KindSpec kind = rules.kindNamed(member.id().kind());
            if (kind != null) {
                State state = State.read(rules.codecOf(kind.state()), member.stateVersion(), member.state());
                resident.ephemerals().add(member.id(), kind, state, member.runtime());
            }
        }
    }

    private static int chars(EntityRow.Content content) {
        return (content.state() == null ? 0 : content.state().length())
                + content.wallet().length()
                + content.runtime().length();
    }
}
