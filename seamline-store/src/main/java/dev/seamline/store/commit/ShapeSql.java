package dev.seamline.store.commit;

import dev.seamline.core.store.ShapeRow;
import dev.seamline.store.sql.Script.Once;
import dev.seamline.store.sql.Sql;
import java.sql.ResultSet;
import java.sql.SQLException;

/** The statements on the shapes of records. */
public final class ShapeSql {
    public static final Sql<Once> ALL = new Sql<>("SELECT * FROM record_shape ORDER BY number");

    public static final Sql<Once> CLAIM_STORE =
            new Sql<>("UPDATE world SET game = :game WHERE game IS NULL OR game = :game");

    public static final Sql<ShapeRow> ADD = new Sql<ShapeRow>("""
                    INSERT INTO record_shape (number, generation, name, version, role, java_class, shape)
                    SELECT :number, :generation, :name, :version, :role, :class, :shape {from}""")
            .number("number", ShapeRow::number)
            .number("generation", ShapeRow::generation)
            .text("name", ShapeRow::name)
            .number("version", row -> (long) row.version())
            .text("role", row -> row.role().name())
            .text("class", ShapeRow::javaClass)
            .text("shape", ShapeRow::shape);

    private ShapeSql() {}

    public static ShapeRow read(ResultSet row) throws SQLException {
        return new ShapeRow(
                row.getLong("number"),
                row.getLong("generation"),
                row.getString("name"),
                row.getInt("version"),
                ShapeRow.Role.valueOf(row.getString("role")),
                row.getString("java_class"),
                row.getString("shape"));
    }
}
