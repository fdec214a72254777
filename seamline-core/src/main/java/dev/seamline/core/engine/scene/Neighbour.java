package dev.seamline.core.engine.scene;

import dev.seamline.api.EntityId;
import dev.seamline.api.Ghost;
import dev.seamline.api.KindRules.KindSpec;
import dev.seamline.api.Position;
import dev.seamline.protocol.Body;
import dev.seamline.protocol.ComponentFields;
import dev.seamline.protocol.Json;
import dev.seamline.protocol.Payload;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A body of the scene, as game code sees it. */
public final class Neighbour implements Ghost {
    private final EntityId id;
    private final @Nullable KindSpec kind;
    private final Position position;
    private final Body body;

    public Neighbour(Track track) {
        id = track.id;
        kind = track.kind;
        position = track.position();
        body = track.body();
    }

    @Override
    public EntityId id() {
        return id;
    }

    @Override
    public Position position() {
        return position;
    }

    @Override
    public double heading() {
        return body.heading();
    }

    @Override
    public boolean is(Class<? extends Record> stateType) {
        return kind != null && kind.state() == stateType;
    }

    @Override
    public <V extends Record> V view(Class<V> type) {
        String json = ComponentFields.viewIn(body.viewJson());
        if (json.isEmpty()) {
            throw new IllegalStateException(id + " has no public view. Give its kind one with .view(...).");
        }
        return Json.LENIENT.readValue(json, type);
    }

    @Override
    public <C extends Record> Optional<C> component(Class<C> type) {
        return Optional.ofNullable(ComponentFields.find(body.viewJson(), "", Payload.typeOf(type)))
                .map(json -> Json.LENIENT.readValue(json, type));
    }
}
