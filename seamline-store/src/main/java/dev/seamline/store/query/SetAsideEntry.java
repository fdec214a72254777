package dev.seamline.store.query;

import dev.seamline.api.EntityId;
import dev.seamline.api.spec.Trigger;
import dev.seamline.core.model.HandlerId;
import dev.seamline.core.store.SetAside;
import org.jspecify.annotations.Nullable;

/**
 * A handler that is set aside for one build, as an operator sees it.
 *
 * @param id names it in a release
 * @param entity null if it was set aside for its whole kind at once
 * @param rule the name of the record that it handles, or else of the kind. {@code *} is all with the trigger
 * @param stack where it was. It is empty after a crash
 * @param inForce whether its build runs, or ran last if none does. If not, it waits for a rollback
 * @param wholeKind whether that build runs the handler for no entity of the kind
 */
public record SetAsideEntry(
        String id,
        String kind,
        @Nullable EntityId entity,
        Trigger trigger,
        String rule,
        SetAside.Reason reason,
        String stack,
        long node,
        String ruleVersion,
        String build,
        long atMs,
        boolean inForce,
        boolean wholeKind) {
    public HandlerId handler() {
        return new HandlerId(kind, entity, trigger, rule);
    }

    /** Whether it is about this entity, by name or as one of its kind. */
    public boolean covers(EntityId other) {
        return other.equals(entity) || (wholeKind && kind.equals(other.kind()));
    }

    public String described() {
        return new SetAside(handler(), reason).described();
    }

    SetAsideEntry forWholeKind() {
        return new SetAsideEntry(
                id, kind, entity, trigger, rule, reason, stack, node, ruleVersion, build, atMs, inForce, true);
    }
}
