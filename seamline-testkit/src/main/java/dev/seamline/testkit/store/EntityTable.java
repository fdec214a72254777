package dev.seamline.testkit.store;

import dev.seamline.api.EntityId;
import dev.seamline.core.model.NodeId;
import dev.seamline.core.store.EntityRow;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Entity rows and their indexes. Every order depends only on the calls made, so a run repeats on any JVM. */
final class EntityTable {
    private record Alarm(long atMs, EntityId entity) {}

    private final Map<EntityId, EntityRow> rows = new LinkedHashMap<>();
    private final Map<NodeId, Set<EntityId>> byOwner = new TreeMap<>();
    private final Map<EntityId, Set<EntityId>> byLeader = new TreeMap<>();
    private final Set<EntityId> ownedCells = new TreeSet<>();
    private final Set<EntityId> withProblem = new TreeSet<>();
    private final Map<NodeId, Set<EntityId>> dormantByFailedOn = new TreeMap<>();
    private final Set<Alarm> alarms =
            new TreeSet<>(Comparator.comparingLong(Alarm::atMs).thenComparing(Alarm::entity));

    static boolean isCell(EntityId id) {
        return id.text().startsWith(EntityId.CELL + '/');
    }

    @Nullable
    EntityRow get(EntityId id) {
        return rows.get(id);
    }

    void put(EntityRow row) {
        EntityRow old = rows.put(row.id(), row);
        if (old == null || !indexedAlike(old, row)) {
            if (old != null) {
                index(old, false);
            }
            index(row, true);
        }
    }

    void remove(EntityId id) {
        index(Objects.requireNonNull(rows.remove(id)), false);
    }

    Collection<EntityRow> all() {
        return rows.values();
    }

    Set<NodeId> owners() {
        return byOwner.keySet();
    }

    Set<EntityId> ownedBy(NodeId node) {
        return byOwner.getOrDefault(node, Set.of());
    }

    Set<EntityId> ownedCells() {
        return ownedCells;
    }

    /** The leader of this row's group, then its followers. A row whose leader is gone leads itself. */
    List<EntityRow> group(EntityRow member) {
        EntityRow leader = member.leader() == null ? member : rows.getOrDefault(member.leader(), member);
        List<EntityRow> group = new ArrayList<>(List.of(leader));
        byLeader.getOrDefault(leader.id(), Set.of()).forEach(follower -> group.add(rows.get(follower)));
        return group;
    }

    /** The dormant entities whose wake time has come. */
    List<EntityId> due(long nowMs) {
        return alarms.stream()
                .takeWhile(alarm -> alarm.atMs() <= nowMs)
                .map(Alarm::entity)
                .toList();
    }

    /** The dormant entities with a failed timer that was last tried by a node older than this one. */
    List<EntityId> failedBefore(NodeId node) {
        return dormantByFailedOn.entrySet().stream()
                .takeWhile(each -> each.getKey().compareTo(node) < 0)
                .flatMap(each -> each.getValue().stream())
                .toList();
    }

    void clearProblems() {
        for (EntityId id : List.copyOf(withProblem)) {
            EntityRow row = Objects.requireNonNull(rows.get(id));
            put(new EntityRow(
                    id,
                    row.owner(),
                    row.epoch(),
                    row.leader(),
                    row.handoff(),
                    row.wakeAtMs(),
                    null,
                    row.content(),
                    row.chunks()));
        }
    }

    private static boolean indexedAlike(EntityRow a, EntityRow b) {
        return Objects.equals(a.owner(), b.owner())
                && Objects.equals(a.leader(), b.leader())
                && Objects.equals(a.wakeAtMs(), b.wakeAtMs())
                && Objects.equals(a.problem(), b.problem())
                && Objects.equals(a.content().timerFailedOn(), b.content().timerFailedOn());
    }

    private void index(EntityRow row, boolean present) {
        if (row.owner() != null) {
            file(byOwner, row.owner(), row.id(), present);
            if (isCell(row.id())) {
                file(ownedCells, row.id(), present);
            }
        } else if (row.wakeAtMs() != null) {
            file(alarms, new Alarm(row.wakeAtMs(), row.id()), present);
        }
        if (row.owner() == null && row.content().timerFailedOn() != null) {
            file(dormantByFailedOn, new NodeId(row.content().timerFailedOn()), row.id(), present);
        }
        if (row.leader() != null) {
            file(byLeader, row.leader(), row.id(), present);
        }
        if (row.problem() != null) {
            file(withProblem, row.id(), present);
        }
    }

    private static <K> void file(Map<K, Set<EntityId>> index, K key, EntityId id, boolean present) {
        Set<EntityId> ids = index.computeIfAbsent(key, unused -> new LinkedHashSet<>());
        file(ids, id, present);
        if (ids.isEmpty()) {
            index.remove(key);
        }
    }

    private static <T> void file(Set<T> index, T entry, boolean present) {
        if (present) {
            index.add(entry);
        } else {
            index.remove(entry);
        }
    }
}
