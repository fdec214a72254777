package dev.seamline.api;

import dev.seamline.api.spec.Trigger;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.function.BiPredicate;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jetbrains.annotations.ApiStatus;
import org.jspecify.annotations.Nullable;

/** The conditions of one type of action, or of each variant of a sealed interface. Without any, each action is independent of the others. */
public final class ActionRules<S extends Record, A> {
    private final Class<A> type;
    private final PlayerRules<S> player;

    /** For a sealed interface, the rules that take what it is given. None for a record. */
    private final List<ActionRules<S, ?>> variants;

    private final List<Guards.Permission> permissions = new ArrayList<>();
    private @Nullable BiFunction<Entity<?>, Record, String> key;
    private boolean ownKeys;
    private boolean inSequence;
    private boolean guardedByRevision;
    private boolean hasHandler;

    ActionRules(PlayerRules<S> player, Class<A> type, List<ActionRules<S, ?>> variants) {
        this.variants = variants;
        this.player = player;
        this.type = type;
    }

    /** Answers {@code FORBIDDEN}, with the reason, unless the check passes. */
    public ActionRules<S, A> allowIf(BiPredicate<Player<S>, A> check, String reason) {
        return change(rules -> rules.permissions.add(new Guards.Permission(erased(check::test), reason)));
    }

    /**
     * Runs the action once for each key and player, forever: a quest, a day, an order number. A later action with that key
     * is answered {@code KEY_USED}, with the first result. A rejected action leaves its key unused. The keys belong to this
     * type of action, under its {@linkplain RecordName lasting name}.
     */
    public ActionRules<S, A> onceFor(BiFunction<Player<S>, A, String> key) {
        requireRecord("each would have its own keys. Use oncePer.");
        oncePer(key);
        ownKeys = true;
        return this;
    }

    /**
     * As {@link #onceFor}, with one set of keys for all of a player's actions that use this form: of two that share a key,
     * one runs. An action that changes from one form to the other keeps the keys that it has used.
     */
    public ActionRules<S, A> oncePer(BiFunction<Player<S>, A, String> key) {
        return change(rules -> {
            DefinitionException.unless(
                    rules.key == null, rules.type.getSimpleName() + " has two keys. Keep one oncePer or onceFor.");
            rules.key = erased(key);
        });
    }

    /** Runs actions of this type in the order in which they were made. One that cannot be is refused. */
    public ActionRules<S, A> inSequence() {
        requireRecord("each would have its own order. Put it in a field of one action.");
        inSequence = true;
        return this;
    }

    /** Refuses the action if another action, a message or a timer changed the player since the client last saw it. */
    public ActionRules<S, A> guardedByRevision() {
        return change(rules -> rules.guardedByRevision = true);
    }

    /** Gives the action its handler. */
    public PlayerRules<S> run(BiConsumer<Player<S>, A> handler) {
        change(rules -> rules.hasHandler = true);
        return player.on(Trigger.ACTION, type, (entity, action, delivery) -> handler.accept(entity, action));
    }

    private ActionRules<S, A> change(Consumer<ActionRules<S, ?>> change) {
        if (variants.isEmpty()) {
            change.accept(this);
        }
        variants.forEach(change);
        return this;
    }

    private void requireRecord(String otherwise) {
        DefinitionException.unless(
                variants.isEmpty(), type.getSimpleName() + " stands for several types of action, and " + otherwise);
    }

    @SuppressWarnings("unchecked") // Only players have actions.
    private <T> BiFunction<Entity<?>, Record, T> erased(BiFunction<Player<S>, A, T> function) {
        return (entity, action) -> function.apply((Player<S>) entity, type.cast(action));
    }

    Guards build(List<Guards.Permission> forAll) {
        DefinitionException.unless(
                hasHandler,
                "The action " + type.getSimpleName() + " has no handler. End its conditions with .run(handler).");
        return new Guards(
                Stream.concat(forAll.stream(), permissions.stream()).toList(),
                key,
                ownKeys,
                inSequence,
                guardedByRevision);
    }

    /**
     * These rules, as the engine reads them.
     *
     * @param ownKeys whether its keys are its own, and not shared with other actions
     */
    @ApiStatus.Internal
    public record Guards(
            List<Permission> permissions,
            @Nullable BiFunction<Entity<?>, Record, String> key,
            boolean ownKeys,
            boolean inSequence,
            boolean guardedByRevision) {
        /** A check, and the reason given when it fails. */
        public record Permission(BiFunction<Entity<?>, Record, Boolean> check, String reason) {}
    }
}
