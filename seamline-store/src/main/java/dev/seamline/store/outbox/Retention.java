package dev.seamline.store.outbox;

import dev.seamline.store.sql.Dialect;
import dev.seamline.store.sql.Script;
import dev.seamline.store.sql.Script.Once;
import dev.seamline.store.sql.Sql;
import java.util.List;

/** Deletes what has been kept for long enough, a chunk at a time. Each call says whether there may be more. */
public record Retention(Dialect dialect) {
    private static final int CHUNK_ROWS = 1_000;

    /** Never goes back, so it covers what a server with a shorter period has deleted. */
    private static final Sql<Once> MARK =
            new Sql<>("UPDATE outbox_cleaned SET until_ms = {now} - :keepMs WHERE until_ms < {now} - :keepMs");

    private static final Sql<Once> OLD =
            new Sql<>("SELECT id FROM outbox WHERE routed_at_ms <= {now} - :keepMs ORDER BY routed_at_ms LIMIT :limit");

    private static final String STILL_OLD =
            " WHERE id {eq} :id {/eq} AND routed_at_ms + 0 <= (SELECT until_ms FROM outbox_cleaned)";

    private static final Sql<String> DELETE = new Sql<String>("DELETE FROM outbox {using}" + STILL_OLD
                    + " AND at_ms <= (SELECT until_ms FROM outbox_cleaned)"
                    + " AND (SELECT 1 FROM outbox_delivery d WHERE d.event = outbox.id LIMIT 1) IS NULL")
            .text("id", id -> id);

    /** What is undelivered gets another period, so that no later pass has to step over it. */
    private static final Sql<String> RENEW =
            new Sql<String>("UPDATE outbox SET routed_at_ms = {now} {from}" + STILL_OLD).text("id", id -> id);

    private static final Sql<Once> DELETE_PAGES = new Sql<>("""
            WITH old AS (
                SELECT {rowid} AS place FROM replay_page WHERE at_ms <= {now} - :keepMs ORDER BY at_ms LIMIT :limit {trylock})
            DELETE FROM replay_page WHERE {rowid} {in} SELECT place FROM old {/in} RETURNING epoch""");

    /** Deletes events that are this old and have no delivery left, waiting or dead. */
    public boolean cleanEvents(long keepMs) {
        List<String> old = dialect.list(script(keepMs), OLD, row -> row.getString(1));
        if (!old.isEmpty()) {
            dialect.call(script(keepMs).run(MARK).run(DELETE, old).run(RENEW, old));
        }
        return old.size() == CHUNK_ROWS;
    }

    /** Deletes replay pages that are this old. */
    public boolean cleanReplays(long keepMs) {
        List<Long> deleted = dialect.list(script(keepMs), DELETE_PAGES, row -> row.getLong(1));
        return deleted.size() == CHUNK_ROWS;
    }

    private static Script script(long keepMs) {
        return new Script().set("keepMs", keepMs).set("limit", CHUNK_ROWS);
    }
}
