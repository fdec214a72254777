package dev.seamline.core.engine.entity;

import dev.seamline.api.EntityId;
import dev.seamline.core.model.Invariant;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The entities that this node owns, in the order in which they came. */
public final class Residents {
    private final Map<EntityId, Resident> byId = new LinkedHashMap<>();
    private final Set<Resident> players = new LinkedHashSet<>();
    private final Agenda agenda = new Agenda();

    public Agenda agenda() {
        return agenda;
    }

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
        resident.agenda = agenda;
        agenda.touch(resident);
        if (resident.isPlayer()) {
            players.add(resident);
        } else if (resident.ephemerals != null) {
            resident.ephemerals.members().forEach(agenda::touch);
        }
    }

    public void remove(Resident resident) {
        byId.remove(resident.id);
        players.remove(resident);
        resident.agenda = null;
        agenda.cancel(resident);
        if (resident.ephemerals != null) {
            resident.ephemerals.members().forEach(agenda::cancel);
        }
    }

    public int size() {
        return byId.size();
    }

    /** Whether logged in or not. */
    public Collection<Resident> players() {
        return players;
    }

    /** A copy, for rare events. What happens each tick goes by the {@link Agenda}. */
    public List<Resident> all() {
        return List.copyOf(byId.values());
    }
}
