package dev.seamline.core.engine.handler;

import dev.seamline.api.EntityId;
import dev.seamline.api.spec.Trigger;
import dev.seamline.core.config.LimitExceeded;
import dev.seamline.core.config.WorkLimit;
import dev.seamline.core.model.HandlerId;
import dev.seamline.core.model.Operation;
import dev.seamline.core.store.SetAside;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;

/** The handlers that this node must not run, as of the last batch that read them. */
public final class SetAsideHandlers {
    private Set<HandlerId> handlers = Set.of();
    private Set<EntityId> entities = Set.of();

    /** Takes in all that is set aside now, and returns what no longer is. */
    public List<HandlerId> replace(Collection<SetAside> all) {
        Set<HandlerId> before = handlers;
        handlers = SetAside.inForce(all);
        entities = handlers.stream()
                .map(HandlerId::entity)
                .filter(Objects::nonNull)
                .collect(Collectors.toSet());
        return before.stream().filter(handler -> !handlers.contains(handler)).toList();
    }

    /** Whether a handler is set aside for this very entity. */
    public boolean names(EntityId entity) {
        return entities.contains(entity);
    }

    public boolean covers(EntityId entity, Trigger trigger, String rule) {
        if (handlers.isEmpty()) {
            return false;
        }
        HandlerId any = HandlerId.anyOf(entity, trigger);
        return covers(new HandlerId(entity.kind(), entity, trigger, rule)) || covers(any);
    }

    private boolean covers(HandlerId handler) {
        return handlers.contains(handler) || handlers.contains(handler.ofWholeKind());
    }

    /** Fails the work, as a limit does, if its handler is set aside. */
    public void check(EntityId entity, Operation operation) {
        if (covers(entity, operation.trigger(), operation.rule())) {
            throw new LimitExceeded(
                    WorkLimit.SET_ASIDE,
                    "The handler of " + operation.name() + " is set aside, since it held up others.");
        }
    }
}
