package dev.seamline.api;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.random.RandomGenerator;

/**
 * An entity, as its handler sees it.
 *
 * <p>A handler is a transaction: if it rejects or throws, nothing that it did through this object remains. It changes
 * only its own entity, and reaches others by message. It may be run again after being rolled back, so it must have no
 * other effect. The object is valid only until the handler returns.
 *
 * <p>A call that meets one of Seamline's limits fails the handler, even if that catches what is thrown. One with an ID,
 * an amount or a place that cannot be used throws {@link InvalidValueException}.
 *
 * <p>The record that a handler is called with is a copy of its own. What it sends, spawns, emits or replies is copied at
 * that call.
 *
 * @param <S> the entity's state
 */
public interface Entity<S extends Record> {
    EntityId id();

    /** Its ID, for a field that takes only this kind. */
    default Id<S> typedId() {
        return new Id<>(id().text());
    }

    /** The state. A change in place to a collection in it counts as a {@link #set}. */
    S state();

    /** Replaces the state. It is stored as it is when the handler returns. */
    void set(S state);

    /** Its {@linkplain KindRules#component component} of this type. A change in place to a collection in it counts as a {@link #put}. */
    <C extends Record> C get(Class<C> type);

    /** Replaces its component of this record's type. It is stored as it is when the handler returns. */
    void put(Record component);

    /**
     * Whether a record is within its size limit: that of a state if it is this entity's state or one of its components, and otherwise that
     * of a message or an event. Ask before storing what clients can make grow, and refuse them if not. A
     * {@linkplain MatchRules#recorded recorded} match cannot ask, since a replay does not know the limits.
     */
    boolean fits(Record value);

    Wallet wallet();

    /** The cluster's time. It does not follow this machine's wall clock. */
    Instant now();

    RandomGenerator random();

    /**
     * One of the game's {@linkplain Rules#content content} files, at the cost of a look-up. All that a handler reads is
     * of one version, which the ledger records. Its collections cannot be changed.
     */
    <C extends Record> C content(Class<C> type);

    /** Ends the handler and undoes it. An action is answered with the reason; a message returns to its sender. */
    void reject(String reason);

    /** Rejects unless the condition holds. */
    default void require(boolean condition, String reason) {
        if (!condition) {
            reject(reason);
        }
    }

    /** Where the entity's body is. Throws if it has none. */
    Position position();

    /**
     * Moves for one tick, at up to {@code speed} units a second. A direction longer than 1 counts as 1. It turns that
     * way, and slides along walls and the edge of its space. Inside a wall, it goes only towards the wall's nearest side.
     * Inputs that come faster than time passes move no further than time allows.
     */
    void move(double dx, double dy, double speed);

    /**
     * Moves for one tick along a short way to a point, round the walls of a {@link TileGrid}, at up to {@code speed} units a
     * second. Call it at each tick, with wherever the target is by then. The body keeps its height, and turns as it goes.
     *
     * <p>A target at the edge of a wall stands for the nearest free point. One that is deeper in a wall, walled off, in
     * another space or outside an ephemeral entity's range is {@link Travel#UNREACHABLE}. A long search takes several ticks,
     * in which the answer is {@link Travel#MOVING}.
     */
    Travel moveToward(Position target, double speed);

    /**
     * Puts the body anywhere, walls or not. A position in another space makes this a portal. Unless it is a small step,
     * the body is neither drawn nor hit on the way.
     */
    void moveTo(Position position);

    /** Turns the body. The angle goes from the x axis towards the y axis. */
    void face(double radians);

    /** The other bodies within a radius, nearest first, on whatever node. The radius may be at most the view radius. */
    List<Ghost> nearby(double radius);

    /** Whether a point is within the view radius, with no wall in the way. No point of a wall can be seen. */
    boolean canSee(Position point);

    /** Shows something fleeting, such as an emote, to the players who see this body. It may be lost. */
    void signal(Record signal);

    /** Starts an attack. Its targets get the record. */
    Attack attack(Record hit);

    /**
     * Starts or goes on with an attack that lasts for several handlers, such as a swing. Each contact of this entity's
     * attack of that name lands on a target once, however often it is repeated within five seconds.
     */
    Attack attack(String name, Record hit);

    /** Starts the body's next life, as after a death. Hits that were aimed at an earlier life are refused. */
    void newLife();

    /** Sends a message. It is handled once, wherever the receiver is, or it comes back. */
    default void send(EntityId to, Record message) {
        send(to, message, Goods.NONE);
    }

    /** Sends a message with goods from this wallet. Rejects the handler if there are too few. */
    void send(EntityId to, Record message, Goods goods);

    default void send(Id<?> to, Record message) {
        send(Id.present(to), message);
    }

    default void send(Id<?> to, Record message, Goods goods) {
        send(Id.present(to), message, goods);
    }

    /** Asks with no goods. */
    default void ask(EntityId whom, Record question) {
        ask(whom, question, Goods.NONE);
    }

    /**
     * Has another entity {@linkplain KindRules#onAsk decide} a question, with goods from this wallet. They come back if it
     * refuses. Rejects the handler if there are too few.
     *
     * <p>The handler of an action, or of another ask, leaves its answer to that decision. It may ask once and {@link #reply},
     * and fails if it changes anything else: that belongs in an {@linkplain KindRules#onReply onReply} handler.
     */
    void ask(EntityId whom, Record question, Goods goods);

    default void ask(Id<?> whom, Record question) {
        ask(whom, question, Goods.NONE);
    }

    default void ask(Id<?> whom, Record question, Goods goods) {
        ask(Id.present(whom), question, goods);
    }

    /**
     * Sets the result that the answer to an action, an ask or a command carries. If the handler also asks, this stands in place of the
     * asked entity's result, unless that refuses.
     */
    default void reply(Record result) {
        reply(result, Goods.NONE);
    }

    /**
     * Replies to an ask with goods from this wallet. What does not fit in the asker's is pending until there is room. Rejects
     * the handler if there are too few.
     */
    void reply(Record result, Goods goods);

    /** Sends goods from this wallet with no message. They come back if they do not fit, or nobody has that ID yet. Rejects the handler if there are too few. */
    void give(EntityId to, Goods goods);

    default void give(Id<?> to, Goods goods) {
        give(Id.present(to), goods);
    }

    /** As {@link #give}, but the receiver cannot refuse: what does not fit in its wallet is pending until there is room. */
    void award(EntityId to, Goods goods);

    default void award(Id<?> to, Goods goods) {
        award(Id.present(to), goods);
    }

    /** Stores an event for the studio's other systems with this handler's effects. It is delivered at least once. */
    void publish(Record event);

    /**
     * Calls an outside service, after this handler's effects are stored. The answer comes as one {@link ServiceReply}
     * message.
     *
     * @return the call's key, which the service gets with every try
     */
    String call(String service, Record request);

    /** Sets a timer that fires once, through handoffs, logouts and crashes. If its handler fails, it is kept and tried again. */
    void after(Duration delay, Record timer);

    /**
     * Sets a timer that fires after each period, until it is {@linkplain #cancel cancelled}. A round that is rejected is
     * passed over, and one that fails is tried again before the next. Rounds that an outage missed are not made up for.
     */
    void every(Duration period, Record timer);

    /**
     * Sets a timer that fires at each of a schedule's times, until it is cancelled. However many of them an outage has
     * missed, it fires once when that is over. Rejections and failures are as with a period. It does nothing if an equal
     * timer has this schedule already, so it is safe to call at each login.
     */
    void every(Schedule schedule, Record timer);

    /** Cancels this entity's timers of one type, also those that have failed. */
    void cancel(Class<? extends Record> timerType);

    /**
     * Cancels this entity's timers that equal this record, if there are any, also those that repeat or have failed. To
     * tell two timers apart, give their record a field that differs.
     */
    void cancel(Record timer);

    /** Makes an entity with no body, of the kind that has this state. */
    EntityId spawn(Record state);

    /** Makes an entity with a body. */
    EntityId spawn(Record state, Position position);

    /** Makes a match with its players. Their entry fees move from this wallet to the match, which burns or refunds them. */
    EntityId spawnMatch(Record state, Map<EntityId, Goods> fees);

    /** Makes an entity, such as a pet, that is always where this one is and changes nodes with it. */
    EntityId spawnAttached(Record state);

    /** Makes an {@linkplain Rules#ephemeral ephemeral} entity, whose home is the cell at that position. */
    void spawnEphemeral(Record state, Position position);

    /** The ID of the entity of a {@linkplain Rules#named named kind}, which comes to life with its first message. */
    EntityId named(Class<? extends Record> stateType, String name);

    /** Ends this entity. Its goods, and any that come back to it later, go to the heir. */
    void despawn(EntityId heir);

    default void despawn(Id<?> heir) {
        despawn(Id.present(heir));
    }

    /** Ends this entity. Any goods go to the lost-and-found account. */
    default void despawn() {
        despawn(EntityId.LOST_AND_FOUND);
    }
}
