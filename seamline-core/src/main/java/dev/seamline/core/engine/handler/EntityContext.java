package dev.seamline.core.engine.handler;

import static dev.seamline.api.InvalidValueException.requirePresent;
import static java.util.Objects.requireNonNull;

import dev.seamline.api.Attack;
import dev.seamline.api.EntityId;
import dev.seamline.api.EntityId.Names;
import dev.seamline.api.Goods;
import dev.seamline.api.InvalidValueException;
import dev.seamline.api.KindRules.KindSpec;
import dev.seamline.api.Position;
import dev.seamline.api.Schedule;
import dev.seamline.api.ServiceReply;
import dev.seamline.api.Wallet;
import dev.seamline.api.spec.Role;
import dev.seamline.api.spec.Trigger;
import dev.seamline.core.config.Limit;
import dev.seamline.core.config.WorkLimit;
import dev.seamline.core.engine.entity.Resident;
import dev.seamline.core.model.Sizes;
import dev.seamline.core.model.Stored;
import dev.seamline.core.port.Branch;
import dev.seamline.core.record.State;
import dev.seamline.core.rules.HandlerCall;
import dev.seamline.core.state.MatchStatus;
import dev.seamline.core.store.Message;
import dev.seamline.core.store.OutboxEvent;
import dev.seamline.core.store.ServiceCall;
import dev.seamline.protocol.Json;
import dev.seamline.protocol.Payload;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/** An entity, as a handler sees it. It checks each call, and records it in the transaction. */
public class EntityContext<S extends Record> extends BodyContext<S> {
    protected EntityContext(Transaction transaction) {
        super(transaction);
    }

    @Override
    public EntityId id() {
        return resident.id;
    }

    @Override
    @SuppressWarnings("unchecked") // The kind's codec only ever makes an S.
    public S state() {
        transaction.checkOpen();
        if (transaction.newState != null) {
            return (S) transaction.newState;
        }
        if (transaction.lentState == null) {
            transaction.lentState = requireNonNull(resident.state).value();
        }
        return (S) transaction.lentState;
    }

    @Override
    public void set(S state) {
        transaction.checkOpen();
        transaction.newState = resident.kind.state().cast(requireNonNull(state, "state"));
    }

    @Override
    public <C extends Record> C get(Class<C> type) {
        return type.cast(transaction.lendComponents().get(type));
    }

    @Override
    public void put(Record component) {
        transaction.lendComponents().put(requireNonNull(component, "component"));
    }

    @Override
    public boolean fits(Record value) {
        transaction.checkOpen();
        if (transaction.components.indexOf(value.getClass()) >= 0) {
            return transaction.lendComponents().fits(value);
        }
        if (!resident.kind.state().isInstance(value)) {
            return Sizes.utf8(Json.write(value)) <= env.limit(Limit.RECORD_BYTES);
        }
        return requireNonNull(resident.state).bytesWith(value) <= env.limit(Limit.STATE_BYTES);
    }

    @Override
    public Wallet wallet() {
        return new WalletContext(transaction);
    }

    @Override
    public Instant now() {
        return Instant.ofEpochMilli(transaction.nowMs);
    }

    @Override
    public RandomGenerator random() {
        return transaction.random();
    }

    @Override
    public <C extends Record> C content(Class<C> type) {
        return transaction.content().get(type);
    }

    @Override
    public void reject(String reason) {
        throw Refusal.rejected(reason);
    }

    @Override
    public Attack attack(Record hit) {
        return new AttackContext(this, null, hit);
    }

    @Override
    public Attack attack(String name, Record hit) {
        return new AttackContext(this, name, hit);
    }

    @Override
    public void send(EntityId to, Record message, Goods goods) {
        requireHandler(to, Trigger.MESSAGE, requirePresent("A message", message));
        post(to, transaction.kindOfMessage(), stored(message), present(goods));
    }

    @Override
    public void ask(EntityId whom, Record question, Goods goods) {
        requireHandler(whom, Trigger.ASK, requirePresent("A question", question));
        transaction.count(1 + present(goods).amounts().size());
        if (!goods.isEmpty()) {
            requireAccount(whom);
        }
        transaction.response().ask(whom, stored(question), goods);
    }

    @Override
    public void reply(Record result, Goods goods) {
        transaction.count(present(goods).amounts().size());
        transaction.response().reply(result, goods);
    }

    private void requireHandler(EntityId receiver, Trigger trigger, Record value) {
        KindSpec kind = kindOf(receiver);
        Class<?> type = value.getClass();
        if (kind.handler(trigger, type) == null) {
            String problem = "The " + kind.name() + " kind has no "
                    + trigger.name().toLowerCase(Locale.ROOT) + " handler for " + type.getSimpleName() + ".";
            // If no kind has one, the ID is not to blame.
            throw env.rules().isHandled(trigger, type)
                    ? new InvalidValueException(problem, receiver.text())
                    : new IllegalArgumentException(problem);
        }
    }

    @Override
    public void give(EntityId to, Goods goods) {
        kindOf(to);
        if (!present(goods).isEmpty()) {
            post(to, Message.Kind.ORDINARY, null, goods);
        }
    }

    @Override
    public void award(EntityId to, Goods goods) {
        kindOf(to);
        if (!present(goods).isEmpty()) {
            post(to, Message.Kind.REWARD, null, goods);
        }
    }

    @Override
    public void publish(Record event) {
        Payload payload = env.rules().clientRecords().named("published event", event);
        announce("event:", payload.type(), payload.json());
    }

    @Override
    public String call(String service, Record request) {
        HandlerCall.handler(resident.kind, Trigger.MESSAGE, ServiceReply.class);
        if (resident.home != null) {
            throw new IllegalStateException("An ephemeral entity cannot call a service.");
        }
        Payload payload = env.rules().clientRecords().named(service + " request", request);
        ServiceCall call =
                new ServiceCall(Names.check("A service's name", service), id(), payload.type(), payload.json());
        return announce("call:", OutboxEvent.SERVICE_CALL, Json.write(call));
    }

    private String announce(String idPrefix, String type, String json) {
        transaction.count(1);
        transaction.within(Limit.RECORD_BYTES, type, json);
        String id = idPrefix + transaction.nextName();
        transaction.outbox = Transaction.plus(transaction.outbox, new OutboxEvent(id, type, json, transaction.nowMs));
        return id;
    }

    private void post(EntityId to, Message.Kind kind, @Nullable Stored body, Goods goods) {
        transaction.count(1 + goods.amounts().size());
        if (!goods.isEmpty()) {
            requireAccount(to);
        }
        // Goods that come back must find an account.
        transaction.send(goods.isEmpty() ? id() : resident.keeper().id, to, kind, body, transaction.take(goods), 0);
    }

    private KindSpec kindOf(EntityId entity) {
        KindSpec kind =
                env.rules().kindNamed(requirePresent("An entity ID", entity).kind());
        if (kind == null) {
            throw new InvalidValueException(
                    "The game has no kind of entity named " + entity.kind() + ".", entity.text());
        }
        return kind;
    }

    private static Goods present(Goods goods) {
        return requirePresent("A set of goods", goods);
    }

    private void requireAccount(EntityId entity) {
        if (kindOf(entity).role() == Role.EPHEMERAL) {
            throw new InvalidValueException(entity + " is ephemeral, and cannot hold goods.", entity.text());
        }
    }

    @Override
    public void after(Duration delay, Record timer) {
        new TimerCalls(transaction).set(delay, timer, /* repeating= */ false);
    }

    @Override
    public void every(Duration period, Record timer) {
        new TimerCalls(transaction).set(period, timer, /* repeating= */ true);
    }

    @Override
    public void every(Schedule schedule, Record timer) {
        new TimerCalls(transaction).set(schedule, timer);
    }

    @Override
    public void cancel(Class<? extends Record> timerType) {
        new TimerCalls(transaction).cancel(timerType);
    }

    @Override
    public void cancel(Record timer) {
        new TimerCalls(transaction).cancel(timer);
    }

    @Override
    public EntityId spawn(Record state) {
        return spawn(state, null, false, Map.of());
    }

    @Override
    public EntityId spawnMatch(Record state, Map<EntityId, Goods> fees) {
        env.rules().kindWith(state.getClass(), "rules.match", Role.MATCH);
        fees.forEach((player, fee) -> {
            present(fee);
            if (kindOf(player).role() != Role.PLAYER) {
                throw new InvalidValueException("Only players can be in a match.", player.text());
            }
        });
        return spawn(state, null, false, fees);
    }

    @Override
    public EntityId spawn(Record state, Position position) {
        return spawn(state, grid().clamp(position), false, Map.of());
    }

    @Override
    public EntityId spawnAttached(Record state) {
        if (resident.home != null) {
            throw new IllegalStateException("Nothing can be attached to an ephemeral entity.");
        }
        long attached = resident.groupLeader().followers.size()
                + transaction.spawns.stream()
                        .filter(Transaction.Spawn::attached)
                        .count();
        int most = env.limit(Limit.ATTACHED_ENTITIES);
        if (attached >= most) {
            throw transaction.exceed(
                    WorkLimit.ATTACHED_ENTITIES, "At most " + most + " entities may be attached to one.");
        }
        return spawn(state, null, true, Map.of());
    }

    private EntityId spawn(Record state, @Nullable Position position, boolean attached, Map<EntityId, Goods> fees) {
        transaction.count(1 + fees.size());
        KindSpec kind = env.rules().kindWith(state.getClass(), "rules.entity or rules.match", Role.SPAWNED, Role.MATCH);
        if (transaction.spawns.size() >= transaction.spawnRoom) {
            throw transaction.exceed(WorkLimit.NODE_ENTITIES, "This node holds as many entities as it may.");
        }
        State first = firstState(kind, state);
        EntityId id = EntityId.of(kind.name(), transaction.nextName());
        Goods pot = transaction.take(fees.values().stream().reduce(Goods.NONE, Goods::and));
        transaction.transfer(resident.keeper().id, id, pot);
        List<MatchStatus.Entrant> entrants = new TreeMap<>(fees)
                .entrySet().stream()
                        .map(fee -> new MatchStatus.Entrant(
                                fee.getKey(), new Goods(fee.getValue().amounts()), false, 0))
                        .toList();
        transaction.spawns = Transaction.plus(
                transaction.spawns, new Transaction.Spawn(id, kind, first, position, attached, entrants, pot));
        return id;
    }

    @Override
    public void spawnEphemeral(Record state, Position position) {
        transaction.count(1);
        KindSpec kind = env.rules().kindWith(state.getClass(), "rules.ephemeral", Role.EPHEMERAL);
        Position at = grid().clamp(position);
        EntityId home = grid().homeAt(at);
        Resident cell = transaction.residents.running(home);
        if (cell == null) {
            env.reached(Branch.EPHEMERAL_SPAWNED_BY_MESSAGE, id());
            transaction.send(Envelope.spawning(home, stored(state), at));
        } else {
            int most = env.limit(Limit.CELL_EPHEMERALS);
            if (cell.ephemerals().members().size() + transaction.births.size() >= most) {
                throw transaction.exceed(
                        WorkLimit.CELL_EPHEMERALS, "A cell may have at most " + most + " ephemeral entities.");
            }
            transaction.births = Transaction.plus(
                    transaction.births, new Transaction.Birth(cell, kind, firstState(kind, state), at));
        }
    }

    private State firstState(KindSpec kind, Record state) {
        State first = State.of(env.rules().codecOf(kind.state()), state);
        transaction.within(
                Limit.STATE_BYTES,
                "The state of a " + kind.name(),
                first.stored().bytes());
        return first;
    }

    @Override
    public EntityId named(Class<? extends Record> stateType, String name) {
        return EntityId.of(
                env.rules().kindWith(stateType, "rules.named", Role.NAMED).name(), name);
    }

    @Override
    public void despawn(EntityId heir) {
        transaction.checkOpen();
        requireAccount(heir);
        if (resident.kind.initial() != null || heir.equals(id())) {
            throw new IllegalStateException("Only a spawned entity can despawn, and it cannot be its own heir.");
        }
        if (resident.home != null && !heir.equals(EntityId.LOST_AND_FOUND)) {
            throw new IllegalStateException(
                    "An ephemeral entity has nothing to leave to an heir. Use give, then despawn().");
        }
        transaction.heir = heir;
    }

    final Stored stored(Record value) {
        Stored stored = env.rules().codecOf(value.getClass()).store(value);
        transaction.within(Limit.RECORD_BYTES, stored.type(), stored.json());
        return stored;
    }
}
