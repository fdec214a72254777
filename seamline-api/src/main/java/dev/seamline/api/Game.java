package dev.seamline.api;

import dev.seamline.api.spec.GameSpec;
import java.util.function.Consumer;
import org.jetbrains.annotations.ApiStatus;

/** A game: its kinds of entity, and the handlers that change them. */
public final class Game {
    private final GameSpec spec;

    private Game(GameSpec spec) {
        this.spec = spec;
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
        return new Game(rules.build(Rules.identifier("The game's name", name)));
    }

    public String name() {
        return spec.name();
    }

    /** The definition, for the engine. */
    @ApiStatus.Internal
    public GameSpec spec() {
        return spec;
    }
}
