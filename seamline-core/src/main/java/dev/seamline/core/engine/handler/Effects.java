package dev.seamline.core.engine.handler;

import static java.util.Objects.requireNonNull;

import dev.seamline.api.EntityId;
import dev.seamline.api.MatchRules.MatchSpec;
import dev.seamline.api.Position;
import dev.seamline.api.spec.Trigger;
import dev.seamline.core.cluster.PeerMessage;
import dev.seamline.core.config.Limit;
import dev.seamline.core.config.WorkLimit;
import dev.seamline.core.engine.commit.OpenBatch;
import dev.seamline.core.engine.commit.Pipeline;
import dev.seamline.core.engine.entity.Ephemerals;
import dev.seamline.core.engine.entity.Phase;
import dev.seamline.core.engine.entity.Resident;
import dev.seamline.core.engine.entity.Residents;
import dev.seamline.core.engine.scene.Scene;
import dev.seamline.core.model.Operation;
import dev.seamline.core.model.Stored;
import dev.seamline.core.port.Branch;
import dev.seamline.core.port.Env;
import dev.seamline.core.record.ComponentSet;
import dev.seamline.core.record.State;
import dev.seamline.core.rules.Grid;
import dev.seamline.core.state.MatchStatus;
import dev.seamline.core.state.RuntimeData;
import dev.seamline.core.state.Timer;
import dev.seamline.core.state.TimerQueue;
import dev.seamline.core.state.WalletState;
import dev.seamline.core.store.Cause;
import dev.seamline.core.store.Transfer;
import java.util.Collection;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Makes a finished transaction real, in the entity and in the open batch. Nothing here can refuse it any more. */
final class Effects {
    private final Env env;
    private final Residents residents;
    private final Pipeline pipeline;

    Effects(Env env, Residents residents, Pipeline pipeline) {
        this.env = env;
        this.residents = residents;
        this.pipeline = pipeline;
    }

    /** Applies it, and adds the entities that it spawned to {@code born}. */
    void apply(Transaction transaction, @Nullable State state, Collection<Resident> born) {
        Resident resident = transaction.resident;
        RuntimeData runtime = resident.runtime;
        Trigger trigger = transaction.operation.trigger();
        ComponentSet components = transaction.components;
        boolean stateChanged = state != resident.state || components != resident.components;
        // No client learns that a component which it is not shown has changed.
        boolean toldChanged = state != resident.state || components.forOwner() != resident.components.forOwner();
        boolean moved = resident.leader == null && !Objects.equals(transaction.position, runtime.position);
        boolean turned = transaction.turn != runtime.turn;
        boolean fleeting = trigger == Trigger.TICK || trigger == Trigger.INPUT;
        // A spawner that has made only ephemeral entities has changed nothing that is stored.
        boolean optional = fleeting || (trigger == Trigger.SPAWN && !stateChanged && !moved);
        boolean walletChanged = transaction.wallet != resident.keeper().wallet;
        boolean stored = walletChanged
                || (resident.home != null ? transaction.reachesTheStore() : !optional || transaction.mustBeStored());
        if (walletChanged || (toldChanged && !fleeting)) {
            runtime.revision++;
        }
        boolean extended = transaction.beforeApply();
        if (stateChanged && state != null) {
            long encoded = (state == resident.state ? 0 : state.encodedChars())
                    + components.encodedCharsSince(resident.components);
            long length = (long) state.stored().length() + components.stored().length();
            // Ticks may change the same part many times before a checkpoint writes it once.
            resident.commit.grew(Math.min(encoded, Math.max(0, length - resident.commit.newChars)));
        }
        resident.state = state;
        resident.components = components;
        resident.snapshotDue |= toldChanged && fleeting;
        if (moved) {
            if (transaction.jumped && runtime.position != null) {
                Jumps.note(transaction, runtime.position, requireNonNull(transaction.position));
            }
            move(runtime, requireNonNull(transaction.position));
        }
        runtime.turn = transaction.turn;
        runtime.life += transaction.newLife ? 1 : 0;
        runtime.timers = transaction.timers;
        runtime.lastTimer = transaction.lastTimer;
        if (transaction.jumped) {
            resident.inputHistory = null;
        }

        for (int i = 0; i < transaction.births.size(); i++) {
            born.add(bear(transaction.births.get(i)));
        }
        if (stored) {
            store(transaction, born);
        } else if (resident.home == null && (stateChanged || moved || turned || extended)) {
            pipeline.changed(resident);
        }
        if ((toldChanged || walletChanged) && resident.isPlayer()) {
            runtime.statusVersion = resident.commit.version;
        }
        for (int i = 0; i < transaction.signals.size(); i++) {
            PeerMessage.PlacedSignal placed = transaction.signals.get(i);
            if (pipeline.uncommittedSpawns()
                    .isNamedIn(placed.signal().from()
                            + placed.at().space()
                            + placed.signal().payload().json())) {
                pipeline.open().afterCommit(found -> show(transaction, placed));
            } else {
                show(transaction, placed);
            }
        }
        if (resident.home != null && transaction.heir != null) {
            resident.home.ephemerals().remove(resident);
        }
    }

    private void show(Transaction transaction, PeerMessage.PlacedSignal placed) {
        if (!transaction.scene.addSignal(placed)) {
            env.exceeded(
                    transaction.resident.id,
                    "giving a signal",
                    WorkLimit.NODE_SIGNALS,
                    "A node shows at most " + Scene.MAX_SIGNALS + " signals in a tick. The rest are dropped.");
        }
    }

    /** Keeps a spawn handler that failed or has to wait as a timer, since the timers that it would have set are lost otherwise. */
    void keepSpawnHandler(Resident resident, @Nullable String failure) {
        RuntimeData runtime = resident.runtime;
        Timer due = new Timer(++runtime.lastTimer, env.nowMs(), Timer.SPAWN, null, null);
        runtime.timers = runtime.timers.with(failure == null ? due : due.failed(failure, env.self(), env.nowMs()));
        resident.touch();
        if (resident.home == null) {
            pipeline.open().join(resident);
        }
    }

    private static void move(RuntimeData runtime, Position to) {
        if (Grid.matchOf(to) == null) {
            runtime.cameFrom = null;
        } else if (runtime.position != null && Grid.matchOf(runtime.position) == null) {
            runtime.cameFrom = runtime.position;
        }
        runtime.position = to;
    }

    private Resident bear(Transaction.Birth birth) {
        RuntimeData runtime = new RuntimeData();
        runtime.position = birth.position();
        Ephemerals ephemerals = birth.home().ephemerals();
        return ephemerals.add(
                ephemerals.nextId(birth.kind()),
                birth.kind(),
                birth.state(),
                env.rules().initialComponents(birth.kind()),
                runtime);
    }

    private void store(Transaction transaction, Collection<Resident> born) {
        Resident resident = transaction.resident.keeper();
        OpenBatch batch = pipeline.open();
        resident.commit.grew(transaction.eventBytes
                + Math.max(
                        0,
                        transaction.wallet.itemsText().length()
                                - resident.wallet.itemsText().length()));
        resident.wallet = transaction.wallet;

        resident.activity.busyMs = transaction.nowMs;
        batch.join(resident);
        writeLedger(transaction, batch);
        transaction.messages.forEach(batch::post);
        batch.writes().outbox().addAll(transaction.outbox);
        for (Transaction.Spawn spawn : transaction.spawns) {
            born.add(spawn(spawn, resident, batch));
        }
        for (Stored event : transaction.events) {
            // A client that has just come back to a full log must lose nothing to what is emitted while it reads.
            long room = (resident.connection() == null ? 1L : 2L) * env.limit(Limit.EVENT_BYTES);
            if (resident.sessions().events().add(event, room)) {
                env.reached(Branch.EVENT_DROPPED, resident.id);
                env.exceeded(
                        resident.id,
                        "keeping an event",
                        WorkLimit.EVENT_BYTES,
                        "A player's unread events may take at most " + room + " bytes. The oldest are dropped.");
            }
        }
        if (transaction.kickFor != null) {
            resident.sessions().session().kick(transaction.kickFor);
        }
        transaction.afterJoin(batch);
        if (transaction.heir != null && transaction.resident.home == null) {
            bury(resident, transaction.heir, batch);
        }
    }

    private static void writeLedger(Transaction transaction, OpenBatch batch) {
        if (transaction.flows.isEmpty()) {
            return;
        }
        Operation operation = transaction.operation;
        Cause cause = new Cause(operation.id().get(), operation.rule(), transaction.key, transaction.contentVersion);
        transaction.flows.forEach((flow, amount) -> batch.writes()
                .transfers()
                .add(new Transfer(flow.from(), flow.to(), flow.asset(), amount, cause, transaction.nowMs)));
    }

    private Resident spawn(Transaction.Spawn spawn, Resident parent, OpenBatch batch) {
        Resident child = new Resident(spawn.id(), spawn.kind(), 1, null, new RuntimeData());
        child.state = spawn.state();
        child.components = env.rules().initialComponents(spawn.kind());

        child.runtime.position = spawn.position();

        pipeline.uncommittedSpawns().add(child.id, batch.number());
        MatchSpec rules = spawn.kind().match();
        if (rules != null) {
            child.runtime.match = MatchStatus.playing(env.tick(), env.nowMs() + rules.playMs(), spawn.entrants());
            child.wallet = WalletState.EMPTY.plus(spawn.pot(), Integer.MAX_VALUE);
        }
        if (spawn.attached()) {
            child.leader = parent.groupLeader();
            child.phase = parent.phase;
            parent.groupLeader().followers.add(child);
        }
        residents.add(child, env.nowMs());
        batch.create(child);
        return child;
    }

    private void bury(Resident resident, EntityId heir, OpenBatch batch) {
        for (Resident member : resident.group()) {
            if (member.leader != null) {
                member.runtime.position = member.position();
                member.runtime.jumpTick = member.leader.runtime.jumpTick;
                member.leader.followers.remove(member);
                member.leader = null;
                member.phase = Phase.ACTIVE;
                batch.join(member);
            }
        }
        RuntimeData runtime = resident.runtime;
        resident.state = null;
        resident.components = ComponentSet.NONE;
        runtime.position = null;
        runtime.timers = TimerQueue.EMPTY;
        runtime.match = null;
        runtime.heir = heir;
        // Goods for a missing ID end up in the lost-and-found anyway, so only another heir needs a tombstone.
        runtime.expiresAtMs = heir.equals(EntityId.LOST_AND_FOUND) ? 0 : env.nowMs() + env.limit(Limit.ENDED_MS);
    }
}
