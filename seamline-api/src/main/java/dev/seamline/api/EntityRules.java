package dev.seamline.api;

import dev.seamline.api.spec.Role;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The handlers of a kind that no client plays. */
public final class EntityRules<S extends Record, E extends Entity<S>> extends KindRules<S, E, EntityRules<S, E>> {
    EntityRules(Records records, Role role, Class<S> state, @Nullable Function<EntityId, S> initial) {
        super(records, role, state, initial);
    }
}
