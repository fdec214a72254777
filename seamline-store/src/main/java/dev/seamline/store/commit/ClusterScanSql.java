package dev.seamline.store.commit;

import static dev.seamline.store.sql.NodeSql.isLive;

import dev.seamline.api.EntityId;
import dev.seamline.core.model.NodeId;
import dev.seamline.core.store.ClusterScan;
import dev.seamline.core.store.Load;
import dev.seamline.core.store.Message;
import dev.seamline.store.sql.RowReaders;
import dev.seamline.store.sql.Script;
import dev.seamline.store.sql.Script.Once;
import dev.seamline.store.sql.Sql;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/** The queries of one survey, and what they found. None passes over dormant rows or messages that are not due. */
public final class ClusterScanSql {
    public static final int MAX_HOPS = 128;
    public static final int MAX_DUE_MESSAGES = 2_048;

    /** In place of the owner of a receiver that may be woken. */
    private static final long NOBODY = 0;

    /** A place in the order of the messages' primary key. */
    record Due(long wakeAtMs, long origin, long number) {
        static final Due FIRST = new Due(Long.MIN_VALUE, 0, 0);
    }

    /** Where a node's survey stopped among its own inboxes, and among the due messages. Its next goes on from there. */
    public record Bookmark(String inbox, Due due) {
        public static final Bookmark START = new Bookmark("", Due.FIRST);
    }

    private static final Sql<Once> NOW = new Sql<>("SELECT {now}");

    private static final Sql<Once> MEMBERS = new Sql<>("""
            SELECT id, server, address, {now} - renewed_at_ms, {connected}, draining, cells, last_batch, content_version
            FROM node WHERE alive ORDER BY id""");

    private static final Sql<Once> CELLS = new Sql<>("SELECT id, owner FROM entity_row"
            + " WHERE coalesce(owner, 0) > 0 AND substr(id, 1, 5) = 'cell/' AND " + isLive("entity_row.owner"));

    /** Hops through the owner index from one owner to the next, which also finds owners that have no node row. */
    private static final Sql<Once> ORPHANS = new Sql<>("""
            SELECT id FROM entity_row WHERE owner IS NOT NULL AND owner {in}
                WITH RECURSIVE holder (id) AS (
                    SELECT CAST(0 AS bigint)
                    UNION ALL
                    SELECT (SELECT e.owner FROM entity_row e WHERE e.owner > holder.id ORDER BY e.owner LIMIT 1)
                    FROM holder WHERE holder.id IS NOT NULL)
                SELECT holder.id FROM holder WHERE NOT $isLive {/in}
            AND problem IS NULL AND substr(id, 1, 5) <> 'cell/' LIMIT :limit""".replace("$isLive", isLive("holder.id")));

    private static final Sql<Once> TIMERS_DUE = new Sql<>("""
            SELECT id FROM entity_row WHERE owner IS NULL AND wake_at_ms <= {now}
            AND problem IS NULL AND substr(id, 1, 5) <> 'cell/' ORDER BY wake_at_ms LIMIT :limit""");

    /** Once every node that could have failed them is gone, any that is left may be a new build. */
    private static final Sql<Once> TIMERS_FAILED = new Sql<>("""
            SELECT id FROM entity_row WHERE timer_failed_on < (SELECT min(n.id) FROM node n WHERE n.alive)
            AND coalesce(owner, 0) = 0 AND problem IS NULL AND substr(id, 1, 5) <> 'cell/'
            ORDER BY timer_failed_on LIMIT :limit""");

    /** Very many may be due and yet wake nobody, since their receivers have owners. So it looks at only some each time. */
    private static final Sql<Once> MESSAGES_DUE =
            new Sql<>("""
        SELECT m.receiver, m.wake_at_ms, m.origin, m.number, coalesce((
            SELECT CASE WHEN e.owner IS NULL AND (e.problem IS NULL OR m.kind = 'ASK') THEN $nobody
                ELSE coalesce(e.owner, -1) END
            FROM entity_row e WHERE e.id = m.receiver), $nobody), m.kind
        FROM message m
        WHERE (m.wake_at_ms, m.origin, m.number) > (:wakeAtMs, :origin, :number) AND m.wake_at_ms <= {now}
        ORDER BY m.wake_at_ms, m.origin, m.number LIMIT $most""".replace("$most", "" + MAX_DUE_MESSAGES).replace("$nobody", "" + NOBODY));

    /** The node's first entity at or after the next receiver. */
    private static final String HOP = """
            (SELECT (SELECT e.id FROM entity_row e WHERE (e.owner, e.id) >= (:node, m.receiver) AND e.owner <= :node
                ORDER BY e.owner, e.id LIMIT 1)
            FROM message m WHERE m.receiver > $after ORDER BY m.receiver LIMIT 1)""";

    /**
     * Leapfrogs between the node's entities and all receivers. Many of both would make that slow, so it stops after
     * {@link #MAX_HOPS}, and the next survey goes on from there.
     */
    private static final Sql<Once> WAITING = new Sql<>("""
        WITH RECURSIVE hop (id, hops) AS (
            SELECT $first, 1
            UNION ALL SELECT $next, hops + 1 FROM hop WHERE hop.id IS NOT NULL AND hops < $most)
        SELECT hop.id, hops,
            (SELECT 1 FROM message o WHERE o.receiver = hop.id ORDER BY o.wake_at_ms + 0 LIMIT 1) IS NOT NULL
        FROM hop WHERE hop.id IS NOT NULL""".replace("$first", HOP.replace("$after", ":after"))
            .replace("$next", HOP.replace("$after", "hop.id"))
            .replace("$most", "" + MAX_HOPS));

    private final NodeId node;
    private final int limit;
    private final List<ClusterScan.Member> members = new ArrayList<>();
    private final Map<EntityId, NodeId> cells = new TreeMap<>();
    private final Set<EntityId> stranded = new LinkedHashSet<>();
    private final Set<EntityId> addressed = new LinkedHashSet<>();
    private final List<EntityId> waiting = new ArrayList<>();
    private final Set<EntityId> dueHere = new LinkedHashSet<>();
    private long nowMs;
    private String lastInbox = "";
    private Due lastDue = Due.FIRST;
    private int dueSeen;

    /** Adds the steps to the script. */
    public ClusterScanSql(Script script, NodeId node, int limit, Bookmark after) {
        this.node = node;
        this.limit = limit;
        script.set("limit", limit)
                .set("after", after.inbox())
                .set("wakeAtMs", after.due().wakeAtMs())
                .set("origin", after.due().origin())
                .set("number", after.due().number())
                .read(NOW, row -> nowMs = row.getLong(1))
                .read(MEMBERS, row -> members.add(member(row)))
                .read(
                        CELLS,
                        RowReaders.into(cells::putAll, row -> Map.of(RowReaders.id(row), new NodeId(row.getLong(2)))))
                .read(ORPHANS, RowReaders.into(stranded::add, RowReaders::id))
                .read(TIMERS_DUE, RowReaders.into(stranded::add, RowReaders::id))
                .read(TIMERS_FAILED, RowReaders.into(stranded::add, RowReaders::id))
                .read(MESSAGES_DUE, this::due)
                .read(WAITING, this::hopped);
    }

    private void due(ResultSet row) throws SQLException {
        if (row.getString(1).startsWith(EntityId.CELL + '/')
                ? isAskedCellWithoutOwner(row)
                : row.getLong(5) == NOBODY) {
            RowReaders.into(this::addressed, RowReaders::id).handle(row);
        } else if (row.getLong(5) == node.value()) {
            RowReaders.into(dueHere::add, RowReaders::id).handle(row);
        }
        // What is found past the limit is dropped, and must be found again.
        if (++dueSeen == MAX_DUE_MESSAGES && unowned() <= limit) {
            lastDue = new Due(row.getLong(2), row.getLong(3), row.getLong(4));
        }
    }

    private boolean isAskedCellWithoutOwner(ResultSet row) throws SQLException {
        long owner = row.getLong(5);
        return Message.Kind.ASK.name().equals(row.getString(6))
                && members.stream().noneMatch(member -> member.node().value() == owner);
    }

    private void addressed(EntityId receiver) {
        if (!stranded.contains(receiver)) {
            addressed.add(receiver);
        }
    }

    private int unowned() {
        return stranded.size() + addressed.size();
    }

    private void hopped(ResultSet row) throws SQLException {
        if (waiting.size() < limit) {
            if (row.getBoolean(3)) {
                RowReaders.into(waiting::add, RowReaders::id).handle(row);
            }
            lastInbox = row.getInt(2) == MAX_HOPS ? row.getString(1) : "";
        }
    }

    public Bookmark stoppedAt() {
        return new Bookmark(lastInbox, lastDue);
    }

    public ClusterScan survey() {
        return new ClusterScan(
                nowMs,
                members,
                cells,
                stranded.stream().limit(limit).toList(),
                addressed.stream().limit(Math.max(0, limit - stranded.size())).toList(),
                Stream.concat(waiting.stream(), dueHere.stream())
                        .distinct()
                        .limit(limit)
                        .toList(),
                unowned() >= limit || dueSeen == MAX_DUE_MESSAGES);
    }

    private static ClusterScan.Member member(ResultSet row) throws SQLException {
        return new ClusterScan.Member(
                new NodeId(row.getLong(1)),
                row.getLong(2),
                row.getString(3),
                row.getLong(8),
                Math.max(0, row.getLong(4)),
                row.getBoolean(5),
                new Load(row.getBoolean(6), row.getString(7), row.getLong(9)));
    }
}
