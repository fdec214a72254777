package dev.seamline.core.store;

import dev.seamline.core.model.HandlerId;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import org.jetbrains.annotations.ApiStatus;

/** A handler that no node of one build runs any more, until an operator releases it. */
@ApiStatus.Internal
public record SetAside(HandlerId handler, Reason reason) {
    /** A handler that has stopped a node for so many entities is set aside for their whole kind. */
    public static final int STOPS_PER_KIND = 3;

    /** The same for one that was only slow. */
    public static final int SLOW_PER_KIND = 64;

    /** Why it was set aside. Stored by name. */
    public enum Reason {
        /** It did not return. */
        STUCK,
        /** It was slow again and again. */
        SLOW,
        /** It was running when process after process died. */
        CRASH
    }

    /** One sentence for an operator. */
    public String described() {
        String why = switch (reason) {
            case STUCK -> "it did not return";
            case SLOW -> "it was slow again and again";
            case CRASH -> "process after process died in it";
        };
        return "The handler for " + handler.described() + " is set aside, since " + why + ".";
    }

    /** The handlers that these keep from running. A crowd of entities with one fault must not cost a node each. */
    public static Set<HandlerId> inForce(Collection<SetAside> all) {
        Set<HandlerId> handlers = new LinkedHashSet<>();
        Map<HandlerId, Integer> stops = new HashMap<>();
        Map<HandlerId, Integer> slow = new HashMap<>();
        for (SetAside one : all) {
            handlers.add(one.handler);
            HandlerId kind = one.handler.ofWholeKind();
            if (one.reason == Reason.SLOW
                    ? slow.merge(kind, 1, Integer::sum) >= SLOW_PER_KIND
                    : stops.merge(kind, 1, Integer::sum) >= STOPS_PER_KIND) {
                handlers.add(kind);
            }
        }
        return handlers;
    }
}
