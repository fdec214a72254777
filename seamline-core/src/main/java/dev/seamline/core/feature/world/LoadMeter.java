package dev.seamline.core.feature.world;

import dev.seamline.api.Position;
import dev.seamline.core.engine.entity.Resident;
import dev.seamline.core.rules.Grid;
import dev.seamline.core.store.ClusterScan;
import dev.seamline.protocol.Json;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import tools.jackson.core.type.TypeReference;
import tools.jackson.databind.ObjectReader;

/** Measures the work that this node does in each cell: handler runs and snapshots per second. */
final class LoadMeter {
    private static final ObjectReader LOADS = Json.LENIENT.readerFor(new TypeReference<Map<Integer, Long>>() {});
    private static final double SMOOTHING_MS = 1_000;

    private final Grid grid;
    private final double[] perSecond;
    private long measuredMs;

    LoadMeter(Grid grid, long nowMs) {
        this.grid = grid;
        perSecond = new double[grid.cells()];
        measuredMs = nowMs;
    }

    /** The load in each cell, as {@link Load#cells()}. */
    String measure(List<Resident> residents, long nowMs) {
        double elapsedMs = (double) Math.max(1, nowMs - measuredMs);
        double weight = Math.min(1, elapsedMs / SMOOTHING_MS);
        measuredMs = nowMs;
        Arrays.setAll(perSecond, cell -> perSecond[cell] * (1 - weight));
        for (Resident resident : residents) {
            Position at = resident.position();
            int cell = at == null ? grid.cellOf(resident.id) : grid.cellAt(at);
            if (cell >= 0) {
                perSecond[cell] += weight * resident.activity.work * 1000 / elapsedMs;
            }
            resident.activity.work = 0;
        }
        Map<Integer, Long> loads = new TreeMap<>();
        for (int cell = 0; cell < perSecond.length; cell++) {
            if (perSecond[cell] >= 1) {
                loads.put(cell, (long) perSecond[cell]);
            }
        }
        return Json.write(loads);
    }

    /** The load in each cell, summed over all nodes. */
    double[] total(List<ClusterScan.Member> members) {
        double[] total = new double[grid.cells()];
        for (ClusterScan.Member member : members) {
            LOADS.<Map<Integer, Long>>readValue(member.load().cells()).forEach((cell, load) -> {
                if (cell < total.length) {
                    total[cell] += (double) load;
                }
            });
        }
        return total;
    }
}
