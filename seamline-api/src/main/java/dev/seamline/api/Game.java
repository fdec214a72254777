package dev.seamline.api;

import dev.seamline.api.KindRules.KindSpec;
import dev.seamline.api.WorldRules.WorldSpec;
import dev.seamline.api.spec.GameSpec;
import java.util.List;
import java.util.function.Consumer;
import org.jetbrains.annotations.ApiStatus;
import org.jspecify.annotations.Nullable;

/** A game: its kinds of entity, and the handlers that change them. */
public final class Game {
    private final GameSpec spec;
    private final List<KindSpec> kinds;
    private final @Nullable WorldSpec world;
    private final @Nullable Consumer<Entity<?>> firstStart;

    Game(GameSpec spec, List<KindSpec> kinds, @Nullable WorldSpec world, @Nullable Consumer<Entity<?>> firstStart) {
        this.firstStart = firstStart;
        this.spec = TypedIds.resolved(spec, kinds);
        this.kinds = kinds;
        this.world = world;
    }

    /**
     * Defines a game.
     *
     * @param name tells this game's store from another's
     * @throws DefinitionException if the rules hold a mistake
     */
    public static Game define(String name, Consumer<Rules> definition) {
        Rules rules = new Rules();
        definition.accept(rules);
        return rules.build(Rules.identifier("The game's name", name));
    }

    public String name() {
        return spec.name();
    }

    /** Its settings and records, for the engine. */
    @ApiStatus.Internal
    public GameSpec spec() {
        return spec;
    }

    @ApiStatus.Internal
    public List<KindSpec> kinds() {
        return kinds;
    }

    @ApiStatus.Internal
    public @Nullable WorldSpec world() {
        return world;
    }

    @ApiStatus.Internal
    public @Nullable Consumer<Entity<?>> firstStart() {
        return firstStart;
    }
}
