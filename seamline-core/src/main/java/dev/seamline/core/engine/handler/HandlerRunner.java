package dev.seamline.core.engine.handler;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.seamline.api.EntityId;
import dev.seamline.api.Goods;
import dev.seamline.api.InvalidValueException;
import dev.seamline.api.KindRules.Handler;
import dev.seamline.api.Position;
import dev.seamline.api.spec.Trigger;
import dev.seamline.core.config.Limit;
import dev.seamline.core.config.LimitExceeded;
import dev.seamline.core.engine.commit.Pipeline;
import dev.seamline.core.engine.entity.Resident;
import dev.seamline.core.engine.entity.Residents;
import dev.seamline.core.engine.scene.Scene;
import dev.seamline.core.model.HandlerId;
import dev.seamline.core.model.Invariant;
import dev.seamline.core.model.Operation;
import dev.seamline.core.model.OperationId;
import dev.seamline.core.port.Env;
import dev.seamline.core.record.State;
import dev.seamline.core.rules.Grid;
import dev.seamline.core.store.EntityRow;
import dev.seamline.core.store.Message;
import dev.seamline.protocol.Outcome;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The one place where game code runs. */
public final class HandlerRunner {
    private static final Verdict APPLIED = Verdict.of(Outcome.APPLIED, "");

    /** The time for the spawn handlers of one run, apart from the longest, which a pause of the process may have hit. */
    private static final long SPAWNS_NS = 1_000_000_000;

    final Env env;
    final Residents residents;
    final Scene scene;
    private final Pipeline pipeline;
    private final Transaction.Factory transactions;
    private final Effects effects;
    private final TimeSlices slices;
    private final LostEphemerals lostEphemerals;
    private final SetAsideHandlers setAside = new SetAsideHandlers();
    private final Deque<Resident> born = new ArrayDeque<>();
    int effectsLeft;

    /** The time of the present attempt, with that of the spawn handlers which it causes. */
    private long attemptNs;

    public HandlerRunner(
            Env env, Residents residents, Pipeline pipeline, Scene scene, Transaction.Factory transactions) {
        this.pipeline = pipeline;
        this.transactions = transactions;
        this.scene = scene;
        this.env = env;
        this.residents = residents;
        effects = new Effects(env, residents, pipeline);
        slices = new TimeSlices(env, pipeline);
        lostEphemerals = new LostEphemerals(this, pipeline);
    }

    public LostEphemerals lostEphemerals() {
        return lostEphemerals;
    }

    public TimeSlices slices() {
        return slices;
    }

    public SetAsideHandlers setAside() {
        return setAside;
    }

    /** Runs a transaction with no game code in it, even if the operation's handler is set aside. */
    public Verdict runOwn(Resident resident, Operation operation, Consumer<Transaction> body) {
        effectsLeft = env.limit(Limit.HANDLER_EFFECTS);
        attemptNs = 0;
        return runOne(resident, operation, /* inboxRead= */ true, /* gameCode= */ false, body);
    }

    /** The same, for one that must apply. */
    public void runSurely(Resident resident, Operation operation, Consumer<Transaction> body) {
        Invariant.check(runOwn(resident, operation, body).applied(), "a message's goods always go somewhere");
    }

    /** Reads the game's records outside a handler. Their code may be set aside as a handler's is, and this throws then. */
    public <T> T decode(EntityId entity, Operation operation, long chars, Supplier<T> reading) {
        // A name that a client has made up runs no code, and must not be taken for a handler's.
        if (operation.trigger() == Trigger.SPAWN || env.rules().codecNamed(operation.rule()) != null) {
            setAside.check(entity, operation);
        }
        env.probe().decoding(entity, operation, chars);
        try {
            return reading.get();
        } finally {
            env.probe().decoded();
        }
    }

    /** Reads a group's rows, as {@link #decode} does. */
    public Resident load(List<EntityRow> group, Supplier<Resident> reading) {
        EntityRow first = group.get(0);
        long chars = group.stream().mapToLong(EntityRow::chars).sum();
        // One of its own, by which the watchdog tells this load from the next.
        Operation loading = new Operation(Trigger.SPAWN, HandlerId.LOAD, () -> HandlerId.LOAD);
        return decode(requireNonNullElse(first.leader(), first.id()), loading, chars, reading);
    }

    /** Runs the body as a transaction, and then the spawn handlers of what it spawned. */
    public Verdict run(Resident resident, Operation operation, Consumer<Transaction> body) {
        return attempt(resident, operation, /* inboxRead= */ true, body);
    }

    /** As {@link #run}, for work that can wait. Until its inbox has been read, it is not refused for lack of goods. */
    public Verdict attempt(Resident resident, Operation operation, boolean inboxRead, Consumer<Transaction> body) {
        lostEphemerals.runFirst(resident);
        // One budget for all of them, so that spawns which spawn come to an end.
        effectsLeft = env.limit(Limit.HANDLER_EFFECTS);
        attemptNs = 0;
        Verdict verdict = runOne(resident, operation, inboxRead, /* gameCode= */ true, body);
        runSpawnHandlers();
        slices.charge(resident, operation, attemptNs);
        return verdict;
    }

    /** Runs the tick handler of an entity that takes part in the world. Like any run, that has it visited at the next tick. */
    public void tick(Resident resident, long tick) {
        if (resident.runsHandlers()) {
            // It may end the play of a match, which then has no further tick.
            lostEphemerals.runFirst(resident);
        }
        // A failure at each tick would say no more than the list of what is set aside does.
        if (resident.runsHandlers()
                && resident.isPresent()
                && !setAside.covers(resident.id, Trigger.TICK, resident.kind.name())) {
            hook(resident, Trigger.TICK, tick);
        }
    }

    /** Runs a handler that takes no record, if the kind has it. {@code number} tells its runs apart in the ledger. */
    public void hook(Resident resident, Trigger trigger, long number) {
        Handler handler = resident.kind.handler(trigger, resident.kind.state());
        if (handler != null) {
            Supplier<String> id = () -> OperationId.valueOf(trigger.name()).of(resident.id, number);
            Operation operation = new Operation(trigger, resident.kind.name(), id);
            if (handler instanceof Handler.Several) {
                // An earlier one may have ended the entity, or the play of its match.
                for (int i = 0; i < handler.parts().size() && (trigger != Trigger.TICK || resident.isPresent()); i++) {
                    List<Integer> part = List.of(i);
                    run(resident, operation, transaction -> transaction.callParts(handler, part, () -> {}));
                }
            } else {
                run(resident, operation, transaction -> transaction.call(handler));
            }
        }
    }

    /** Gives a player, a cell or a named entity its first state if it has none. Returns whether it is alive. */
    public boolean bringToLife(Resident resident) {
        Function<EntityId, ? extends Record> initial = resident.kind.initial();
        Grid grid = env.rules().grid();
        boolean madeUp = !env.rules().mayExist(resident.id);
        // A player lacks a body at first, and also if the game has gained a world since its last login.
        boolean needsBody = resident.isPlayer() && grid != null && resident.position() == null;
        if (initial == null || madeUp || (resident.state != null && !needsBody)) {
            return resident.state != null;
        }
        Function<EntityId, Position> start = resident.kind.start();
        return run(resident, spawning(resident), transaction -> {
                    if (needsBody) {
                        Position position = start == null ? requireNonNull(grid).middle() : start.apply(resident.id);
                        transaction.context().moveTo(position);
                    }
                    if (resident.state == null) {
                        transaction.newState = requireNonNull(initial.apply(resident.id), "The initial state is null.");
                        if (resident.components.isEmpty()) {
                            transaction.components = env.rules().initialComponents(resident.kind);
                        }
                        born.add(resident);
                    }
                })
                .applied();
    }

    private void runSpawnHandlers() {
        long startNs = attemptNs;
        long longestNs = 0;
        for (Resident child = born.poll(); child != null; child = born.poll()) {
            Handler handler = child.kind.handler(Trigger.SPAWN, child.kind.state());
            if (handler == null || child.state == null) {
                continue;
            }
            long beforeNs = attemptNs;
            if (beforeNs - startNs - longestNs >= SPAWNS_NS) {
                // Together they could outlast the lease, and the watchdog would find none of them slow.
                effects.keepSpawnHandler(child, null);
                continue;
            }
            Resident spawned = child;
            String failure = SpawnHandlers.run(
                            handler,
                            body -> runOne(
                                    spawned, spawning(spawned), /* inboxRead= */ true, /* gameCode= */ true, body))
                    .failure();
            if (failure != null) {
                effects.keepSpawnHandler(child, failure);
            }
            longestNs = Math.max(longestNs, attemptNs - beforeNs);
        }
    }

    /** Runs a spawn handler that failed or was put off before, if this build still has one. */
    public Verdict spawnAgain(Resident resident, boolean inboxRead) {
        Handler handler = resident.kind.handler(Trigger.SPAWN, resident.kind.state());
        return handler == null
                ? APPLIED
                : SpawnHandlers.run(handler, body -> attempt(resident, spawning(resident), inboxRead, body));
    }

    private static Operation spawning(Resident resident) {
        return new Operation(Trigger.SPAWN, resident.kind.name(), () -> OperationId.SPAWN.of(resident.id));
    }

    private Verdict runOne(
            Resident resident, Operation operation, boolean inboxRead, boolean gameCode, Consumer<Transaction> body) {
        Invariant.check(resident.runsHandlers(), "a halted entity runs nothing");
        resident.touch();
        residents.agenda().countWork(resident.keeper());
        Transaction transaction = transactions.start(this, resident, operation);
        transaction.awaitsInbox = !inboxRead;
        State state;
        try {
            if (gameCode) {
                setAside.check(resident.id, operation);
            }
            state = timed(transaction, body);
        } catch (Refusal refusal) {
            return transaction.exceeded == null ? refusal.verdict() : failed(transaction, transaction.exceeded);
        } catch (Throwable e) {
            // Even an OutOfMemoryError: a client can cause one with a size, and would stop each next owner too.
            return failed(transaction, transaction.exceeded == null ? e : transaction.exceeded);
        } finally {
            transaction.end();
        }
        effectsLeft = transaction.effectsLeft;
        effects.apply(transaction, state, born);
        String result = transaction.response == null ? "" : transaction.response.json();
        return result.isEmpty() ? APPLIED : Verdict.of(Outcome.APPLIED, result);
    }

    private Verdict failed(Transaction transaction, Throwable cause) {
        env.ports().observer().threw(transaction.resident.id, transaction.operation, cause);
        String how = cause instanceof LimitExceeded met
                ? "met the limit " + met.limit()
                : "threw " + cause.getClass().getSimpleName();
        transaction.failed("The handler of " + transaction.operation.name() + " " + how + ".", pipeline.open());
        return Verdict.failed(cause, env.ports().observer().messageOf(cause));
    }

    private @Nullable State timed(Transaction transaction, Consumer<Transaction> body) {
        long startNs = env.probe().clockNs();
        env.probe().entered(transaction.resident.id, transaction.operation);
        try {
            body.accept(transaction);
            // Half of the work must not be stored because the handler caught what stopped the rest.
            if (transaction.exceeded != null) {
                throw transaction.exceeded;
            }
            State state = finish(transaction);
            if (transaction.response != null) {
                transaction.response.conclude(state != transaction.resident.state);
            }
            return state;
        } catch (InvalidValueException e) {
            Record sent = transaction.sentByClient;
            if (sent == null || !ClientValues.explain(sent, transaction.operation.trigger(), e.value())) {
                throw e;
            }
            env.ports().observer().refusedValue(transaction.resident.id, transaction.operation, e);
            throw Refusal.rejected(String.valueOf(e.getMessage()));
        } finally {
            long tookNs = env.probe().clockNs() - startNs;
            attemptNs += tookNs;
            env.probe().left(tookNs);
        }
    }

    /** The last steps that can still refuse: nothing that a batch could choke on gets past them. */
    private @Nullable State finish(Transaction transaction) {
        Resident resident = transaction.resident;
        if (!transaction.lentItems.isEmpty()) {
            new WalletContext(transaction).keepChanges(transaction.lentItems.keySet());
        }
        if (transaction.heir != null && resident.home == null) {
            transaction.unlockAll();
        }
        while (transaction.heir != null && resident.home == null && !transaction.wallet.isEmpty()) {
            Goods estate = transaction.take(transaction.balances());
            transaction.send(resident.id, transaction.heir, Message.Kind.REWARD, null, estate, 0);
        }
        transaction.validate();
        if (transaction.lentComponents != null) {
            transaction.components = transaction.lentComponents.finish();
        }
        Record value = transaction.newState;
        if (value == null) {
            value = transaction.lentState;
            if (value == null || !requireNonNull(resident.state).isMutable()) {
                return resident.state;
            }
        }
        State state = resident.state == null
                ? State.of(env.rules().codecOf(resident.kind.state()), value)
                : resident.state.with(value);
        if (state != resident.state || transaction.newState != null) {
            transaction.within(Limit.STATE_BYTES, "The state", state.stored().bytes());
        }
        return state;
    }
}
