package dev.seamline.core.engine.ownership;

import dev.seamline.api.EntityId;
import dev.seamline.api.spec.Trigger;
import dev.seamline.core.config.Limit;
import dev.seamline.core.config.WorkLimit;
import dev.seamline.core.engine.commit.BatchReads;
import dev.seamline.core.engine.commit.Pipeline;
import dev.seamline.core.engine.entity.Lifecycle;
import dev.seamline.core.engine.entity.Phase;
import dev.seamline.core.engine.entity.Resident;
import dev.seamline.core.engine.entity.ResidentRows;
import dev.seamline.core.engine.entity.Residents;
import dev.seamline.core.engine.handler.HandlerRunner;
import dev.seamline.core.engine.handler.Transaction;
import dev.seamline.core.model.Invariant;
import dev.seamline.core.model.Operation;
import dev.seamline.core.port.Branch;
import dev.seamline.core.port.Env;
import dev.seamline.core.record.RecordCodec;
import dev.seamline.core.rules.Grid;
import dev.seamline.core.store.EntityRow;
import dev.seamline.core.store.Writes;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The one way in which an entity that is in the store starts to run here. */
public final class Activator {
    /** The time for loading the rows of one batch, with their spawn handlers. Those that are left must be read again. */
    private static final long LOADING_NS = 500_000_000;

    private final Env env;
    private final Residents residents;
    private final Pipeline pipeline;
    private final HandlerRunner runner;
    private final Lifecycle lifecycle;
    private final PreparedCopies copies;
    private final ContentWatch content;
    private final Map<EntityId, SetAsideRow> setAside = new HashMap<>();

    /** A row that could not be read: the batch that gave it back, and when it may be tried again. */
    private record SetAsideRow(long batch, long untilMs) {}

    public Activator(
            Env env,
            Residents residents,
            Pipeline pipeline,
            HandlerRunner runner,
            Lifecycle lifecycle,
            PreparedCopies copies) {
        this.env = env;
        this.residents = residents;
        this.pipeline = pipeline;
        this.runner = runner;
        this.lifecycle = lifecycle;
        this.copies = copies;
        content = new ContentWatch(env, pipeline);
    }

    public ContentWatch content() {
        return content;
    }

    /** Asks for an entity that nobody runs, and in any case for its owner. The store settles every race. */
    public void claim(EntityId entity) {
        Resident resident = residents.get(entity);
        if ((resident == null || resident.phase == Phase.LEAVING) && hasRoom() && !isSetAside(entity)) {
            pipeline.open().claim(entity);
        } else {
            pipeline.open().readOwner(entity);
        }
        if (resident == null && !hasRoom()) {
            env.exceeded(
                    entity,
                    "waking an entity",
                    WorkLimit.NODE_ENTITIES,
                    "This node holds as many entities as it may, so logins, messages and timers wait.");
        }
    }

    /** Goes on with the claims that a batch had no room for, in at most half of the next one. */
    public void claimRest(BatchReads found) {
        // If it got nothing, other transactions hold those rows, and asking at once would only spin.
        if (!found.loaded().rows().isEmpty()) {
            found.skippedClaims().limit(env.limit(Limit.BATCH_ROWS) / 2).forEach(this::claim);
        }
    }

    public boolean hasRoom() {
        return residents.size() < env.limit(Limit.NODE_ENTITIES);
    }

    /** Whether the open batch gives this entity's row back unread, and so holds its fence. */
    public boolean isBeingSetAside(EntityId entity) {
        SetAsideRow row = setAside.get(entity);
        return row != null && row.batch() == pipeline.open().number();
    }

    public boolean isSetAside(EntityId entity) {
        return setAside.containsKey(entity);
    }

    public void tick(long nowMs) {
        setAside.values().removeIf(row -> row.untilMs() <= nowMs);
        content.tick(nowMs);
    }

    /** Activates the rows that a batch found to be this node's, and returns the new residents. */
    public List<Resident> load(List<EntityRow> rows, long batchNumber) {
        Map<EntityId, List<EntityRow>> groups = new LinkedHashMap<>();
        for (EntityRow row : rows) {
            Invariant.check(env.self().equals(row.owner()), "a node loads only rows that the store says are its own");
            groups.computeIfAbsent(row.leader() == null ? row.id() : row.leader(), any -> new ArrayList<>())
                    .add(row);
        }
        List<Resident> loaded = new ArrayList<>();
        long startNs = env.probe().clockNs();
        groups.forEach((leader, group) -> {
            // A group that is here already came by its prepared copy while the claim was in flight.
            if (group.stream().anyMatch(row -> residents.get(row.id()) != null)) {
                return;
            }
            if (loaded.isEmpty() || env.probe().clockNs() - startNs < LOADING_NS) {
                loaded.addAll(loadGroup(group));
            } else {
                // It is this node's now, so another claim only reads it again.
                pipeline.open().claim(leader);
            }
        });
        loaded.forEach(resident -> resident.commit.loadedIn(batchNumber));
        return loaded;
    }

    private List<Resident> loadGroup(List<EntityRow> group) {
        String handoff = group.get(0).handoff();
        if (handoff != null) {
            // The row is as new as the copy, and a late notice must find nothing to activate.
            copies.take(handoff);
        }
        Resident leader;
        try {
            leader = runner.load(group, () -> ResidentRows.read(group, env.rules()));
        } catch (Throwable e) {
            putAside(group, e);
            return List.of();
        }
        if (content.lagsBehind(leader)) {
            content.loadLater(leader.id);
            return List.of();
        }
        if (handoff != null) {
            env.reached(Branch.HANDOFF_COMPLETED_FROM_ROW, leader.id, handoff, env.self());
        }
        activate(leader);
        return leader.group();
    }

    /** Starts a group that the store says is this node's. */
    public void activate(Resident leader) {
        long nowMs = env.nowMs();
        leader.group().forEach(member -> residents.add(member, nowMs));
        leader.group().forEach(member -> member.activity.loadedMs = nowMs);
        leader.group().forEach(member -> ResidentUpgrade.apply(env, member));
        leader.group().forEach(member -> member.runtime.timers = member.runtime.timers.arrivingAt(env.self(), nowMs));
        leader.group().forEach(runner.lostEphemerals()::activated);
        leader.group().forEach(this::refill);
        if (leader.group().stream().anyMatch(member -> member.commit.isLarge())) {
            // Whoever asked again while it was being read would have all of it read again.
            leader.group().forEach(pipeline.open()::dropClaim);
        }
        Grid grid = env.rules().grid();
        if (leader.handoff != null && grid != null) {
            leader.activity.stayUntilMs = nowMs + grid.world().minimumStayMs();
        }
        if (leader.group().stream().anyMatch(member -> runner.setAside().names(member.id))) {
            // The other nodes learn what is set aside with their next renewals of the lease.
            leader.activity.stayUntilMs = Math.max(leader.activity.stayUntilMs, nowMs + env.limit(Limit.LEASE_MS) / 3);
        }
        lifecycle.activated(leader);
        if (!leader.isPlayer()) {
            runner.bringToLife(leader);
        }
    }

    /** This build may give it a larger bag than the one that left goods pending. */
    private void refill(Resident member) {
        if (member.wallet.hasPending()) {
            runner.runOwn(
                    member, new Operation(Trigger.SPAWN, member.kind.name(), () -> "refill"), Transaction::refill);
        }
    }

    /** Gives the rows back untouched, with the reason, for a build that can read them. */
    private void putAside(List<EntityRow> group, Throwable cause) {
        for (EntityRow row : group) {
            env.reached(Branch.ROW_SET_ASIDE, row.id());
            env.failed(row.id(), "reading the stored row", cause);
            setAside.put(row.id(), new SetAsideRow(pipeline.open().number(), env.nowMs() + env.limit(Limit.IDLE_MS)));
            EntityRow dormant = new EntityRow(
                    row.id(),
                    null,
                    row.epoch(),
                    row.leader(),
                    null,
                    env.nowMs(),
                    RecordCodec.reason(cause),
                    row.content());
            pipeline.open().writes().updated().add(new Writes.Update(row.epoch(), dormant));
        }
    }
}
