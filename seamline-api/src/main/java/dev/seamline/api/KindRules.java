package dev.seamline.api;

import static java.util.Objects.requireNonNull;

import dev.seamline.api.ActionRules.Guards;
import dev.seamline.api.EphemeralRules.Roaming;
import dev.seamline.api.MatchRules.MatchSpec;
import dev.seamline.api.spec.Role;
import dev.seamline.api.spec.Trigger;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jetbrains.annotations.ApiStatus;
import org.jspecify.annotations.Nullable;

/**
 * The handlers that any kind of entity can have. Each is for a record, or for all variants of a sealed interface of records.
 *
 * @param <S> the kind's state
 * @param <E> what its handlers are given
 * @param <K> this builder's own type
 */
public abstract sealed class KindRules<S extends Record, E extends Entity<S>, K extends KindRules<S, E, K>>
        permits EntityRules, EphemeralRules, MatchRules, PlayerRules {
    private static final int MAX_COMPONENTS = 256;

    final Records records;
    final Class<S> state;
    private final Role role;
    private final @Nullable Function<EntityId, S> initial;
    private final Map<Trigger, Map<Class<?>, Handler>> handlers = new EnumMap<>(Trigger.class);
    private final Map<Class<?>, ComponentSpec> components = new LinkedHashMap<>();
    private @Nullable Function<Record, Record> view;
    private double radius = 0.5;
    private int bagSlots = Integer.MAX_VALUE;
    private boolean sleeps;

    KindRules(Records records, Role role, Class<S> state, @Nullable Function<EntityId, S> initial) {
        this.records = records;
        this.role = role;
        this.state = state;
        this.initial = initial;
        records.add(state);
    }

    /** Gives the kind a {@linkplain #component(Record, Visibility) component} that no client sees. */
    public K component(Record initial) {
        return component(initial, Visibility.SERVER);
    }

    /**
     * Gives the kind a component: a record that each of its entities has beside its state, and that is stored and upgraded
     * as the state is. Handlers {@linkplain Entity#get get} it by its type.
     *
     * @param initial its first value, also in the entities that were stored before the kind had it
     */
    public K component(Record initial, Visibility visibility) {
        String name = initial.getClass().getSimpleName();
        String kind = state.getSimpleName();
        DefinitionException.unless(
                visibility != Visibility.OWNER || role == Role.PLAYER,
                "No client owns a " + kind + ", so none would see its " + name + ". Make that SERVER or PUBLIC.");
        DefinitionException.unless(
                components.put(initial.getClass(), new ComponentSpec(initial, requireNonNull(visibility))) == null,
                kind + " has the component " + name + " twice. Keep one.");
        DefinitionException.unless(
                components.size() <= MAX_COMPONENTS,
                kind + " has over " + MAX_COMPONENTS + " components. Merge some of them.");
        records.add(initial.getClass());
        return self();
    }

    /**
     * Runs once, when an entity of this kind comes to life. If it fails, it is kept and tried again as a {@linkplain #onTimer timer} is.
     * Several such handlers run in order as one transaction, without those that reject.
     */
    public K onSpawn(Consumer<E> handler) {
        return on(Trigger.SPAWN, state, (entity, none, delivery) -> handler.accept(entity));
    }

    /**
     * Runs every tick; for a player, while logged in. A change to the state, components or position alone is stored at the
     * next checkpoint, so a crash can take it back. Several such handlers run in order, each as a transaction of its own.
     */
    public K onTick(Consumer<E> handler) {
        return on(Trigger.TICK, state, (entity, none, delivery) -> handler.accept(entity));
    }

    /**
     * Runs when a timer set by {@link Entity#after} or {@link Entity#every} is due. A rejection ends it, or its round. If the handler throws or meets one
     * of Seamline's limits, the timer is kept and tried again until it takes effect, which it does once.
     */
    public <T> K onTimer(Class<T> type, BiConsumer<E, T> handler) {
        return on(Trigger.TIMER, type, (entity, timer, delivery) -> handler.accept(entity, timer));
    }

    /** Runs once for each message. If it rejects or throws, the message and its goods go back to the sender. */
    public <M> K onMessage(Class<M> type, BiConsumer<E, M> handler) {
        return onMessage(type, (entity, message, delivery) -> handler.accept(entity, message));
    }

    /** As {@link #onMessage(Class, BiConsumer)}, with the sender and the goods. */
    public <M> K onMessage(Class<M> type, MessageHandler<E, M> handler) {
        return on(Trigger.MESSAGE, type, handler);
    }

    /**
     * Decides an {@linkplain Entity#ask ask}, once. If it rejects or throws, the ask is refused with that reason, and its
     * goods go back. Otherwise this entity keeps them, and the asker gets its {@linkplain Entity#reply reply}, if any.
     */
    public <Q> K onAsk(Class<Q> type, BiConsumer<E, Q> handler) {
        return onAsk(type, (entity, question, delivery) -> handler.accept(entity, question));
    }

    /** As {@link #onAsk(Class, BiConsumer)}, with the asker and the goods. */
    public <Q> K onAsk(Class<Q> type, MessageHandler<E, Q> handler) {
        return on(Trigger.ASK, type, handler);
    }

    /**
     * Runs when an ask of this entity gets a result of this type. Its effects are stored before a client has the answer. If
     * it rejects or throws, the answer and the reply's goods stand.
     */
    public <R> K onReply(Class<R> type, BiConsumer<E, R> handler) {
        return onReply(type, (entity, result, delivery) -> handler.accept(entity, result));
    }

    /** As {@link #onReply(Class, BiConsumer)}, with the entity that was asked and the reply's goods. */
    public <R> K onReply(Class<R> type, MessageHandler<E, R> handler) {
        return on(Trigger.REPLY, type, handler);
    }

    /**
     * Runs when a message that this entity sent comes back, or an ask of it is refused. The delivery says why. Its goods are
     * taken back with or without this handler. If an action has asked and this rejects, the action is answered with that reason.
     */
    public <M> K onReturned(Class<M> type, MessageHandler<E, M> handler) {
        return on(Trigger.RETURN, type, handler);
    }

    /**
     * Runs once for each hit of an {@link Attack} that this entity's owner has confirmed, on the present state. The sender is
     * the attacker. A hit that is refused, or that this handler rejects, comes back to the attacker.
     */
    public <H> K onHit(Class<H> type, MessageHandler<E, H> handler) {
        return on(Trigger.HIT, type, handler);
    }

    /**
     * Runs once for each key with which a backend or an operator sends this record, which no client can do. Its
     * {@code reply} or its rejection is the key's answer for good. If it fails, the key stays unused.
     */
    public <C> K onCommand(Class<C> type, BiConsumer<E, C> handler) {
        DefinitionException.unless(
                role != Role.EPHEMERAL,
                state.getSimpleName() + " is ephemeral, so it cannot keep a command's key. Give " + type.getSimpleName()
                        + " to its cell or its match.");
        return on(Trigger.COMMAND, type, (entity, command, delivery) -> handler.accept(entity, command));
    }

    /**
     * Runs for a cell or a match whose ephemeral entities are gone, since it comes back from a crash, an eviction or a stop
     * of all servers, so that it can spawn again those that its state counts on. It runs once for each such return, before
     * any other handler of it, and whether or not it had any. If it fails, it is kept and tried again as a
     * {@linkplain #onTimer timer} is.
     */
    public K onEphemeralsLost(Consumer<E> handler) {
        DefinitionException.unless(
                role == Role.CELL || role == Role.MATCH,
                state.getSimpleName() + " has no ephemeral entities. Put onEphemeralsLost on rules.cells or a match.");
        return on(Trigger.EPHEMERALS_LOST, state, (entity, none, delivery) -> handler.accept(entity));
    }

    /** Sets the radius of the ball that attacks must touch. The default is 0.5. */
    public K radius(double units) {
        radius = Rules.positive("The radius of " + state.getSimpleName(), units);
        return self();
    }

    /**
     * Limits the wallet to this many assets: each currency, stack and unique item takes a slot. Goods that are sent to a full
     * bag go back, and rewards wait.
     */
    public K bag(int slots) {
        DefinitionException.unless(
                slots > 0, "The bag of " + state.getSimpleName() + " has no slot. Give it 1 or more.");
        bagSlots = slots;
        return self();
    }

    /** Shows part of the state to the players who see this body. Without a view they see only its ID and position. */
    public K view(Function<S, ? extends Record> publicPart) {
        DefinitionException.unless(view == null, state.getSimpleName() + " has two views. Keep one.");
        view = current -> publicPart.apply(state.cast(current));
        return self();
    }

    /**
     * Stops {@link #onTick} for each body of this kind while no player is near it, so that it costs nothing. It wakes
     * when a player comes within 1.25 times the view radius, and no client sees it before its tick handler has run
     * again. Timers, messages and hits reach a sleeping body as ever, and do not wake it.
     */
    public K sleepsWithoutPlayers() {
        DefinitionException.unless(
                role != Role.PLAYER && role != Role.CELL && role != Role.MATCH,
                state.getSimpleName()
                        + " cannot sleep, since it is the state of a player, a cell or a match. Remove sleepsWithoutPlayers.");
        sleeps = true;
        return self();
    }

    // The engine hands each role the context that Rules promised for it, and only records of the registered type.
    @SuppressWarnings("unchecked")
    final <R> K on(Trigger trigger, Class<R> type, MessageHandler<E, ? super R> handler) {
        if (!type.isRecord()) {
            StorableTypes.variantsOf(type).forEach(variant -> on(trigger, variant.asSubclass(type), handler));
            return self();
        }
        records.add(type);
        Handler erased = (entity, argument, delivery) -> handler.handle((E) entity, (R) argument, delivery);
        Map<Class<?>, Handler> byType = handlers.computeIfAbsent(trigger, any -> new LinkedHashMap<>());
        // These only tell of something, so their handlers have no outcome to disagree about.
        boolean notice = trigger == Trigger.SPAWN
                || trigger == Trigger.EPHEMERALS_LOST
                || trigger == Trigger.TICK
                || trigger == Trigger.CONNECT
                || trigger == Trigger.DISCONNECT
                || trigger == Trigger.LOGIN
                || (trigger == Trigger.MESSAGE && (type == MatchSettled.class || type == MatchLeft.class));
        DefinitionException.unless(
                notice || !byType.containsKey(type),
                state.getSimpleName() + " has two " + trigger.name().toLowerCase(Locale.ROOT) + " handlers"
                        + (type == state ? "" : " for " + type.getSimpleName()) + ". Merge them into one.");
        byType.merge(type, erased, Handler.Several::of);
        return self();
    }

    @SuppressWarnings("unchecked") // Each permitted subclass gives itself as K.
    private K self() {
        return (K) this;
    }

    KindSpec build() {
        return build(Map.of(), null, null, null);
    }

    final KindSpec build(
            Map<Class<?>, Guards> guards,
            @Nullable Function<EntityId, Position> start,
            @Nullable Roaming roaming,
            @Nullable MatchSpec match) {
        String name = switch (role) {
            case PLAYER -> EntityId.PLAYER;
            case CELL -> EntityId.CELL;
            default -> records.add(state).name();
        };
        return new KindSpec(
                name,
                role,
                state,
                initial,
                start,
                view,
                List.copyOf(components.values()),
                new EnumMap<>(handlers),
                Map.copyOf(guards),
                radius,
                bagSlots,
                sleeps,
                roaming,
                match);
    }

    /**
     * A handler with its types erased. Those that take no record, such as a tick's, ignore the argument; only messages use the delivery.
     */
    @ApiStatus.Internal
    @FunctionalInterface
    public interface Handler {
        void handle(Entity<?> entity, Record argument, Delivery delivery);

        /** What the engine runs, each as a transaction of its own, for a notice that several features may handle. */
        default List<Handler> parts() {
            return List.of(this);
        }

        /** The handlers of one notice, in the order of their definition. */
        record Several(List<Handler> parts) implements Handler {
            public static Handler of(Handler earlier, Handler later) {
                return new Several(Stream.concat(earlier.parts().stream(), later.parts().stream())
                        .toList());
            }

            @Override
            public void handle(Entity<?> entity, Record argument, Delivery delivery) {
                parts.forEach(part -> part.handle(entity, argument, delivery));
            }
        }
    }

    /** One component of a kind. */
    @ApiStatus.Internal
    public record ComponentSpec(Record initial, Visibility visibility) {
        public Class<? extends Record> type() {
            return initial.getClass();
        }
    }

    /**
     * One kind of entity.
     *
     * @param initial present for kinds that come to life when first addressed
     * @param handlers by trigger and record; those that take no record are filed under the state's class
     * @param radius of the ball that attacks hit
     * @param bagSlots the most assets that its wallet holds
     * @param sleeps whether its bodies get no ticks while no player is near
     * @param roaming present for an ephemeral kind
     */
    @ApiStatus.Internal
    public record KindSpec(
            String name,
            Role role,
            Class<? extends Record> state,
            @Nullable Function<EntityId, ? extends Record> initial,
            @Nullable Function<EntityId, Position> start,
            @Nullable Function<Record, Record> view,
            List<ComponentSpec> components,
            Map<Trigger, Map<Class<?>, Handler>> handlers,
            Map<Class<?>, Guards> guards,
            double radius,
            int bagSlots,
            boolean sleeps,
            @Nullable Roaming roaming,
            @Nullable MatchSpec match) {
        public @Nullable Handler handler(Trigger trigger, Class<?> type) {
            Map<Class<?>, Handler> byType = handlers.get(trigger);
            return byType == null ? null : byType.get(type);
        }

        public boolean needsWorld() {
            return role == Role.CELL
                    || start != null
                    || view != null
                    || sleeps
                    || roaming != null
                    || (match != null && match.space() != null)
                    || handlers.containsKey(Trigger.HIT);
        }
    }
}
