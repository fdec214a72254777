package dev.seamline.core.engine.entity;

import dev.seamline.api.EntityId;
import dev.seamline.core.model.Invariant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The entities that this node owns, in the order in which they came. */
public final class Residents {
    private final Map<EntityId, Resident> byId = new LinkedHashMap<>();
    private @Nullable List<Resident> all;

    public @Nullable Resident get(EntityId id) {
        return byId.get(id);
    }

    /** The resident, if it is here and runs handlers. */
    public @Nullable Resident running(EntityId id) {
        Resident resident = byId.get(id);
        return resident != null && resident.runsHandlers() ? resident : null;
    }

    public void add(Resident resident, long nowMs) {
        Invariant.check(byId.put(resident.id, resident) == null, "a node holds an entity once");

        resident.activity.busyMs = nowMs;
        all = null;
    }

    public void remove(Resident resident) {
        byId.remove(resident.id);
        all = null;
    }

    public int size() {
        return byId.size();
    }

    /** A list that later arrivals and departures do not change. */
    public List<Resident> all() {
        if (all == null) {
            all = List.copyOf(byId.values());
        }
        return all;
    }
}
