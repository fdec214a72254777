package dev.seamline.protocol;

import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * All that one snapshot shows, once its delta is applied.
 *
 * @param space the name of the space that the player is in; empty for the main one
 * @param state the player's own, private state as JSON, with its components, which is put together only when it is read
 * @param partial more bodies are in range than are listed yet, so one that is missing may still be there
 * @param bodies the player's own first; empty in a game with no world
 */
public record View(long tick, String space, CharSequence state, boolean partial, List<Body> bodies) {
    /** The base of a snapshot that has none. */
    public static final View EMPTY = new View(0, "", "", false, List.of());

    /** How many ticks older than its snapshot a base may be. */
    public static final int MAX_BASE_AGE = 64;

    /** Without the components. */
    public String stateJson() {
        return ComponentFields.stateIn(state);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof View view
                && tick == view.tick
                && space.equals(view.space)
                && partial == view.partial
                && bodies.equals(view.bodies)
                && state.toString().equals(view.state.toString());
    }

    @Override
    public int hashCode() {
        return Objects.hash(tick, space, partial, bodies, state.toString());
    }
}
