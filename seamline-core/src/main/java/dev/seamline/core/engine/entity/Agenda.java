package dev.seamline.core.engine.entity;

import dev.seamline.api.spec.Role;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.NavigableSet;
import java.util.TreeSet;

/**
 * Which residents a node has to attend to, so that those with nothing due cost nothing. A resident is visited at the tick
 * after it was {@linkplain Resident#touch touched}, and otherwise only at the time that its last visit asked for. A visit
 * that comes early does no harm.
 */
public final class Agenda {
    /** The due time of a resident that needs no visit until it is touched. */
    public static final long NEVER = Long.MAX_VALUE;

    private final NavigableSet<Resident> scheduled =
            new TreeSet<>(Comparator.comparingLong((Resident resident) -> resident.activity.dueMs)
                    .thenComparingLong(resident -> resident.activity.dueOrder));
    private List<Resident> toVisit = new ArrayList<>();
    private List<Resident> toSample = new ArrayList<>();
    private List<Resident> worked = new ArrayList<>();
    private long visitRound = 1;
    private long sampleRound = 1;
    private long lastOrder;
    private long visits;
    private long samples;

    void touch(Resident resident) {
        visitNext(resident);
        sampleNext(resident);
    }

    /** Has it visited at the next tick. */
    public void visitNext(Resident resident) {
        if (resident.activity.visitRound != visitRound) {
            resident.activity.visitRound = visitRound;
            toVisit.add(resident);
        }
    }

    /** Has it visited at the first tick that is not before a time. */
    public void visitAt(Resident resident, long dueMs, long nowMs) {
        Activity activity = resident.activity;
        if (dueMs <= nowMs) {
            visitNext(resident);
        } else if (dueMs < activity.dueMs) {
            cancel(resident);
            activity.dueMs = dueMs;
            activity.dueOrder = ++lastOrder;
            scheduled.add(resident);
        }
    }

    void cancel(Resident resident) {
        if (resident.activity.dueMs != NEVER) {
            scheduled.remove(resident);
            resident.activity.dueMs = NEVER;
        }
    }

    /** Those to visit at this tick. Some may have left the node. */
    public List<Resident> takeVisits(long nowMs) {
        while (!scheduled.isEmpty() && scheduled.first().activity.dueMs <= nowMs) {
            Resident due = scheduled.first();
            cancel(due);
            visitNext(due);
        }
        List<Resident> taken = toVisit;
        toVisit = new ArrayList<>(taken.size());
        visitRound++;
        visits += taken.size();
        return taken;
    }

    /** Has its body sampled at the next tick. */
    public void sampleNext(Resident resident) {
        if (resident.activity.sampleRound != sampleRound) {
            resident.activity.sampleRound = sampleRound;
            toSample.add(resident);
        }
    }

    /** Those whose bodies may differ from their last samples. Some may have no body, or have left the node. */
    public List<Resident> takeSamples() {
        List<Resident> taken = toSample;
        toSample = new ArrayList<>(taken.size());
        sampleRound++;
        samples += taken.size();
        return taken;
    }

    /** Counts a handler run towards the load of the entity's cell, if it is in one. */
    public void countWork(Resident keeper) {
        if (keeper.isPlayer()) {
            keeper.activity.work++;
        } else if ((keeper.position() != null || keeper.kind.role() == Role.CELL) && keeper.activity.work++ == 0) {
            worked.add(keeper);
        }
    }

    /** All but the players whose {@link Activity#work} has risen from 0 since the last call. */
    public List<Resident> takeWorked() {
        List<Resident> taken = worked;
        worked = new ArrayList<>();
        return taken;
    }

    /** How many visits it has given out so far. */
    public long visits() {
        return visits;
    }

    /** How many samples it has asked for so far. */
    public long samples() {
        return samples;
    }
}
