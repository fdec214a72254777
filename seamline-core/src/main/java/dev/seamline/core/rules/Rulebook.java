package dev.seamline.core.rules;

import static java.util.Objects.requireNonNull;

import dev.seamline.api.Entity;
import dev.seamline.api.EntityId;
import dev.seamline.api.Game;
import dev.seamline.api.KindRules.ComponentSpec;
import dev.seamline.api.KindRules.KindSpec;
import dev.seamline.api.MatchRules.MatchSpec;
import dev.seamline.api.RecordRules;
import dev.seamline.api.WorldRules.WorldSpec;
import dev.seamline.api.spec.GameSpec;
import dev.seamline.api.spec.RecordSpec;
import dev.seamline.api.spec.Role;
import dev.seamline.api.spec.Trigger;
import dev.seamline.core.content.ContentLibrary;
import dev.seamline.core.record.ClientRecords;
import dev.seamline.core.record.ComponentData;
import dev.seamline.core.record.ComponentSet;
import dev.seamline.core.record.ItemUpgrader;
import dev.seamline.core.record.RecordCodec;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A game, looked up by name and by class. Safe to share between threads. */
public final class Rulebook {
    /** The state of the entities that Seamline makes for itself. */
    record Nothing() {}

    /** Sleepers wake at this multiple of the view radius, so that a player who walks up finds them awake. */
    private static final double WAKE_RADII = 1.25;

    private final GameSpec game;
    private final List<KindSpec> kinds;
    private final String serverBuild;
    private final ContentLibrary content;
    private final @Nullable Grid grid;
    private final @Nullable Consumer<Entity<?>> firstStart;
    private final List<KindSpec> ephemeralKinds;
    private final Set<Class<?>> hitTypes = new HashSet<>();
    private final double largestRadius;
    private final double wakeRadius;
    private final Map<String, KindSpec> kindsByName = new HashMap<>();
    private final Map<Class<?>, KindSpec> kindsByState = new HashMap<>();
    private final Map<String, RecordCodec> codecsByName = new HashMap<>();
    private final ItemUpgrader items = new ItemUpgrader(codecsByName);
    private final ClientRecords clientRecords = new ClientRecords(codecsByName, items);
    private final Map<Class<?>, RecordCodec> codecsByClass = new HashMap<>();
    private final Map<String, ComponentSet> initialComponents = new HashMap<>();

    /** Indexes a game. {@code serverBuild} names the running build in match results. */
    public Rulebook(Game game, String serverBuild) {
        this.game = game.spec();
        kinds = game.kinds();
        firstStart = game.firstStart();
        this.serverBuild = serverBuild;
        content = new ContentLibrary(game.name(), game.spec().content());
        WorldSpec world = game.world();
        grid = world == null ? null : new Grid(world, kinds);
        for (KindSpec kind : kinds) {
            kindsByName.put(kind.name(), kind);
            kindsByState.put(kind.state(), kind);
            hitTypes.addAll(kind.handlers().getOrDefault(Trigger.HIT, Map.of()).keySet());
        }
        ephemeralKinds =
                kinds.stream().filter(kind -> kind.role() == Role.EPHEMERAL).toList();
        largestRadius = kinds.stream().mapToDouble(KindSpec::radius).max().orElse(0);
        wakeRadius = world != null && kinds.stream().anyMatch(KindSpec::sleeps) ? WAKE_RADII * world.viewRadius() : 0;
        for (RecordSpec record : game.spec().records().values()) {
            RecordCodec codec = new RecordCodec(record, items);
            codecsByName.put(record.name(), codec);
            codecsByClass.put(record.type(), codec);
        }
        codecsByClass.put(
                Nothing.class,
                new RecordCodec(RecordSpec.of(Nothing.class, RecordRules.nameOf(Nothing.class), List.of()), items));
        for (KindSpec kind : kinds) {
            for (ComponentSpec each : kind.components()) {
                initialComponents.put(
                        kind.name(),
                        initialComponents(kind).plus(codecOf(each.type()), each.visibility(), each.initial()));
            }
        }
        addStateless(EntityId.LOST_AND_FOUND.kind(), Role.NAMED);
        addStateless(EntityId.CELL, Role.CELL);
    }

    private void addStateless(String name, Role role) {
        kindsByName.putIfAbsent(name, stateless(name, role, id -> new Nothing(), null));
    }

    private static KindSpec stateless(
            String name, Role role, @Nullable Function<EntityId, Nothing> initial, @Nullable MatchSpec match) {
        return new KindSpec(
                name,
                role,
                Nothing.class,
                initial,
                null,
                null,
                List.of(),
                Map.of(),
                Map.of(),
                0,
                Integer.MAX_VALUE,
                false,
                null,
                match);
    }

    /** Stands in for a kind of match that this build has retired. It has no handlers, so it can only be voided. */
    public static KindSpec retiredMatch(String name) {
        return stateless(name, Role.MATCH, null, new MatchSpec(null, 0, 0, false));
    }

    public GameSpec game() {
        return game;
    }

    /** The kinds that the game defines. */
    public List<KindSpec> kinds() {
        return kinds;
    }

    public ContentLibrary content() {
        return content;
    }

    /** What an entity of a kind starts with. */
    public ComponentSet initialComponents(KindSpec kind) {
        return initialComponents.getOrDefault(kind.name(), ComponentSet.NONE);
    }

    /** A kind's components as they are stored, with any that are missing at their initial values. */
    public ComponentSet readComponents(KindSpec kind, @Nullable String stored) {
        Map<String, ComponentData> data = stored == null ? Map.of() : ComponentData.allIn(stored);
        return initialComponents(kind).read(data, game.retired(), ComponentSet.NONE);
    }

    public @Nullable Consumer<Entity<?>> firstStart() {
        return firstStart;
    }

    public ItemUpgrader items() {
        return items;
    }

    public ClientRecords clientRecords() {
        return clientRecords;
    }

    public String gameName() {
        return game.name();
    }

    public String ruleVersion() {
        return game.version();
    }

    public String serverBuild() {
        return serverBuild;
    }

    public int tickMs() {
        return game.tickMs();
    }

    /** The world's cells, if the game has a world. */
    public @Nullable Grid grid() {
        return grid;
    }

    public Grid requireGrid() {
        return requireNonNull(grid(), "The game has no world. Add rules.world(width, height).");
    }

    /** The game's own logout delay, if it sets one. */
    public @Nullable Long logoutMs() {
        return game.logoutMs();
    }

    public List<KindSpec> ephemeralKinds() {
        return ephemeralKinds;
    }

    /** The furthest that any ephemeral entity goes from its cell. */
    public double longestRange() {
        return ephemeralKinds.stream()
                .mapToDouble(kind -> requireNonNull(kind.roaming()).range())
                .max()
                .orElse(0);
    }

    public double largestRadius() {
        return largestRadius;
    }

    /** False for a name that only looks like that of a cell or of one of Seamline's own accounts. */
    public boolean mayExist(EntityId id) {
        if (id.kind().equals(EntityId.CELL)) {
            return grid != null && grid.cellOf(id) >= 0;
        }
        return !id.kind().equals(EntityId.LOST_AND_FOUND.kind()) || id.equals(EntityId.LOST_AND_FOUND);
    }

    /** Whether any kind sleeps without players. */
    public boolean hasSleepers() {
        return wakeRadius > 0;
    }

    /** How near a player must be to keep a body awake, or 0 if no kind sleeps. */
    public double wakeRadius() {
        return wakeRadius;
    }

    public boolean hasCombat() {
        return !hitTypes.isEmpty();
    }

    /** Whether any kind has such a handler. */
    public boolean isHandled(Trigger trigger, Class<?> type) {
        return kinds.stream().anyMatch(kind -> kind.handler(trigger, type) != null);
    }

    public boolean isHit(Class<?> type) {
        return hitTypes.contains(type);
    }

    public boolean isEphemeral(EntityId id) {
        KindSpec kind = ephemeralKinds.isEmpty() ? null : kindNamed(id.kind());
        return kind != null && kind.role() == Role.EPHEMERAL;
    }

    public @Nullable KindSpec kindNamed(String name) {
        return kindsByName.get(name);
    }

    public KindSpec kindOf(EntityId id) {
        KindSpec kind = kindsByName.get(id.kind());
        if (kind == null) {
            throw new IllegalArgumentException("The game has no kind of entity named " + id.kind() + ".");
        }
        return kind;
    }

    /** The kind that has this state, which must play one of the roles. {@code cure} is the call that defines it. */
    public KindSpec kindWith(Class<?> state, String cure, Role... roles) {
        KindSpec kind = kindsByState.get(state);
        if (kind == null || !Arrays.asList(roles).contains(kind.role())) {
            throw new IllegalArgumentException(
                    state.getSimpleName() + " is not the state of such a kind. Define it with " + cure + ".");
        }
        return kind;
    }

    public @Nullable RecordCodec codecNamed(String name) {
        return codecsByName.get(name);
    }

    /** The codec of a record that the definition mentions. */
    public RecordCodec codecOf(Class<?> type) {
        return requireNonNull(
                codecsByClass.get(type),
                () -> "The game does not know " + type.getSimpleName() + ". Name it with rules.record.");
    }
}
