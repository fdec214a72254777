package dev.seamline.api;

import dev.seamline.api.EntityId.Names;
import dev.seamline.api.KindRules.KindSpec;
import dev.seamline.api.spec.ContentSpec;
import dev.seamline.api.spec.GameSpec;
import dev.seamline.api.spec.RecordSpec;
import dev.seamline.api.spec.Role;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Collects a game's definition. */
public final class Rules {
    private final Records records = new Records();
    private final List<KindRules<?, ?, ?>> kinds = new ArrayList<>();
    private final Set<String> retired = new HashSet<>();
    private final List<ContentRules<?>> content = new ArrayList<>();
    private String contentFolder = "content";
    private @Nullable WorldRules world;
    private String version = "1";
    private int tickMs = 50;
    private @Nullable Long logoutMs;
    private @Nullable Consumer<Entity<?>> firstStart;

    Rules() {}

    /** Names this version of the rules in match results. The default is {@code 1}. */
    public Rules version(String version) {
        this.version = Names.check("The rule version", version);
        return this;
    }

    /** Sets the length of a tick. The default is 50 ms. */
    public Rules tick(Duration length) {
        DefinitionException.unless(
                length.toMillis() >= 5 && length.toMillis() <= 250, "A tick must last 5 to 250 ms. Change rules.tick.");
        tickMs = (int) length.toMillis();
        return this;
    }

    /** Sets how long a player stays in the world, and can be hit, after its client has gone. The default is 10 s. */
    public Rules logoutDelay(Duration delay) {
        DefinitionException.unless(
                delay.toMillis() >= 1_000,
                "A client may be silent for most of a second. Make logoutDelay 1 s or more.");
        logoutMs = delay.toMillis();
        return this;
    }

    /** Gives the game a world, from (0, 0) to (width, height), and every player a body in it. */
    public WorldRules world(double width, double height) {
        DefinitionException.unless(world == null, "The world is defined twice. Keep one call of rules.world.");
        world = new WorldRules(width, height);
        return world;
    }

    /**
     * Defines the player. Every game has exactly one such kind.
     *
     * @param initial the state at a player's first login or first reward
     */
    public <S extends Record> PlayerRules<S> player(Class<S> state, Function<EntityId, S> initial) {
        return add(new PlayerRules<>(records, state, initial));
    }

    /** Defines a kind of entity that handlers {@linkplain Entity#spawn spawn}. */
    public <S extends Record> EntityRules<S, Entity<S>> entity(Class<S> state) {
        return add(new EntityRules<>(records, Role.SPAWNED, state, null));
    }

    /** Defines a kind of entity that is {@linkplain Entity#named found by name} and never ends, such as a lobby. */
    public <S extends Record> EntityRules<S, Entity<S>> named(Class<S> state, Function<EntityId, S> initial) {
        return add(new EntityRules<>(records, Role.NAMED, state, initial));
    }

    /**
     * Defines a kind that is never stored, such as a mob or a projectile. Each has a home cell, stays on that cell's node, and
     * is gone after a crash. It holds no goods: its wallet is its cell's, so its death and its loot are one transaction.
     *
     * @param range how far one may go outside its home cell
     */
    public <S extends Record> EphemeralRules<S> ephemeral(Class<S> state, double range) {
        return add(new EphemeralRules<>(records, state, range));
    }

    /** Defines a kind of match, which handlers {@linkplain Entity#spawn spawn}. */
    public <S extends Record> MatchRules<S> match(Class<S> state) {
        return add(new MatchRules<>(records, state));
    }

    /** Gives the world's cells a state and handlers. */
    public <S extends Record> EntityRules<S, Cell<S>> cells(Class<S> state, Function<EntityId, S> initial) {
        return add(new EntityRules<>(records, Role.CELL, state, initial));
    }

    /**
     * Runs once in the life of a store, when the first server whose build has this hook starts on it. The handler's entity
     * has no body, state or handlers of its own: it is there to spawn and to send. If it fails or rejects, nothing of it
     * remains, and it is tried again.
     */
    public Rules onFirstStart(Consumer<Entity<?>> handler) {
        DefinitionException.unless(firstStart == null, "onFirstStart is defined twice. Merge them into one.");
        firstStart = handler;
        return this;
    }

    /** Makes a record known to the game, such as an item's data. Its version is 1 unless you set it. A sealed interface stands for each of its variants. */
    public <R> RecordRules<R> record(Class<R> type) {
        return records.add(type);
    }

    /**
     * Names records that earlier builds have stored and that this one no longer has, which would otherwise keep it from
     * starting. Their timers and components are dropped, their messages go back, and their items stay in the wallets with data that no
     * handler reads. Entities with such a state are set aside with their goods, so despawn those in a build before.
     * A match that has not ended is voided, and its fees go back.
     */
    public Rules retire(String... recordNames) {
        retired.addAll(List.of(recordNames));
        return this;
    }

    /**
     * Defines content: data such as an item table, which handlers {@linkplain Entity#content read} and which can be
     * published anew while the game runs.
     *
     * @param file a {@code .json} file with the record's fields. Or a {@code .csv} file, if the record's one field is a
     *     list of row records, or a map of them by their first field
     */
    public <C extends Record> ContentRules<C> content(Class<C> type, String file) {
        ContentRules<C> rules = new ContentRules<>(type, file);
        content.add(rules);
        return rules;
    }

    /** Sets the folder on the class path that holds the build's own content files. The default is {@code content}. */
    public Rules contentFolder(String folder) {
        contentFolder = folder.replaceAll("^/|/$", "");
        return this;
    }

    private List<ContentSpec> buildContent() {
        List<ContentSpec> specs =
                content.stream().map(rules -> rules.build(contentFolder)).toList();
        Set<String> taken = new HashSet<>();
        specs.forEach(spec -> DefinitionException.unless(
                taken.add(spec.name()) && taken.add(spec.file()),
                "The content " + spec.name() + " in " + spec.file() + " repeats a record's name or a file."
                        + " Give each call of rules.content its own."));
        return specs;
    }

    private <K extends KindRules<?, ?, ?>> K add(K kind) {
        kinds.add(kind);
        return kind;
    }

    Game build(String name) {
        Map<Class<?>, RecordSpec> recordSpecs = records.build();
        Map<String, KindSpec> kindSpecs = new LinkedHashMap<>();
        Set<Class<?>> states = new HashSet<>();
        for (KindRules<?, ?, ?> rules : kinds) {
            KindSpec kind = rules.build();
            DefinitionException.unless(
                    states.add(kind.state()),
                    kind.state().getSimpleName() + " is the state of two kinds. Give each kind a record of its own.");
            DefinitionException.unless(
                    kindSpecs.put(kind.name(), kind) == null,
                    "The " + kind.name() + " kind is defined twice. Put all its handlers on one definition.");
            DefinitionException.unless(
                    world != null || !kind.needsWorld(),
                    kind.state().getSimpleName() + " needs a body or a cell, but the game has no world."
                            + " Add rules.world(width, height).");
        }
        kindSpecs.values().stream()
                .flatMap(kind -> kind.components().stream())
                .forEach(component -> DefinitionException.unless(
                        !states.contains(component.type()),
                        component.type().getSimpleName()
                                + " is both a kind's state and a component. Give each a record of its own."));
        DefinitionException.unless(
                kindSpecs.containsKey(EntityId.PLAYER),
                "The game has no player. Add rules.player(Hero.class, id -> new Hero(...)).");
        Stream.concat(recordSpecs.values().stream().map(RecordSpec::name), kindSpecs.keySet().stream())
                .forEach(used -> DefinitionException.unless(
                        !retired.contains(used),
                        used + " is retired, but the game still has it. Take it out of retire."));
        GameSpec spec = new GameSpec(name, version, tickMs, logoutMs, recordSpecs, Set.copyOf(retired), buildContent());
        return new Game(spec, List.copyOf(kindSpecs.values()), world == null ? null : world.build(), firstStart);
    }

    static String identifier(String what, String name) {
        DefinitionException.unless(
                name.matches("[\\p{L}\\p{N}_$.-]{1,40}"),
                what + " is '" + name + "'. Use 1 to 40 letters, digits, dots, dashes and underscores.");
        return name;
    }

    static double positive(String what, double value) {
        DefinitionException.unless(
                value > 0 && Double.isFinite(value), what + " is " + value + ". Make it a positive number.");
        return value;
    }
}
