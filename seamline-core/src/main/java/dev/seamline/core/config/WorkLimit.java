package dev.seamline.core.config;

import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The limits at which work is refused or lost, so that meeting one is a failure. At the others, work only waits or is sent again. */
public enum WorkLimit {
    STATE_BYTES(Limit.STATE_BYTES, "Spread the data over several entities"),
    COMPONENT_BYTES(Limit.COMPONENT_BYTES, "Spread the components over several entities"),
    RECORD_BYTES(Limit.RECORD_BYTES, "Split the record into smaller ones"),
    VIEW_BYTES(Limit.VIEW_BYTES, "Show less in the view and the public components"),
    SIGNAL_BYTES(Limit.SIGNAL_BYTES, "Make the signal smaller"),
    ITEM_BYTES(Limit.ITEM_BYTES, "Keep less data in the item"),
    EVENT_BYTES(Limit.EVENT_BYTES, "Emit fewer or smaller events"),
    TIMER_BYTES(Limit.TIMER_BYTES, "Keep the due times in the state and set one timer for the first"),
    HANDLER_EFFECTS(Limit.HANDLER_EFFECTS, "Do a part of the work and leave the rest to a timer"),
    ATTACHED_ENTITIES(Limit.ATTACHED_ENTITIES, "Despawn one first"),
    WALLET_ASSETS(Limit.WALLET_ASSETS, "Give the kind a bag no larger than this"),
    CELL_EPHEMERALS(Limit.CELL_EPHEMERALS, "Spawn fewer or use smaller cells"),
    PATH_BYTES(Limit.PATH_BYTES, "Walk to a nearer point first, or use larger tiles"),
    NODE_ENTITIES(Limit.NODE_ENTITIES, "Add nodes"),
    CONTACTS(Limit.CONTACTS, "Use attacks without a name"),
    TICK_SIGNALS(Limit.TICK_SIGNALS, "Give fewer signals"),
    INBOX_WAIT_MS(Limit.INBOX_WAIT_MS, "Make the handler quicker or spread the work over several entities"),
    SET_ASIDE(null, "Deploy a build that mends it, or release it"),
    FAILED_TIMERS(null, "Mend their handler, or discard them"),
    AMOUNT(null, "Count the asset in a larger unit"),
    NODE_SIGNALS(null, "Give fewer signals, or add nodes"),
    HANDOFF_BYTES(null, "Keep less state in ephemeral entities, or use smaller cells"),
    HEIRS(null, "Name an heir that does not despawn"),
    ASK_DEPTH(null, "Ask the entity that decides, and not through others"),
    WAITING_ACTIONS(null, "Find out why the entities that it asks are slow");

    private final String cure;

    WorkLimit(@Nullable Limit setting, String advice) {
        cure = advice
                + (setting == null
                        ? ""
                        : ", or raise --limit."
                                + setting.name().toLowerCase(Locale.ROOT).replace('_', '-'))
                + ".";
    }

    /** What to do about it, as a sentence. */
    public String cure() {
        return cure;
    }
}
