package dev.seamline.core.feature.world;

import dev.seamline.api.EntityId;
import dev.seamline.core.config.Limit;
import dev.seamline.core.engine.entity.Resident;
import dev.seamline.core.feature.Engine;
import dev.seamline.core.feature.Feature;
import dev.seamline.core.feature.handoff.HandoffSource;
import dev.seamline.core.model.NodeId;
import dev.seamline.core.rules.Grid;
import dev.seamline.core.store.ClusterScan;
import dev.seamline.core.store.Load;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Claims the cells that this node should have, and hands off those that it should not, and the bodies in them. */
public final class Placement extends Feature {
    private final HandoffSource handoffSource;
    private final CellMap cells;
    private final Borders borders;
    private final LoadMeter meter;

    public Placement(Engine engine, HandoffSource handoffSource, CellMap cells) {
        super(engine);
        this.handoffSource = handoffSource;
        this.cells = cells;
        borders = new Borders(cells, handoffSource);
        meter = new LoadMeter(cells.grid(), env.nowMs());
    }

    public void checkBorder(Resident resident, long nowMs) {
        borders.check(resident, nowMs);
    }

    public void surveyed(ClusterScan survey) {
        cells.surveyed(survey.cells());
        pipeline.load(new Load(membership.isDraining(), meter.measure(residents.all(), env.nowMs())));
        List<NodeId> takers = membership.takers();
        if (takers.isEmpty()) {
            return;
        }
        Grid grid = cells.grid();
        double[] byCell = meter.total(survey.members());
        int[] owners = new int[grid.cells()];
        double[] loads = new double[grid.cells()];
        for (int step = 0; step < owners.length; step++) {
            NodeId owner = survey.cells().get(grid.id(grid.onPath(step)));
            owners[step] = owner == null ? -1 : takers.indexOf(owner);
            loads[step] = byCell[grid.onPath(step)];
        }
        int[] wanted = Split.of(owners, loads, takers.size(), env.limit(Limit.QUIET_LOAD));
        for (int step = 0; step < wanted.length; step++) {
            EntityId cell = grid.id(grid.onPath(step));
            place(cell, survey.cells().get(cell), takers.get(wanted[step]));
        }
    }

    private void place(EntityId id, @Nullable NodeId owner, NodeId wanted) {
        Resident cell = residents.get(id);
        if (wanted.equals(env.self())) {
            if (cell == null && owner == null) {
                activator.claim(id);
            }
        } else if (cell != null && env.self().equals(owner) && env.nowMs() >= cell.activity.stayUntilMs) {
            handoffSource.start(cell, wanted);
        }
    }
}
