package dev.seamline.core.feature.world;

import static java.util.Objects.requireNonNull;

import dev.seamline.api.Cell;
import dev.seamline.api.EphemeralRules.Roaming;
import dev.seamline.api.KindRules.KindSpec;
import dev.seamline.api.Position;
import dev.seamline.api.spec.Role;
import dev.seamline.api.spec.Trigger;
import dev.seamline.core.engine.entity.Resident;
import dev.seamline.core.feature.Engine;
import dev.seamline.core.feature.Feature;
import dev.seamline.core.feature.message.Timers;
import dev.seamline.core.model.Operation;
import dev.seamline.core.model.OperationId;
import java.util.List;
import java.util.Map;

/** Runs a cell's spawners, and the ticks and timers of its ephemeral entities. */
public final class EphemeralTicker extends Feature {
    /** How soon a spawner tries again after a place where nothing could appear. */
    private static final int RETRY_MS = 500;

    private final Timers timers;

    public EphemeralTicker(Engine engine, Timers timers) {
        super(engine);
        this.timers = timers;
    }

    public void upkeep(Resident cell, long nowMs) {
        if (!cell.isPresent()) {
            cell.ephemerals = null;
            return;
        }
        if (cell.kind.role() == Role.CELL) {
            env.rules().ephemeralKinds().forEach(kind -> refill(cell, kind, nowMs));
        }
        if (cell.ephemerals != null) {
            long tick = nowMs / env.rules().tickMs();
            for (Resident member : List.copyOf(cell.ephemerals.members())) {
                runner.tick(member, tick);
                timers.fire(member, nowMs);
            }
        }
    }

    private void refill(Resident cell, KindSpec kind, long nowMs) {
        Roaming.Spawner spawner = requireNonNull(kind.roaming()).spawner();
        if (spawner == null) {
            return;
        }
        Map<String, Long> respawnAtMs = cell.ephemerals().respawnAtMs();
        int count = cell.ephemerals().count(kind);
        if (count >= spawner.perCell()) {
            respawnAtMs.put(kind.name(), nowMs + spawner.respawnMs());
        } else if (nowMs >= respawnAtMs.getOrDefault(kind.name(), 0L)) {
            Operation operation = new Operation(Trigger.SPAWN, kind.name(), () -> OperationId.SPAWNER.of(cell.id));
            runner.run(cell, operation, transaction -> {
                Cell<?> context = (Cell<?>) transaction.context();
                Position place = context.randomPosition();
                if (env.rules().requireGrid().spaceOf(place).walls().isFree(place, place)) {
                    spawner.first().apply(place).ifPresent(state -> context.spawnEphemeral(state, place));
                }
            });
            if (cell.ephemerals().count(kind) == count) {
                respawnAtMs.put(kind.name(), nowMs + RETRY_MS);
            }
        }
    }
}
