package dev.seamline.core.rules;

import static java.util.Objects.requireNonNull;

import dev.seamline.api.EntityId;
import dev.seamline.api.InvalidValueException;
import dev.seamline.api.KindRules.KindSpec;
import dev.seamline.api.Position;
import dev.seamline.api.WorldRules.WorldSpec;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Cuts every space into cells, and numbers them all: space by space, and row by row. Safe to share between threads. */
public final class Grid {
    /** One space's cells, of which {@code first} is the lowest number. */
    private record Sheet(WorldSpec.Space space, int first, int columns, int rows) {}

    private record Square(EntityId id, Sheet sheet, double left, double top, double right, double bottom) {}

    private final WorldSpec world;
    private final Sheet main;
    private final Map<String, Sheet> sheets = new HashMap<>();
    private final Map<String, WorldSpec.Space> byMatchKind = new HashMap<>();
    private final List<Square> squares = new ArrayList<>();
    private final Map<EntityId, Integer> numbers = new HashMap<>();

    public Grid(WorldSpec world, List<KindSpec> kinds) {
        for (KindSpec kind : kinds) {
            if (kind.match() != null && kind.match().space() != null) {
                byMatchKind.put(kind.name(), kind.match().space());
            }
        }
        this.world = world;
        double size = world.cellSize();
        for (WorldSpec.Space space : world.spaces()) {
            int columns = (int) Math.ceil(space.width() / size);
            Sheet sheet = new Sheet(space, squares.size(), columns, (int) Math.ceil(space.height() / size));
            sheets.put(space.name(), sheet);
            for (int i = 0; i < columns * sheet.rows(); i++) {
                int column = i % columns;
                int row = i / columns;
                EntityId id = EntityId.of(
                        EntityId.CELL, (space.name().isEmpty() ? "" : space.name() + ':') + column + ',' + row);
                numbers.put(id, squares.size());
                squares.add(new Square(
                        id,
                        sheet,
                        column * size,
                        row * size,
                        Math.min(space.width(), (column + 1) * size),
                        Math.min(space.height(), (row + 1) * size)));
            }
        }
        main = requireNonNull(sheets.get(""));
    }

    public WorldSpec world() {
        return world;
    }

    /** The space that a point is in. Throws if the game has none of that name. */
    public WorldSpec.Space spaceOf(Position at) {
        EntityId match = matchOf(at);
        WorldSpec.Space ofMatch = match == null ? null : byMatchKind.get(match.kind());
        return ofMatch != null ? ofMatch : sheetOf(at).space();
    }

    /** The match in whose private space a point is, if it is in one. Such a space has the match's ID as its name, and no cells. */
    public static @Nullable EntityId matchOf(Position at) {
        return at.space().isEmpty() || at.space().indexOf('/') < 0 ? null : new EntityId(at.space());
    }

    /** The entity that the ephemeral entities born at a point belong to: its cell, or its match. */
    public EntityId homeAt(Position at) {
        EntityId match = matchOf(at);
        return match != null ? match : id(cellAt(at));
    }

    private Sheet sheetOf(Position at) {
        Sheet sheet = at.space().isEmpty() ? main : sheets.get(at.space());
        if (sheet == null) {
            throw new InvalidValueException(
                    "The game has no space named " + at.space() + ". Add it with .space(...).", at.space());
        }
        return sheet;
    }

    public int cells() {
        return squares.size();
    }

    public EntityId id(int cell) {
        return squares.get(cell).id();
    }

    /** The cell with this ID, or -1. */
    public int cellOf(EntityId id) {
        return numbers.getOrDefault(id, -1);
    }

    /** The cell that holds a point, or the nearest one; -1 in a match's space. */
    public int cellAt(Position at) {
        if (matchOf(at) != null) {
            return -1;
        }
        Sheet sheet = sheetOf(at);
        return sheet.first() + along(at.y(), sheet.rows()) * sheet.columns() + along(at.x(), sheet.columns());
    }

    private int along(double coordinate, int count) {
        return Math.max(0, Math.min(count - 1, (int) (coordinate / world.cellSize())));
    }

    /** The nearest point inside its space. */
    public Position clamp(Position at) {
        WorldSpec.Space space = spaceOf(InvalidValueException.requirePresent("A position", at));
        return clamp(at, 0, 0, space.width(), space.height());
    }

    /** The nearest point that is at most {@code range} outside a cell along each axis. A match's space is all in range. */
    public Position clampNear(Position at, EntityId home, double range) {
        int cell = cellOf(home);
        Square square = cell < 0 ? null : squares.get(cell);
        if (!at.space()
                .equals(square == null ? home.text() : square.sheet().space().name())) {
            throw new IllegalArgumentException("An ephemeral entity cannot leave its space.");
        }
        return square == null
                ? at
                : clamp(
                        at,
                        square.left() - range,
                        square.top() - range,
                        square.right() + range,
                        square.bottom() + range);
    }

    private static Position clamp(Position at, double left, double top, double right, double bottom) {
        double x = Math.max(left, Math.min(right, at.x()));
        double y = Math.max(top, Math.min(bottom, at.y()));
        double z = Math.max(-WorldSpec.MAX_COORDINATE, Math.min(WorldSpec.MAX_COORDINATE, at.z()));
        return x == at.x() && y == at.y() && z == at.z() ? at : new Position(x, y, z, at.space());
    }

    /** The middle of the main space. */
    public Position middle() {
        return Position.of(main.space().width() / 2, main.space().height() / 2);
    }

    /** The point that lies the given fractions of the way across a cell. */
    public Position within(int cell, double acrossX, double acrossY) {
        Square square = squares.get(cell);
        return new Position(
                square.left() + acrossX * (square.right() - square.left()),
                square.top() + acrossY * (square.bottom() - square.top()),
                0,
                square.sheet().space().name());
    }

    /** The cells of the same space that are at most {@code rings} steps from one, itself included. */
    public IntStream around(int cell, int rings) {
        Sheet sheet = squares.get(cell).sheet();
        int columns = sheet.columns();
        int column = (cell - sheet.first()) % columns;
        int row = (cell - sheet.first()) / columns;
        int left = sheet.first() + Math.max(0, column - rings);
        int right = sheet.first() + Math.min(columns - 1, column + rings);
        return IntStream.rangeClosed(Math.max(0, row - rings), Math.min(sheet.rows() - 1, row + rings))
                .flatMap(each -> IntStream.rangeClosed(each * columns + left, each * columns + right));
    }

    /** The cell at a step of a path that snakes down and up the columns, so that any stretch of it is connected. */
    public int onPath(int step) {
        Sheet sheet = squares.get(step).sheet();
        int column = (step - sheet.first()) / sheet.rows();
        int down = (step - sheet.first()) % sheet.rows();
        return sheet.first() + (column % 2 == 0 ? down : sheet.rows() - 1 - down) * sheet.columns() + column;
    }
}
