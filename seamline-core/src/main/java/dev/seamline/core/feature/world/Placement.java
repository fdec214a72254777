package dev.seamline.core.feature.world;

import dev.seamline.api.EntityId;
import dev.seamline.api.Position;
import dev.seamline.api.spec.Role;
import dev.seamline.core.config.Limit;
import dev.seamline.core.engine.entity.Agenda;
import dev.seamline.core.engine.entity.Resident;
import dev.seamline.core.feature.Engine;
import dev.seamline.core.feature.Feature;
import dev.seamline.core.feature.handoff.HandoffSource;
import dev.seamline.core.model.NodeId;
import dev.seamline.core.rules.Grid;
import dev.seamline.core.store.ClusterScan;
import dev.seamline.core.store.Load;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Claims the cells that this node should have, and hands off those that it should not, and the bodies in them. */
public final class Placement extends Feature {
    private final HandoffSource handoffSource;
    private final CellMap cells;
    private final LoadMeter meter;
    private boolean lostACell;

    /** What the last split was made from, if every cell was where it should be. */
    private @Nullable Basis settled;

    private record Basis(long cellsVersion, List<NodeId> takers, List<Load> loads) {}

    public Placement(Engine engine, HandoffSource handoffSource, CellMap cells) {
        super(engine);
        this.handoffSource = handoffSource;
        this.cells = cells;
        meter = new LoadMeter(cells.grid(), env.nowMs());
    }

    /**
     * Sends a body after its cell. The buffer width and the minimum stay keep it from going to and fro. Returns when to
     * check again, unless the body moves or this node loses a cell.
     */
    public long checkBorder(Resident resident, long nowMs) {
        Position at = resident.position();
        if (at == null || resident.leader != null || !resident.isPresent()) {
            return Agenda.NEVER;
        }
        if (nowMs < resident.activity.stayUntilMs) {
            return resident.activity.stayUntilMs;
        }
        int cell = cells.grid().cellAt(at);
        if (cell < 0 || cells.isOwn(cell) || inBuffer(at)) {
            return Agenda.NEVER;
        }
        NodeId owner = cells.settledPeer(cell, nowMs);
        if (owner != null) {
            handoffSource.start(resident, owner);
        }
        return nowMs;
    }

    /** A resident has left this node. */
    public void departed(Resident resident) {
        lostACell |= resident.kind.role() == Role.CELL;
    }

    /** Has the bodies visited that the cells which have just left may have stranded. */
    public void findStranded() {
        if (lostACell) {
            lostACell = false;
            for (Resident resident : residents.all()) {
                Position at = resident.position();
                int cell = at == null ? -1 : cells.grid().cellAt(at);
                if (cell >= 0 && !cells.isOwn(cell)) {
                    agenda.visitNext(resident);
                }
            }
        }
    }

    /** The buffer is at most half a cell wide, so the corners of the square around a point meet every cell in it. */
    private boolean inBuffer(Position at) {
        Grid grid = cells.grid();
        double width = grid.world().bufferWidth();
        return cells.isOwn(grid.cellAt(at.plus(-width, -width, 0)))
                || cells.isOwn(grid.cellAt(at.plus(width, -width, 0)))
                || cells.isOwn(grid.cellAt(at.plus(-width, width, 0)))
                || cells.isOwn(grid.cellAt(at.plus(width, width, 0)));
    }

    public void surveyed(ClusterScan survey) {
        cells.surveyed(survey.cells());
        List<Resident> worked = agenda.takeWorked();
        worked.addAll(residents.players());
        pipeline.load(new Load(membership.isDraining(), meter.measure(worked, env.nowMs())));
        List<NodeId> takers = membership.takers();
        List<Load> reported = new ArrayList<>();
        for (ClusterScan.Member member : survey.members()) {
            reported.add(member.load());
        }
        Basis basis = new Basis(cells.version(), takers, reported);
        if (takers.isEmpty() || basis.equals(settled)) {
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
        settled = Arrays.equals(wanted, owners) ? basis : null;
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
