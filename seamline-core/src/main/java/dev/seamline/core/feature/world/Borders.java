package dev.seamline.core.feature.world;

import dev.seamline.api.Position;
import dev.seamline.core.engine.entity.Resident;
import dev.seamline.core.feature.handoff.HandoffSource;
import dev.seamline.core.model.NodeId;
import dev.seamline.core.rules.Grid;

/** Sends a body after its cell. The buffer width and the minimum stay keep it from going to and fro. */
final class Borders {
    private final CellMap cells;
    private final Grid grid;
    private final HandoffSource handoffSource;

    Borders(CellMap cells, HandoffSource handoffSource) {
        this.cells = cells;
        grid = cells.grid();
        this.handoffSource = handoffSource;
    }

    void check(Resident resident, long nowMs) {
        Position at = resident.position();
        if (at == null || resident.leader != null || nowMs < resident.activity.stayUntilMs || !resident.isPresent()) {
            return;
        }
        int cell = grid.cellAt(at);
        NodeId owner = cell < 0 ? null : cells.settledPeer(cell, nowMs);
        if (owner != null && !cells.isOwn(cell) && !inBuffer(at)) {
            handoffSource.start(resident, owner);
        }
    }

    /** The buffer is at most half a cell wide, so the corners of the square around a point meet every cell in it. */
    private boolean inBuffer(Position at) {
        double width = grid.world().bufferWidth();
        return cells.isOwn(grid.cellAt(at.plus(-width, -width, 0)))
                || cells.isOwn(grid.cellAt(at.plus(width, -width, 0)))
                || cells.isOwn(grid.cellAt(at.plus(-width, width, 0)))
                || cells.isOwn(grid.cellAt(at.plus(width, width, 0)));
    }
}
