package dev.seamline.core.engine.entity;

import dev.seamline.api.EntityId;
import dev.seamline.api.KindRules.KindSpec;
import dev.seamline.api.spec.Role;
import dev.seamline.core.record.ComponentSet;
import dev.seamline.core.record.State;
import dev.seamline.core.state.RuntimeData;
import dev.seamline.core.state.TimerQueue;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The ephemeral entities of one cell, or of one match's space. They live in memory, and only a handoff of the cell writes them down. */
public final class Ephemerals {
    private static final char HOME_END = '@';

    private final Resident cell;
    private final Map<EntityId, Resident> members = new LinkedHashMap<>();
    private final Map<String, Integer> counts = new HashMap<>();
    private final Map<String, Long> respawnAtMs = new HashMap<>();
    private long lastNumber;

    Ephemerals(Resident cell) {
        this.cell = cell;
    }

    /** The cell through which an ephemeral entity is addressed. */
    public static EntityId homeOf(EntityId member) {
        String name = member.name();
        int end = name.indexOf(HOME_END);
        String home = name.substring(0, Math.max(0, end));
        if (home.isEmpty() || home.startsWith("/") || home.endsWith("/")) {
            return EntityId.LOST_AND_FOUND;
        }
        return home.contains("/") ? new EntityId(home) : EntityId.of(EntityId.CELL, home);
    }

    /** The ID holds the cell's epoch, so none is used again after a crash. */
    public EntityId nextId(KindSpec kind) {
        String home = cell.kind.role() == Role.CELL ? cell.id.name() : cell.id.text();
        return EntityId.of(kind.name(), home + HOME_END + cell.epoch + '.' + ++lastNumber);
    }

    public Resident add(EntityId id, KindSpec kind, State state, ComponentSet components, RuntimeData runtime) {
        Resident member = new Resident(id, kind, cell.epoch, null, runtime);
        member.state = state;
        member.components = components;
        member.home = cell;
        members.put(id, member);
        counts.merge(kind.name(), 1, Integer::sum);
        member.touch();
        cell.touch();
        return member;
    }

    public void remove(Resident member) {
        members.remove(member.id);
        counts.merge(member.kind.name(), -1, Integer::sum);
        member.state = null;
        member.runtime.timers = TimerQueue.EMPTY;
        member.touch();
        cell.touch();
        if (cell.agenda != null) {
            cell.agenda.cancel(member);
        }
    }

    public @Nullable Resident get(EntityId id) {
        return members.get(id);
    }

    public Collection<Resident> members() {
        return members.values();
    }

    public int count(KindSpec kind) {
        return counts.getOrDefault(kind.name(), 0);
    }

    /** By the name of the kind. */
    public Map<String, Long> respawnAtMs() {
        return respawnAtMs;
    }
}
