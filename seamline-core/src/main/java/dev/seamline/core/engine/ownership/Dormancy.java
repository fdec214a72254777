package dev.seamline.core.engine.ownership;

import dev.seamline.api.KindRules.KindSpec;
import dev.seamline.api.spec.Role;
import dev.seamline.api.spec.Trigger;
import dev.seamline.core.config.Limit;
import dev.seamline.core.engine.commit.Pipeline;
import dev.seamline.core.engine.entity.Agenda;
import dev.seamline.core.engine.entity.Phase;
import dev.seamline.core.engine.entity.Resident;
import dev.seamline.core.engine.entity.ResidentRows;
import dev.seamline.core.port.Branch;
import dev.seamline.core.port.Env;
import dev.seamline.core.state.MatchStatus;
import dev.seamline.core.state.RuntimeData;

/** Lets go of entities that have nothing to do, and deletes the rows of those that are over. */
public record Dormancy(Env env, Pipeline pipeline) {

    private static final int CHARS_PER_IDLE_PERIOD = 1 << 20;
    private static final int MOST_IDLE_PERIODS = 60;

    /** Returns the earliest time at which it may go dormant, unless it is touched. */
    public long upkeep(Resident resident, long nowMs) {
        if (resident.leader != null) {
            return Agenda.NEVER;
        }
        long untilMs = busyUntilMs(resident, nowMs);
        for (int i = 0; i < resident.followers.size(); i++) {
            untilMs = Math.max(untilMs, busyUntilMs(resident.followers.get(i), nowMs));
        }
        if (untilMs <= nowMs && resident.phase == Phase.ACTIVE) {
            resident.group().forEach(member -> release(member, nowMs));
        }
        return untilMs;
    }

    private long busyUntilMs(Resident resident, long nowMs) {
        int idleMs = env.limit(Limit.IDLE_MS);
        KindSpec kind = resident.kind;
        boolean lively = resident.isPlayer()
                || resident.position() != null
                || kind.role() == Role.CELL
                || (kind.match() != null && kind.match().space() != null)
                || kind.handler(Trigger.TICK, kind.state()) != null;
        if (lively && resident.isPresent() && env.rules().mayExist(resident.id)) {
            return Agenda.NEVER;
        }
        long timerMs = nextTimerMs(resident);
        if (timerMs - nowMs < idleMs) {
            return Math.max(timerMs, nowMs + 1);
        }
        return resident.inboxBehind ? nowMs + 1 : resident.activity.busyMs + idleMs * idlePeriods(resident);
    }

    /** Pending goods have no limit. The more it takes to load them for the next reward, the less often that is done. */
    private static long idlePeriods(Resident resident) {
        return resident.wallet.hasPending()
                ? Math.min(MOST_IDLE_PERIODS, 1 + resident.commit.storedChars() / CHARS_PER_IDLE_PERIOD)
                : 1;
    }

    private void release(Resident resident, long nowMs) {
        RuntimeData runtime = resident.runtime;
        boolean empty = resident.state == null
                && resident.wallet.isEmpty()
                && (runtime.sessions == null || runtime.sessions.isBlank());
        if (empty && runtime.expiresAtMs <= nowMs) {
            env.reached(Branch.ROW_DELETED, resident.id);
            pipeline.open().leave(resident, null);
        } else {
            env.reached(Branch.WENT_DORMANT, resident.id);
            long wakeAtMs = runtime.expiresAtMs > 0 ? runtime.expiresAtMs : nextTimerMs(resident);
            pipeline.open()
                    .leave(
                            resident,
                            ResidentRows.dormant(resident, wakeAtMs == Long.MAX_VALUE ? null : wakeAtMs)
                                    .toWrite(resident));
        }
    }

    private static long nextTimerMs(Resident resident) {
        MatchStatus match = resident.runtime.match;
        return Math.min(resident.runtime.timers.firstDueMs(), match == null ? Long.MAX_VALUE : match.dueMs());
    }
}
