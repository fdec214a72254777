package dev.seamline.api;

import dev.seamline.api.ActionRules.Guards;
import dev.seamline.api.spec.Role;
import dev.seamline.api.spec.Trigger;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.BiPredicate;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The player's handlers: those of any entity, and those for what a client sends. */
public final class PlayerRules<S extends Record> extends KindRules<S, Player<S>, PlayerRules<S>> {
    private final Map<Class<?>, ActionRules<S, ?>> actions = new LinkedHashMap<>();
    private final List<Guards.Permission> permissions = new ArrayList<>();
    private @Nullable Function<EntityId, Position> start;

    PlayerRules(Records records, Class<S> state, Function<EntityId, S> initial) {
        super(records, Role.PLAYER, state, initial);
    }

    /** Where a new player's body starts. The default is the middle of the world. */
    public PlayerRules<S> startAt(Function<EntityId, Position> position) {
        start = position;
        return this;
    }

    /**
     * Runs when the player enters the world: at a login, but not at a reconnect within the logout delay. There may be several
     * such handlers, as there may be for {@link #onDisconnect} and {@link MatchSettled}. Each is a transaction of its own.
     */
    public PlayerRules<S> onConnect(Consumer<Player<S>> handler) {
        return on(Trigger.CONNECT, state, (player, none, delivery) -> handler.accept(player));
    }

    /**
     * Tests each connection, also one that resumes a session. A refused client is told the reason and stops, and a
     * client that is connected stays. There may be several checks, and nothing that they change is kept.
     */
    public PlayerRules<S> allowLoginIf(Predicate<Player<S>> check, String reason) {
        return allowLoginIf(check, player -> reason);
    }

    /** The same, with a reason that depends on the player. */
    public PlayerRules<S> allowLoginIf(Predicate<Player<S>> check, Function<Player<S>, String> reason) {
        return on(Trigger.LOGIN, state, (player, none, delivery) -> {
            if (!check.test(player)) {
                player.reject(reason.apply(player));
            }
        });
    }

    /**
     * Runs once for each login: when the client has been silent for the {@linkplain Rules#logoutDelay delay}, or the player
     * is {@linkplain Player#disconnect disconnected} or erased.
     */
    public PlayerRules<S> onDisconnect(Consumer<Player<S>> handler) {
        return on(Trigger.DISCONNECT, state, (player, none, delivery) -> handler.accept(player));
    }

    /** Handles an input: something frequent and unanswered, such as a step. Inputs are applied once, in order. */
    public <I> PlayerRules<S> onInput(Class<I> type, BiConsumer<Player<S>, I> handler) {
        return on(Trigger.INPUT, type, (player, input, delivery) -> handler.accept(player, input));
    }

    /** Handles an action: it runs at most once, and is answered when its effect is stored. */
    public <A> PlayerRules<S> onAction(Class<A> type, BiConsumer<Player<S>, A> handler) {
        return action(type).run(handler);
    }

    /**
     * The conditions of an action. End them with {@link ActionRules#run}, unless the action gets its handler elsewhere, as
     * those of trades and queues do. The order of the two does not matter.
     */
    @SuppressWarnings("unchecked") // Each entry is made from its own key.
    public <A> ActionRules<S, A> action(Class<A> type) {
        if (!type.isRecord()) {
            return new ActionRules<>(
                    this,
                    type,
                    StorableTypes.variantsOf(type).stream()
                            .<ActionRules<S, ?>>map(this::action)
                            .toList());
        }
        return (ActionRules<S, A>) actions.computeIfAbsent(type, any -> new ActionRules<>(this, type, List.of()));
    }

    /** Gives every action, ready-made ones too, an {@link ActionRules#allowIf} that is tested before its own. */
    @SuppressWarnings("unchecked") // Only players have actions.
    public PlayerRules<S> allowActionsIf(BiPredicate<Player<S>, Record> check, String reason) {
        permissions.add(new Guards.Permission((entity, action) -> check.test((Player<S>) entity, action), reason));
        return this;
    }

    @Override
    KindSpec build() {
        Map<Class<?>, Guards> guards = new LinkedHashMap<>();
        actions.forEach((type, action) -> guards.put(type, action.build(permissions)));
        return build(guards, start, null, null);
    }
}
