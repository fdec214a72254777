package dev.seamline.core.node;

import dev.seamline.api.spec.Trigger;
import dev.seamline.core.config.Limit;
import dev.seamline.core.engine.entity.Agenda;
import dev.seamline.core.engine.entity.Phase;
import dev.seamline.core.engine.entity.Resident;
import dev.seamline.core.engine.handler.TimeSlices;
import dev.seamline.core.engine.ownership.Dormancy;
import dev.seamline.core.feature.Engine;
import dev.seamline.core.feature.Feature;
import dev.seamline.core.feature.message.Timers;
import dev.seamline.core.feature.world.Placement;
import dev.seamline.core.feature.world.Sleep;
import dev.seamline.core.port.Branch;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One visit to every resident that the {@link Agenda} has for a tick. When the batch fills or its time is up, it
 * stops, and goes on from there later.
 *
 * <p>A visit has four phases: the tick handler, the features' upkeep, the border check and dormancy. The last two can
 * take the entity away, so they follow all that may find a notice which it still owes.
 */
final class TickPass extends Feature {
    private static final int CHECKPOINT_ROUNDS = 20;

    /** A pass that fits in its tick is not cut, up to this time, so that snapshots show all of it. */
    private static final int MAX_SLICE_MS = 100;

    private final List<Upkeep> features;
    private final @Nullable Placement placement;
    private final Timers timers;
    private final Sleep sleep;
    private final Dormancy dormancy;
    private List<Resident> pass = List.of();
    private int next;
    private long tick;
    private long startedNs;
    private boolean underWay;
    private long servedBatch;
    private long checkpointsUntilMs;

    /** What a feature does for each running resident, after its tick handler. */
    @FunctionalInterface
    public interface Upkeep {
        /** Returns when it next has something to do for the resident, unless that is touched before. */
        long perform(Resident resident, long nowMs);
    }

    TickPass(Engine engine, Sleep sleep, List<Upkeep> features, @Nullable Placement placement) {
        super(engine);
        this.sleep = sleep;
        timers = new Timers(engine);
        this.features = features;
        this.placement = placement;
        dormancy = new Dormancy(env, pipeline);
    }

    /** Starts a tick, unless the last one is not over or the world is paused. Missed ticks are not made up for. */
    void start(long newTick) {
        if (pipeline.isStalled()) {
            env.reached(Branch.WORLD_PAUSED, null);
        } else if (next == pass.size()) {
            startedNs = env.probe().clockNs();
            underWay = true;
            if (placement != null) {
                placement.findStranded();
            }
            env.paths().tick();
            pass = agenda.takeVisits(env.nowMs());
            next = 0;
            tick = newTick;
            chooseCheckpoints();
        }
    }

    /** Checkpoints that are due soon are made together, since a commit costs as much as dozens of rows. */
    private void chooseCheckpoints() {
        long nowMs = env.nowMs();
        if (nowMs >= checkpointsUntilMs) {
            checkpointsUntilMs = nowMs + roundMs();
        }
    }

    private int roundMs() {
        return env.limit(Limit.CHECKPOINT_MS) / CHECKPOINT_ROUNDS;
    }

    /** Whether {@link #run} has something to do. Each batch takes at least one resident, so nothing can starve them. */
    boolean isReady() {
        return next < pass.size()
                && (!pipeline.isFull() || servedBatch != pipeline.open().number());
    }

    void run() {
        long nowMs = env.nowMs();
        long slice = slices.slice(
                Math.max(TimeSlices.SLICE_MS, Math.min(MAX_SLICE_MS, env.rules().tickMs())));
        while (isReady() && !slices.isOver(slice)) {
            servedBatch = pipeline.open().number();
            visit(pass.get(next++), nowMs);
        }
    }

    /** Reports the tick's time, if its last resident has been visited since the previous call. */
    void reportIfOver() {
        if (underWay && next == pass.size()) {
            underWay = false;
            env.probe().ticked(env.probe().clockNs() - startedNs);
        }
    }

    private void visit(Resident resident, long nowMs) {
        Resident keeper = resident.keeper();
        if (keeper.phase == Phase.HALTED) {
            // What is due waits for the handoff, which may be given up.
            agenda.visitNext(resident);
        } else if (keeper.runsHandlers() && (resident == keeper || keeper.isPresent())) {
            if (!sleep.sleeps(resident, nowMs)) {
                tick(resident);
            }
            agenda.visitAt(
                    resident, resident == keeper ? upkeep(resident, nowMs) : timers.fire(resident, nowMs), nowMs);
        }
    }

    private void tick(Resident resident) {
        if (!slices.hasTurn(resident, Trigger.TICK)) {
            if (resident.kind.handler(Trigger.TICK, resident.kind.state()) != null) {
                slices.await(resident, Trigger.TICK, () -> tick(resident));
            }
        } else if (resident.activity.lastTick == tick) {
            // Its turn has come within a tick that it has had.
            agenda.visitNext(resident);
        } else {
            resident.activity.lastTick = tick;
            runner.tick(resident, tick);
        }
    }

    /** All that follows the tick handler of an entity with a row. Returns when it is next due. */
    private long upkeep(Resident resident, long nowMs) {
        long dueMs = Agenda.NEVER;
        if (checkpointsUntilMs >= resident.commit.checkpointMs) {
            pipeline.open().join(resident);
        } else if (resident.commit.checkpointMs != Long.MAX_VALUE) {
            dueMs = resident.commit.checkpointMs - roundMs();
        }
        dueMs = Math.min(dueMs, timers.fire(resident, nowMs));
        for (int i = 0; i < features.size() && resident.runsHandlers(); i++) {
            dueMs = Math.min(dueMs, features.get(i).perform(resident, nowMs));
        }
        if (placement != null && resident.runsHandlers()) {
            dueMs = Math.min(dueMs, placement.checkBorder(resident, nowMs));
        }
        return resident.runsHandlers() ? Math.min(dueMs, dormancy.upkeep(resident, nowMs)) : nowMs;
    }
}
