package dev.seamline.client;

import dev.seamline.protocol.Body;
import dev.seamline.protocol.ComponentFields;
import dev.seamline.protocol.JsonFields;
import dev.seamline.protocol.Payload;
import dev.seamline.protocol.View;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * What the player sees now. It may run ahead of the store.
 *
 * @param epoch rises each time the player gets a new owner
 * @param node the node that owns the player
 * @param appliedInput the sequence of the last input that this snapshot shows
 */
public record WorldSnapshot(long epoch, long node, long appliedInput, View view) {
    /** What a player has before its first snapshot: its stored state, and no bodies. */
    public static WorldSnapshot blank(PlayerStatus status) {
        return new WorldSnapshot(0, 0, 0, new View(0, "", status.text(), /* partial= */ false, List.of()));
    }

    public long tick() {
        return view.tick();
    }

    /** The space that the player is in; empty for the main one. */
    public String space() {
        return view.space();
    }

    /** The player's private state as the game's record. */
    public <T> T state(Class<T> type) {
        return RecordReader.read(view.stateJson(), type);
    }

    /** The fields of the player's state that differ from an earlier snapshot. */
    public Set<String> changedFields(WorldSnapshot earlier) {
        return ComponentFields.others(JsonFields.changed(earlier.view.state(), view.state()));
    }

    /** One of the player's components. Throws if the server does not show it. */
    public <C extends Record> C component(Class<C> type) {
        return RecordReader.component(view.state(), "", type);
    }

    /** The names of the player's components that differ from an earlier snapshot. */
    public Set<String> changedComponents(WorldSnapshot earlier) {
        return ComponentFields.components(JsonFields.changed(earlier.view.state(), view.state()));
    }

    /** The bodies in view, the player's own first; empty in a game with no world. */
    public List<Body> bodies() {
        return view.bodies();
    }

    /** The player's own body, or empty in a game with no world. */
    public Optional<Body> self() {
        return bodies().isEmpty() ? Optional.empty() : Optional.of(bodies().get(0));
    }

    /** The bodies in view other than the player's own. */
    public List<Body> others() {
        return bodies().isEmpty() ? bodies() : bodies().subList(1, bodies().size());
    }

    /** A body's public view as the game's record, or empty if its kind has none. */
    public <T> Optional<T> view(Body body, Class<T> type) {
        String json = ComponentFields.viewIn(body.viewJson());
        return json.isEmpty() ? Optional.empty() : Optional.of(RecordReader.read(json, type));
    }

    /** A body's public component, or empty if its kind has none of this type. */
    public <C extends Record> Optional<C> component(Body body, Class<C> type) {
        return Optional.ofNullable(ComponentFields.find(body.viewJson(), "", Payload.typeOf(type)))
                .map(json -> RecordReader.read(json, type));
    }
}
