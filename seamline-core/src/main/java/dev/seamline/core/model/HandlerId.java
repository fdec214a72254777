package dev.seamline.core.model;

import dev.seamline.api.EntityId;
import dev.seamline.api.spec.Trigger;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * One handler of one entity, however often it runs and under whichever IDs.
 *
 * @param entity null for every entity of the kind
 * @param rule as in {@link Operation}, or {@link #ANY_RULE}
 */
public record HandlerId(String kind, @Nullable EntityId entity, Trigger trigger, String rule) {
    /** Stands for all the handlers with a trigger. With {@code MESSAGE}, that is all that an inbox can hold. */
    public static final String ANY_RULE = "*";

    /** The rule of the work of reading an entity's row, which runs the game's constructors and upgrades. */
    public static final String LOAD = "(load)";

    public static HandlerId of(EntityId entity, Operation operation) {
        return new HandlerId(entity.kind(), entity, operation.trigger(), operation.rule());
    }

    /** All the entity's handlers whose work waits in the same queue as that of this trigger. */
    public static HandlerId anyOf(EntityId entity, Trigger trigger) {
        return new HandlerId(entity.kind(), entity, queueOf(trigger), ANY_RULE);
    }

    /** Returns, hits, asks and replies come through the inbox, as messages do. */
    public static Trigger queueOf(Trigger trigger) {
        // Hooks that are tried again take their turns as timers do.
        if (trigger == Trigger.EPHEMERALS_LOST || trigger == Trigger.FIRST_START) {
            return Trigger.TIMER;
        }
        return switch (trigger) {
            case RETURN, HIT, ASK, REPLY -> Trigger.MESSAGE;
            default -> trigger;
        };
    }

    /** The same handler, of every entity of its kind. */
    public HandlerId ofWholeKind() {
        return new HandlerId(kind, null, trigger, rule);
    }

    /** As in {@code action Drink of player/ada}. */
    public String described() {
        return trigger.name().toLowerCase(Locale.ROOT) + ' ' + rule + " of "
                + (entity == null ? "every " + kind : entity.text());
    }
}
