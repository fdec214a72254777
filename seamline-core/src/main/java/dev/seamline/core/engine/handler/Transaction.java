package dev.seamline.core.engine.handler;

import static java.util.Objects.requireNonNull;

import dev.seamline.api.Delivery;
import dev.seamline.api.Entity;
import dev.seamline.api.EntityId;
import dev.seamline.api.Goods;
import dev.seamline.api.KindRules.Handler;
import dev.seamline.api.KindRules.KindSpec;
import dev.seamline.api.Position;
import dev.seamline.api.ReturnCause;
import dev.seamline.api.spec.Role;
import dev.seamline.api.spec.Trigger;
import dev.seamline.core.cluster.PeerMessage;
import dev.seamline.core.config.Limit;
import dev.seamline.core.config.LimitExceeded;
import dev.seamline.core.config.WorkLimit;
import dev.seamline.core.content.Content;
import dev.seamline.core.engine.commit.OpenBatch;
import dev.seamline.core.engine.entity.Ephemerals;
import dev.seamline.core.engine.entity.Resident;
import dev.seamline.core.engine.entity.Residents;
import dev.seamline.core.engine.scene.Scene;
import dev.seamline.core.model.Operation;
import dev.seamline.core.model.Sizes;
import dev.seamline.core.model.Stored;
import dev.seamline.core.port.Env;
import dev.seamline.core.record.ComponentSet;
import dev.seamline.core.record.State;
import dev.seamline.core.rules.HandlerCall;
import dev.seamline.core.state.MatchStatus;
import dev.seamline.core.state.RuntimeData;
import dev.seamline.core.state.TimerQueue;
import dev.seamline.core.state.WalletState;
import dev.seamline.core.store.Message;
import dev.seamline.core.store.OutboxEvent;
import dev.seamline.core.store.UsedKey;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.random.RandomGenerator;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** What one handler has done so far. Nothing outside sees any of it until the runner applies it. */
public class Transaction {
    /** Starts each transaction of a node. A feature extends this class for its own entities, through the protected methods. */
    @FunctionalInterface
    public interface Factory {
        Transaction start(HandlerRunner runner, Resident resident, Operation operation);
    }

    /** What is passed to the handlers that have no argument or no delivery, and never look at it. */
    private static final Delivery NO_DELIVERY = new Delivery(EntityId.LOST_AND_FOUND, Goods.NONE);

    /** An entity to make. */
    record Spawn(
            EntityId id,
            KindSpec kind,
            State state,
            @Nullable Position position,
            boolean attached,
            List<MatchStatus.Entrant> entrants,
            Goods pot) {}

    /** An ephemeral entity to make. */
    record Birth(Resident home, KindSpec kind, State state, Position position) {}

    /** The ends and the asset of a transfer. Equal ones within an operation become one ledger row. */
    record Flow(@Nullable EntityId from, @Nullable EntityId to, String asset) {}

    public final Env env;
    final Residents residents;
    final Scene scene;
    public final Resident resident;
    public final Operation operation;
    public final long nowMs;
    final int spawnRoom;

    @Nullable
    Record newState;

    /** The state as game code was given it, and may have changed it in place. */
    @Nullable
    Record lentState;

    /** Likewise the data of items, by ID, where it is mutable. */
    Map<String, Record> lentItems = Map.of();

    /** The same records by each version of an item that they stood for, as a map that was made then must give them. */
    @Nullable
    IdentityHashMap<Goods.ItemData, Record> lentByVersion;

    protected WalletState wallet;

    @Nullable
    Position position;

    TimerQueue timers;
    long lastTimer;
    /** As the handler found them, until it has finished. */
    ComponentSet components;

    @Nullable
    LentComponents lentComponents;

    /** Which of several handlers it runs, by their places. Null if it runs all that there are. */
    protected @Nullable List<Integer> parts;
    // Most handlers have no effects, so these are made at the first.
    Map<Flow, Long> flows = Map.of();
    List<Message> messages = List.of();
    List<Spawn> spawns = List.of();
    List<Stored> events = List.of();
    long eventBytes;
    List<Birth> births = List.of();
    List<PeerMessage.PlacedSignal> signals = List.of();
    List<OutboxEvent> outbox = List.of();

    int turn;
    boolean newLife;
    boolean jumped;
    AttackOrigin attackOrigin = AttackOrigin.PRESENT;

    /** Most handlers neither reply nor ask. */
    @Nullable
    Response response;

    @Nullable
    String key;

    protected @Nullable EntityId heir;

    /** The reason, if it disconnects its player. */
    @Nullable
    String kickFor;

    /** The record that it handles, if a client's action or input is its source. */
    @Nullable
    Record sentByClient;

    /** The first limit that it met. It fails for that, whatever the handler catches. */
    @Nullable
    LimitExceeded exceeded;

    /** It tries a failed timer again, and has not yet set one in its place. */
    boolean replacesFailedTimer;

    /** A lack of goods defers it, since they may be in the inbox. */
    boolean awaitsInbox;

    long stepMs;
    boolean moved;
    /** The version of the content that it has read, or 0. */
    protected long contentVersion;

    int effectsLeft;
    private boolean ended;

    public Transaction(HandlerRunner runner, Resident resident, Operation operation) {
        env = runner.env;
        residents = runner.residents;
        scene = runner.scene;
        this.resident = resident;
        this.operation = operation;
        effectsLeft = runner.effectsLeft;
        spawnRoom = env.limit(Limit.NODE_ENTITIES) - residents.size();
        nowMs = env.nowMs();
        wallet = resident.keeper().wallet;
        turn = resident.runtime.turn;
        position = resident.position();
        timers = resident.runtime.timers;
        lastTimer = resident.runtime.lastTimer;
        components = resident.components;
        stepMs = env.rules().tickMs();
    }

    /** The entity as game code sees it. */
    public Entity<?> context() {
        return switch (resident.kind.role()) {
            case PLAYER -> new PlayerContext<>(this);

            case CELL -> new CellContext<>(this);
            default -> new EntityContext<>(this);
        };
    }

    public void call(HandlerCall call) {
        if (operation.trigger() == Trigger.INPUT) {
            fromClient(call.argument());
        }
        call(call.handler(), call.argument(), null);
    }

    public void call(Handler handler, @Nullable Record argument, @Nullable Delivery delivery) {
        env.probe().calling(argument);
        handler.handle(context(), argument == null ? NO_DELIVERY : argument, delivery == null ? NO_DELIVERY : delivery);
    }

    protected RandomGenerator random() {
        return env.random();
    }

    /** A node changes its content only between handlers. Even a handler that is undone has seen it, and may have said so. */
    Content content() {
        checkOpen();
        Content content = env.content();
        contentVersion = content.version();
        RuntimeData kept = resident.keeper().runtime;
        kept.content = Math.max(kept.content, contentVersion);
        return content;
    }

    protected String nextName() {
        return env.nextName();
    }

    /** The handler has returned. This is the last chance to throw. */
    protected void validate() {}

    /** It is about to be applied. Returns whether this call changed the entity in a way that a checkpoint must store. */
    protected boolean beforeApply() {
        return false;
    }

    /** It has been applied, and its entity has joined the batch. */
    protected void afterJoin(OpenBatch batch) {}

    /** The handler threw or met a limit. */
    protected void failed(String reason, OpenBatch batch) {}

    /** Takes note of whether a player is in this entity's private space, if it has one. */
    public void attended(EntityId player, boolean present, long asOf) {}

    /** Calls a spawn or tick handler. */
    public void call(Handler handler) {
        call(handler, null, null);
    }

    /** Calls some of several such handlers, and {@code afterEach} whenever one has returned. */
    public void callParts(Handler several, List<Integer> places, Runnable afterEach) {
        parts = places;
        call((entity, none, delivery) -> {
            for (int place : places) {
                several.parts().get(place).handle(entity, none, delivery);
                afterEach.run();
            }
        });
    }

    LentComponents lendComponents() {
        checkOpen();
        if (lentComponents == null) {
            lentComponents = new LentComponents(this);
        }
        return lentComponents;
    }

    /** Says that a client filled in the record to be handled, so that a bad value in it is the client's mistake. */
    public void fromClient(Record sent) {
        sentByClient = sent;
    }

    /** Says that it tries a failed timer again. */
    public void retryingTimer() {
        replacesFailedTimer = true;
    }

    /** Names the once-only key that this operation uses, for the ledger. */
    public void underKey(String usedKey) {
        key = usedKey;
    }

    public Response response() {
        if (response == null) {
            response = new Response(this);
        }
        return response;
    }

    /** Sets from where and when its attacks are made. */
    public void aim(AttackOrigin origin) {
        attackOrigin = origin;
    }

    /** Shortens the time that a move lasts. */
    public void limitStep(long availableMs) {
        stepMs = Math.min(stepMs, availableMs);
    }

    /** The time that its moves took. */
    public long movedMs() {
        return moved ? stepMs : 0;
    }

    public Goods balances() {
        return wallet.goods();
    }

    /** Takes in goods that are already in this entity's account. Rejects if the bag is full, and fails at a limit. */
    public void accept(Goods goods) {
        if (!wallet.hasRoomFor(goods, maxAssets())) {
            String what = goods.amounts().entrySet().stream()
                    .map(good -> good.getValue() + " more " + good.getKey())
                    .collect(Collectors.joining(" and "));
            String reason = Sizes.brief("The wallet cannot hold " + what + ".");
            WorkLimit limit = limitAgainst(goods);
            throw limit == null ? new Refusal(Verdict.rejected(ReturnCause.BAG_FULL, reason)) : exceed(limit, reason);
        }
        wallet = wallet.plus(goods, maxAssets());
    }

    /** Takes in goods that cannot be refused. */
    public void force(Goods goods) {
        WorkLimit limit = wallet.hasRoomFor(goods, maxAssets()) ? null : limitAgainst(goods);
        if (limit != null) {
            env.exceeded(resident.id, "taking in goods", limit, "The wallet cannot hold them, so they are pending.");
        }
        wallet = wallet.plus(goods, maxAssets());
    }

    /** Why goods do not fit, or null if it is the game's own bag. */
    private @Nullable WorkLimit limitAgainst(Goods goods) {
        if (!wallet.hasRoomFor(goods, Integer.MAX_VALUE)) {
            return WorkLimit.AMOUNT;
        }
        return resident.keeper().kind.bagSlots() == maxAssets() ? null : WorkLimit.WALLET_ASSETS;
    }

    /** Takes goods out of the wallet, and returns them with their data. Rejects, having taken none, if there are too few or one is locked. */
    public Goods take(Goods goods) {
        goods.amounts().forEach((asset, amount) -> {
            if (wallet.isLocked(asset)) {
                throw Refusal.rejected("The item " + asset + " is locked. Unlock it first.");
            }
            if (wallet.balance(asset) < amount) {
                awaitInbox();
                String reason = "Not enough " + asset + ": " + amount + " needed, " + wallet.balance(asset) + " held.";
                throw new Refusal(Verdict.rejected(ReturnCause.TOO_FEW_GOODS, reason));
            }
        });
        keepItemChanges(goods);
        Goods taken = wallet.withData(goods.amounts());
        wallet = wallet.minus(goods, maxAssets());
        return taken;
    }

    /** Comes before a refusal for lack of goods. A wallet read counts the inbox, so goods that are there must not be missed. */
    void awaitInbox() {
        if (awaitsInbox) {
            throw Refusal.deferred(
                    new Verdict.Unread(/* inbox= */ true, key == null ? null : new UsedKey.Name(resident.id, key)));
        }
    }

    /** Ends all locks, for an entity that is ending: nobody could lift them later. */
    public void unlockAll() {
        wallet = wallet.unlocked();
    }

    /** Puts in the wallet what the handler has changed in place in the items among these goods. */
    void keepItemChanges(Goods goods) {
        if (!lentItems.isEmpty()) {
            new WalletContext(this).keepChanges(goods.amounts().keySet());
        }
    }

    /** Moves pending goods into the wallet, as far as it has room. */
    public void refill() {
        wallet = wallet.refilled(maxAssets());
    }

    public void create(Goods goods) {
        accept(goods);
        transfer(null, resident.keeper().id, goods);
    }

    public void burn(Goods goods) {
        transfer(resident.keeper().id, null, take(goods));
    }

    /** Writes the ledger. */
    public void transfer(@Nullable EntityId from, @Nullable EntityId to, Goods goods) {
        if (flows.isEmpty() && !goods.isEmpty()) {
            flows = new LinkedHashMap<>(2);
        }
        goods.amounts().forEach((asset, amount) -> {
            if (flows.merge(new Flow(from, to, asset), amount, Long::sum) > Goods.MAX_AMOUNT) {
                throw exceed(
                        WorkLimit.AMOUNT,
                        "One handler may move at most " + Goods.MAX_AMOUNT + " " + asset + " one way.");
            }
        });
    }

    /** Sends a message with goods that are in this entity's account but not in its wallet. */
    public void send(EntityId from, EntityId to, Message.Kind kind, @Nullable Stored body, Goods goods, int hops) {
        boolean viaCell = body != null && env.rules().isEphemeral(to);
        post(
                from,
                to,
                kind,
                viaCell ? Envelope.delivery(to, requireNonNull(body), null).sealed() : body,
                goods,
                hops);
    }

    /** Sends a message back to its sender, with the cause. */
    public void sendBack(EntityId from, Message message, @Nullable Stored body, Verdict why) {
        Stored returning = body == null
                ? null
                : Envelope.returning(message.from(), body, why).sealed();
        post(from, message.from(), Message.Kind.RETURN, returning, message.goods(), message.hops() + 1);
    }

    /** The kind of a message that the handler sends with a record. */
    Message.Kind kindOfMessage() {
        return sentByClient == null ? Message.Kind.ORDINARY : Message.Kind.FROM_CLIENT;
    }

    public void send(Envelope envelope) {
        send(envelope, kindOfMessage(), Goods.NONE);
    }

    void send(Envelope envelope, Message.Kind kind, Goods goods) {
        post(resident.id, envelope.to(), kind, envelope.sealed(), goods, 0);
    }

    public void send(AskReplies.Outgoing reply) {
        post(
                reply.from(),
                reply.reply().to(),
                Message.Kind.RETURN,
                reply.reply().sealed(),
                reply.goods(),
                0);
    }

    private void post(EntityId from, EntityId to, Message.Kind kind, @Nullable Stored body, Goods goods, int hops) {
        EntityId keeper = env.rules().isEphemeral(to) ? homeOf(to) : to;
        transfer(resident.keeper().id, keeper, goods);
        messages = plus(
                messages,
                new Message(
                        new Message.Key(keeper, env.self(), env.nextNumber()), from, kind, body, goods, hops, nowMs));
    }

    public void emit(Stored event) {
        events = plus(events, event);
        eventBytes += Sizes.utf8(event.json());
    }

    static <E> List<E> plus(List<E> effects, E effect) {
        List<E> all = effects.isEmpty() ? new ArrayList<>(2) : effects;
        all.add(effect);
        return all;
    }

    /**
     * Counts effects against the limit. Every call from game code passes here or {@link #checkOpen} first.
     */
    public void count(int effects) {
        checkOpen();
        if (effects > effectsLeft) {
            throw exceed(
                    WorkLimit.HANDLER_EFFECTS,
                    "One handler may have at most " + env.limit(Limit.HANDLER_EFFECTS)
                            + " messages, spawns, events, timers and transfers.");
        }
        effectsLeft -= effects;
    }

    /** Dooms the handler, and returns what to throw. */
    LimitExceeded exceed(WorkLimit limit, String problem) {
        if (exceeded == null) {
            exceeded = new LimitExceeded(limit, problem);
        }
        return exceeded;
    }

    /** Returns the JSON if it is within a limit, and fails otherwise. */
    String within(Limit limit, String what, String json) {
        // No character takes more than three bytes, so most texts need no measuring.
        if (json.length() > env.limit(limit) / 3) {
            within(limit, what, Sizes.utf8(json));
        }
        return json;
    }

    void within(Limit limit, String what, long bytes) {
        if (bytes > env.limit(limit)) {
            throw exceed(
                    WorkLimit.valueOf(limit.name()),
                    what + " would take " + bytes + " bytes; the limit is " + env.limit(limit) + ".");
        }
    }

    public void checkOpen() {
        if (env.probe().isGivenUp()) {
            throw exceed(WorkLimit.SET_ASIDE, "The handler took so long that its node was given up.");
        }
        if (ended) {
            throw new IllegalStateException("An entity was used after its handler returned. Keep its ID instead.");
        }
    }

    void end() {
        ended = true;
    }

    /** Whether it did anything but change its state and its wallet. */
    boolean hasOtherEffects() {
        return mustBeStored()
                || components != resident.components
                || !births.isEmpty()
                || !signals.isEmpty()
                || turn != resident.runtime.turn
                || !Objects.equals(position, resident.position());
    }

    /** Whether, apart from its wallet, it changed more than the state, the components or the position, which may wait for a checkpoint. */
    protected boolean mustBeStored() {
        return reachesTheStore()
                || timers != resident.runtime.timers
                || !events.isEmpty()
                || (!births.isEmpty() && births.stream().anyMatch(birth -> birth.home() != resident))
                || kickFor != null
                || heir != null
                || newLife;
    }

    /** Whether, apart from its wallet, it did something that is stored even if the entity itself is not. */
    boolean reachesTheStore() {
        return !flows.isEmpty() || !messages.isEmpty() || !spawns.isEmpty() || !outbox.isEmpty();
    }

    /** A made-up ID must lead to an entity that can send the message back. */
    private EntityId homeOf(EntityId ephemeral) {
        EntityId home = Ephemerals.homeOf(ephemeral);
        KindSpec kind = env.rules().kindNamed(home.kind());
        return kind != null && (kind.role() == Role.CELL || kind.role() == Role.MATCH) ? home : EntityId.LOST_AND_FOUND;
    }

    private int maxAssets() {
        return env.walletAssets(resident.keeper().kind);
    }
}
