package dev.seamline.core.feature.world;

import static java.util.Objects.requireNonNull;

import dev.seamline.api.Cell;
import dev.seamline.api.EphemeralRules.Roaming;
import dev.seamline.api.KindRules.KindSpec;
import dev.seamline.api.Position;
import dev.seamline.api.spec.Role;
import dev.seamline.api.spec.Trigger;
import dev.seamline.core.engine.entity.Agenda;
import dev.seamline.core.engine.entity.Resident;
import dev.seamline.core.feature.Engine;
import dev.seamline.core.feature.Feature;
import dev.seamline.core.model.Operation;
import dev.seamline.core.model.OperationId;
import java.util.List;
import java.util.Map;

/** Keeps each cell stocked with ephemeral entities, and ends those of a match whose play is over. */
public final class Spawners extends Feature {
    /** How soon a spawner tries again after a place where nothing could appear. */
    private static final int RETRY_MS = 500;

    /** In place of the time to respawn, which starts to run when the cell loses one. */
    private static final long STOCKED = Agenda.NEVER;

    public Spawners(Engine engine) {
        super(engine);
    }

    /** Returns when a spawner is next due. */
    public long upkeep(Resident cell, long nowMs) {
        long dueMs = Agenda.NEVER;
        if (cell.ephemerals != null && !cell.isPresent()) {
            List.copyOf(cell.ephemerals.members()).forEach(cell.ephemerals::remove);
            cell.ephemerals = null;
        } else if (cell.kind.role() == Role.CELL
                && cell.isPresent()
                && env.rules().mayExist(cell.id)) {
            for (KindSpec kind : env.rules().ephemeralKinds()) {
                dueMs = Math.min(dueMs, refill(cell, kind, nowMs));
            }
        }
        return dueMs;
    }

    private long refill(Resident cell, KindSpec kind, long nowMs) {
        Roaming.Spawner spawner = requireNonNull(kind.roaming()).spawner();
        if (spawner == null) {
            return Agenda.NEVER;
        }
        Map<String, Long> respawnAtMs = cell.ephemerals().respawnAtMs();
        int count = cell.ephemerals().count(kind);
        long dueMs = respawnAtMs.getOrDefault(kind.name(), 0L);
        if (count >= spawner.perCell()) {
            dueMs = STOCKED;
        } else if (dueMs == STOCKED) {
            dueMs = nowMs - env.rules().tickMs() + spawner.respawnMs();
        }
        if (nowMs >= dueMs) {
            Operation operation = new Operation(Trigger.SPAWN, kind.name(), () -> OperationId.SPAWNER.of(cell.id));
            runner.run(cell, operation, transaction -> {
                Cell<?> context = (Cell<?>) transaction.context();
                Position place = context.randomPosition();
                if (env.rules().requireGrid().spaceOf(place).walls().isFree(place, place)) {
                    spawner.first().apply(place).ifPresent(state -> context.spawnEphemeral(state, place));
                }
            });
            if (cell.ephemerals().count(kind) == count) {
                dueMs = nowMs + RETRY_MS;
            }
        }
        respawnAtMs.put(kind.name(), dueMs);
        return dueMs;
    }
}
