package dev.seamline.core.rules;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.seamline.api.EntityId;
import dev.seamline.api.Position;
import dev.seamline.api.Terrain;
import dev.seamline.api.WorldRules.WorldSpec;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class GridTest {
    private static final Position IN_A_MATCH = new Position(5, 5, 0, "duel/7");

    /** Cells 0 to 5 are the main space, with a narrow third column. Cells 6 to 9 are the cave. */
    private final Grid grid = new Grid(
            new WorldSpec(List.of(space("", 250, 200), space("cave", 200, 200)), 100, 30, 10, 0, 0), List.of());

    @ParameterizedTest
    @CsvSource({"0, 0, 0", "99.99, 99.99, 0", "100, 0, 1", "0, 100, 3", "250, 200, 5", "-500, 150, 3", "900, -900, 2"})
    void aPointIsInTheCellThatStartsThereOrElseInTheNearest(double x, double y, int cell) {
        assertThat(grid.cellAt(Position.of(x, y))).isEqualTo(cell);
    }

    @Test
    void cellsHaveTheIdsThatRowsAreStoredUnder() {
        assertThat(grid.cells()).isEqualTo(10);
        assertThat(grid.id(5)).isEqualTo(EntityId.of(EntityId.CELL, "2,1"));
        assertThat(grid.homeAt(new Position(150, 50, 0, "cave"))).isEqualTo(EntityId.of(EntityId.CELL, "cave:1,0"));
        assertThat(grid.cellOf(EntityId.of(EntityId.CELL, "cave:1,0"))).isEqualTo(7);
        assertThat(grid.cellOf(EntityId.of(EntityId.CELL, "3,0"))).isEqualTo(-1);
    }

    @Test
    void aMatchHasNoCellsAndAnUnknownSpaceIsRefused() {
        assertThat(grid.cellAt(IN_A_MATCH)).isEqualTo(-1);
        assertThat(grid.homeAt(IN_A_MATCH)).isEqualTo(EntityId.of("duel", "7"));
        assertThatThrownBy(() -> grid.cellAt(new Position(0, 0, 0, "moon")))
                .hasMessageContaining("no space named moon");
    }

    @Test
    void neighboursEndAtTheEdgeOfTheirSpace() {
        assertThat(grid.around(3, 1)).containsExactly(0, 1, 3, 4);
        assertThat(grid.around(5, 0)).containsExactly(5);
        assertThat(grid.around(6, 9)).containsExactly(6, 7, 8, 9);
    }

    @Test
    void thePathSnakesThroughEveryCellOfEachSpace() {
        assertThat(IntStream.range(0, grid.cells()).map(grid::onPath)).containsExactly(0, 3, 4, 1, 2, 5, 6, 8, 9, 7);
    }

    @Test
    void pointsAreKeptInTheirSpaceAndEphemeralsNearTheirCell() {
        assertThat(grid.clamp(Position.of(300, -1))).isEqualTo(Position.of(250, 0));
        assertThat(grid.within(2, 1, 0.5)).isEqualTo(Position.of(250, 50));
        assertThat(grid.clampNear(Position.of(0, 200), grid.id(1), 10)).isEqualTo(Position.of(90, 110));
        assertThatThrownBy(() -> grid.clampNear(IN_A_MATCH, grid.id(1), 10))
                .hasMessageContaining("cannot leave its space");
    }

    private static WorldSpec.Space space(String name, double width, double height) {
        return new WorldSpec.Space(name, width, height, Terrain.OPEN);
    }
}
