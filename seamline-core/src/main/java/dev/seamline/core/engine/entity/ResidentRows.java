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
import dev.seamline.core.state.TimerQueue;
import dev.seamline.core.store.EntityRow;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Turns residents into rows and back. */
public final class ResidentRows {
    /** A larger row could not cross a link. The youngest ephemeral entities past it are lost, as in a crash. */
    public static final int MAX_EPHEMERAL_CHARS = 2 << 20;

    private ResidentRows() {}

    /** The row of an entity that stays on this node. */
    public static EntityRow staying(Resident resident, NodeId self) {
        return draft(resident, self, resident.epoch, resident.handoff, null).toWrite(resident);
    }

    /** The row that gives an entity to another node. */
    public static RowDraft handedOff(Resident resident, NodeId target, String handoff) {
        resident.runtime.handoffState = handoffStateOf(resident);
        RowDraft row = draft(resident, target, resident.epoch + 1, handoff, null);
        resident.runtime.handoffState = null;
        return row;
    }

    /** The row of a dormant entity. */
    public static RowDraft dormant(Resident resident, @Nullable Long wakeAtMs) {
        return draft(resident, null, resident.epoch, null, wakeAtMs);
    }

    private static RowDraft draft(
            Resident resident, @Nullable NodeId owner, long epoch, @Nullable String handoff, @Nullable Long wakeAtMs) {
        RowText text = resident.commit.latest.next(resident);
        EntityId leader = resident.leader == null ? null : resident.leader.id;
        EntityRow heads =
                new EntityRow(resident.id, owner, epoch, leader, handoff, wakeAtMs, null, text.heads(resident));
        resident.commit.latest = text;
        resident.commit.rowChars = heads.chars();
        return new RowDraft(heads, text);
    }

    /** Reads a group's rows and returns its leader. Throws if this build cannot read one of them. */
    public static Resident read(List<EntityRow> group, Rulebook rules) {
        return read(group, rules, Map.of());
    }

    /** As {@link #read(List, Rulebook)}, but takes what has not changed from a group that was read from earlier rows. */
    public static Resident readAgain(
            List<EntityRow> group, Rulebook rules, List<EntityRow> earlierRows, Resident earlierLeader) {
        Map<EntityId, Resident> residents =
                earlierLeader.group().stream().collect(Collectors.toMap(member -> member.id, member -> member));
        return read(
                group,
                rules,
                earlierRows.stream()
                        .collect(Collectors.toMap(
                                EntityRow::id,
                                row -> new RowReader.Earlier(row, requireNonNull(residents.get(row.id()))))));
    }

    private static Resident read(List<EntityRow> group, Rulebook rules, Map<EntityId, RowReader.Earlier> earlier) {
        Resident leader = read(
                group.stream()
                        .filter(row -> row.leader() == null)
                        .findFirst()
                        .orElseThrow(
                                () -> new IllegalArgumentException("The entity that it is attached to is missing.")),
                rules,
                earlier);
        for (EntityRow row : group) {
            if (row.leader() != null) {
                Resident follower = read(row, rules, earlier);
                follower.leader = leader;
                leader.followers.add(follower);
            }
        }
        return leader;
    }

    private static Resident read(EntityRow row, Rulebook rules, Map<EntityId, RowReader.Earlier> earlier) {
        RowReader reader = new RowReader(row, earlier.get(row.id()));
        RuntimeData runtime = reader.runtime();
        boolean retired = runtime.match != null && isRetired(row.id(), rules);
        KindSpec kind = retired ? Rulebook.retiredMatch(row.id().kind()) : rules.kindOf(row.id());
        Resident resident = new Resident(row.id(), kind, row.epoch(), row.handoff(), runtime);
        resident.commit.version = row.content().version();
        resident.wallet = reader.wallet(runtime);
        String state = reader.stateJson();
        if (retired) {
            resident.state = State.read(rules.codecOf(kind.state()), 1, "{}");
            runtime.timers = TimerQueue.EMPTY;
            MatchStatus status = requireNonNull(runtime.match);
            runtime.match = status.hasEnded() ? status : status.expired("Its kind is retired, so it has no time left.");
        } else if (state != null && !startsAfresh(kind, state, rules)) {
            reader.readState(resident, rules.codecOf(kind.state()));
        }
        reader.readComponents(resident, rules);
        reader.noteStored(resident);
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
        if (resident.kind.role() != Role.CELL && resident.kind.role() != Role.MATCH) {
            return resident.inputHistory == null
                    ? null
                    : new HandoffState(null, null, null, resident.inputHistory.all());
        }
        Ephemerals ephemerals = resident.ephemerals();
        int leftBehind = ephemeralsLeftBehind(resident);
        List<HandoffState.Member> members = ephemerals.members().stream()
                .limit(ephemerals.members().size() - leftBehind)
                .map(member -> new HandoffState.Member(
                        member.id,
                        requireNonNull(member.state).version(),
                        member.state.json(),
                        member.components.storedJson(),
                        member.runtime))
                .toList();
        return new HandoffState(members, leftBehind == 0, ephemerals.respawnAtMs(), null);
    }

    /** How many of its ephemeral entities a handoff would lose. */
    public static int ephemeralsLeftBehind(Resident resident) {
        int count = 0;
        long chars = 0;
        for (Resident member : resident.ephemerals == null ? List.<Resident>of() : resident.ephemerals.members()) {
            chars += requireNonNull(member.state).stored().length()
                    + (member.components.isEmpty()
                            ? 0
                            : member.components.stored().length())
                    + member.runtime.timers.all().stream()
                            .mapToInt(Timer::bytes)
                            .sum();
            count += chars > MAX_EPHEMERAL_CHARS ? 1 : 0;
        }
        return count;
    }

    private static void unpack(HandoffState carried, Resident resident, Rulebook rules) {
        if (carried.inputHistory() != null) {
            resident.inputHistory = new InputHistory(carried.inputHistory());
        }
        if (Objects.equals(carried.whole(), true)) {
            resident.ephemerals = new Ephemerals(resident);
        } else if (resident.hasLossHook()) {
            // The hook could not tell which are missing, so it starts from none, as after a crash.
            return;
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
                resident.ephemerals()
                        .add(
                                member.id(),
                                kind,
                                state,
                                rules.readComponents(kind, member.components()),
                                member.runtime());
            }
        }
    }
}
