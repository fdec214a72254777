package dev.seamline.store.commit;

import dev.seamline.api.EntityId;
import dev.seamline.core.store.Chunk;
import dev.seamline.core.store.EntityRow;
import dev.seamline.core.store.Writes;
import dev.seamline.store.sql.Script;
import dev.seamline.store.sql.Sql;
import java.util.ArrayList;
import java.util.List;

/** The writes of a batch's chunks. */
final class ChunkSql {
    private record Write(EntityId entity, Chunk chunk) {}

    private static final String INSERT = "INSERT INTO entity_chunk (entity, field, place, text)";

    private static final String PLACED = " WHERE entity {eq} :entity {/eq} AND field = :field AND place = :place";

    private static final Sql<Write> CREATE = withText(INSERT + " SELECT :entity, :field, :place, :text {from}");

    /** PostgreSQL's ON CONFLICT would lock each chunk before it rewrites it, and log that too. */
    private static final Sql<Write> PUT = withText(
                    INSERT + " VALUES (:entity, :field, :place, :text) ON CONFLICT DO UPDATE SET text = excluded.text")
            .onPostgres("""
                    WITH listed AS (SELECT * {from}),
                    rewritten AS (UPDATE entity_chunk SET text = :text FROM listed $placed RETURNING :entity, :field, :place)
                    $insert SELECT :entity, :field, :place, :text FROM listed
                    WHERE (:entity, :field, :place) NOT IN (SELECT * FROM rewritten)""".replace("$placed", PLACED).replace("$insert", INSERT));

    private static final Sql<Write> DELETE = placed("DELETE FROM entity_chunk {using}" + PLACED);

    private ChunkSql() {}

    static void addTo(Script script, Writes writes) {
        List<Write> created = new ArrayList<>();
        List<Write> put = new ArrayList<>();
        List<Write> deleted = new ArrayList<>();
        writes.created().forEach(row -> sort(row, created, deleted));
        writes.updated().forEach(update -> sort(update.row(), put, deleted));
        script.run(DELETE, deleted).run(CREATE, created).run(PUT, put);
    }

    private static void sort(EntityRow row, List<Write> written, List<Write> deleted) {
        for (Chunk chunk : row.chunks()) {
            (chunk.text() == null ? deleted : written).add(new Write(row.id(), chunk));
        }
    }

    private static Sql<Write> withText(String template) {
        return placed(template).text("text", write -> write.chunk().text());
    }

    @SuppressWarnings("EnumOrdinal") // The columns' order is part of the store's format.
    private static Sql<Write> placed(String template) {
        return new Sql<Write>(template)
                .number("place", write -> write.chunk().place())
                .number("field", write -> (long) write.chunk().column().ordinal())
                .text("entity", write -> write.entity().text());
    }
}
