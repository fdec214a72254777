package dev.seamline.core.engine.handler;

import static java.util.Objects.requireNonNull;

import dev.seamline.api.spec.Trigger;
import dev.seamline.core.engine.commit.Pipeline;
import dev.seamline.core.engine.entity.Activity;
import dev.seamline.core.engine.entity.Resident;
import dev.seamline.core.model.HandlerId;
import dev.seamline.core.model.Operation;
import dev.seamline.core.port.Branch;
import dev.seamline.core.port.Env;
import dev.seamline.core.store.Incidents;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Shares a node's time among its entities.
 *
 * <p>Each loop over handlers stops at the end of a slice, so that the node commits and answers in between. An entity
 * whose work of one kind takes a whole slice in one turn is busy. More of that work waits in a line, from which one entity
 * gets a slice for each commit. All others run at once, as before.
 */
public final class TimeSlices {
    public static final int SLICE_MS = 25;

    /** How long an action or an order waits for time, before it is dropped for its sender to repeat. */
    public static final int MAX_WAIT_MS = 2_000;

    private static final long NS_PER_MS = 1_000_000;
    private static final long SLICE_NS = SLICE_MS * NS_PER_MS;

    private final Env env;
    private final Pipeline pipeline;
    private final CrashSuspects crashSuspects;
    private final Map<QueuedWork, Runnable> line = new LinkedHashMap<>();

    private long turn = 1;
    private long usedNs;
    private long restUntilNs;

    /** What last had its slice from the line, until the commit that follows. */
    private @Nullable QueuedWork served;

    TimeSlices(Env env, Pipeline pipeline) {
        this.env = env;
        this.pipeline = pipeline;
        crashSuspects = new CrashSuspects(env, pipeline, this);
        restUntilNs = env.probe().clockNs();
    }

    /** Starts a slice of time in handlers, for {@link #isOver}. */
    public long slice(int lengthMs) {
        return usedNs + lengthMs * NS_PER_MS;
    }

    public boolean isOver(long slice) {
        return usedNs >= slice;
    }

    /** Whether work of this kind may run now. If not, it is to {@link #await} its turn. */
    public boolean hasTurn(Resident resident, Trigger queue) {
        return !resident.activity.isBusy(queue) && !crashSuspects.holdsBack(resident, queue);
    }

    /** Calls {@code resume} once the work has its turn, if the entity runs here then. It must ask {@link #hasTurn} again. */
    public void await(Resident resident, Trigger queue, Runnable resume) {
        QueuedWork work = new QueuedWork(resident, queue);
        Runnable ifHere = () -> {
            if (resident.isHere() && resident.runsHandlers()) {
                resume.run();
            }
        };
        if (!resident.activity.isBusy(queue)) {
            crashSuspects.add(work, ifHere);
        } else if (line.putIfAbsent(work, ifHere) == null) {
            env.reached(Branch.BUSY_ENTITY_WAITED, resident.id);
        }
    }

    /**
     * The second run of work that has just had to stop and read the store. If the first used up the slice, this gets
     * another: from the line it would only start over, and never finish.
     */
    public <T> Consumer<T> finishing(Resident resident, Trigger queue, Consumer<T> secondRun) {
        if (!resident.activity.isBusy(queue)) {
            return secondRun;
        }
        return found -> {
            resident.activity.busy(queue, false);
            secondRun.accept(found);
        };
    }

    /** Whether the entity's inbox waits for its turn, so that reading it now would be of no use. */
    public boolean holdsInbox(Resident resident) {
        QueuedWork work = new QueuedWork(resident, Trigger.MESSAGE);
        return line.containsKey(work) || crashSuspects.holds(work);
    }

    /** Counts the time of one run against its entity. An ephemeral entity's messages are in its keeper's inbox. */
    public void charge(Resident resident, Operation operation, long tookNs) {
        usedNs += tookNs;
        Trigger queue = HandlerId.queueOf(operation.trigger());
        Resident payer = queue == Trigger.MESSAGE ? resident.keeper() : resident;
        Activity activity = payer.activity;
        long spentNs = activity.spend(turn, queue, tookNs);
        if (spentNs >= SLICE_NS && !activity.isBusy(queue)) {
            activity.busy(queue, true);
            // Those who were held up by a long handler need some commits before the next one.
            restUntilNs = env.probe().clockNs() + (spentNs - SLICE_NS) / 2;
            if (new QueuedWork(payer, queue).equals(served)) {
                env.probe().busy(resident.id, operation, spentNs);
            }
        }
    }

    /** Takes in the recent crashes, and returns their culprit if they show one. */
    public @Nullable HandlerId culpritOf(List<Incidents.Crash> crashes) {
        return crashSuspects.update(crashes);
    }

    /** Gives the first in line its slice, if it is time. */
    public void serve() {
        crashSuspects.poll();
        if (waitMs() == 0) {
            QueuedWork work = line.keySet().iterator().next();
            Runnable resume = requireNonNull(line.remove(work));
            served = work;
            work.resident().activity.busy(work.queue(), false);
            // The answers that are ready must not wait for it.
            env.ports().network().flush();
            resume.run();
            pipeline.open().afterCommit(found -> served = null);
        }
    }

    /** How soon {@link #serve} has work from the line, unless that depends on a commit. */
    public long waitMs() {
        return line.isEmpty() || served != null
                ? Long.MAX_VALUE
                : Math.max(0, Math.floorDiv(restUntilNs - env.probe().clockNs() + NS_PER_MS - 1, NS_PER_MS));
    }

    public void endTurn() {
        turn++;
    }
}
