package dev.seamline.store.sql;

import dev.seamline.core.store.Store;
import dev.seamline.store.sql.Script.Once;

/** The statements on the node table: joining, leases and eviction. */
public final class NodeSql {
    public static final Sql<Once> ISSUE_ID =
            new Sql<>("UPDATE world SET game = :game, last_node = last_node + 1 WHERE game IS NULL OR game = :game");

    public static final Sql<Once> GAME = new Sql<>("SELECT game FROM world");

    public static final Sql<Once> ADD = new Sql<>("""
            INSERT INTO node (id, server, address, alive, last_batch, renewed_at_ms, draining, cells, code)
            SELECT last_node, :server, :address, TRUE, 0, {now}, FALSE, :cells, :code FROM world""");

    /** An ID that is issued twice is found out, and explained, after the join. */
    public static final Sql<Once> ADD_BUILD = new Sql<>(
            "INSERT INTO node_build (node, rule_version, build) SELECT last_node, :ruleVersion, :build FROM world WHERE TRUE"
                    + " ON CONFLICT DO NOTHING");

    public static final Sql<Once> ADDED = new Sql<>("SELECT last_node, {now} FROM world");

    /** A row that is held is being claimed, which clears its problem too. */
    public static final Sql<Once> CLEAR_PROBLEMS = new Sql<>("""
            UPDATE entity_row SET problem = NULL
            WHERE id {in} SELECT id FROM entity_row WHERE problem IS NOT NULL {trylock} {/in}""");

    public static final Sql<Once> FORGET_DEAD = new Sql<>("DELETE FROM node WHERE {now} - died_at_ms >= "
            + Store.FORGET_DEAD_AFTER_MS + " AND (SELECT 1 FROM entity_row WHERE owner = node.id LIMIT 1) IS NULL");

    /** The server is compared because a database that has lost commits gives a running node's ID out again. */
    public static final Sql<Once> ADVANCE = new Sql<>("""
            UPDATE node SET last_batch = :batch, renewed_at_ms = {now}, draining = (:draining = 1), cells = :cells,
                suspects = :suspects, content_version = :content
            WHERE id = :node AND server = :server AND alive AND last_batch = :batch - 1
                AND NOT EXISTS (SELECT 1 FROM lost_commits WHERE number > :acceptedLoss)""");

    /** It writes, so that its commit waits until the earlier one is as durable as any, on a standby too. */
    public static final Sql<Once> ALREADY_IN = new Sql<>("""
            UPDATE node SET last_batch = last_batch
            WHERE id = :node AND server = :server AND alive AND last_batch >= :batch""");

    private static final String SILENT_VICTIM =
            "id = :victim AND alive AND (:silentMs <= 0 OR {now} - renewed_at_ms >= :silentMs)";

    private static final String LIVE_EVICTOR = "SELECT 1 FROM node WHERE id = :node AND alive";

    static final String EVICTABLE =
            "EXISTS (SELECT 1 FROM node WHERE " + SILENT_VICTIM + ") AND EXISTS (" + LIVE_EVICTOR + ")";

    /** In ID order, so that two nodes that evict each other cannot deadlock, and only one succeeds. */
    public static final Sql<Once> LOCK_BOTH =
            new Sql<>("SELECT id FROM node WHERE id IN (:node, :victim) AND " + EVICTABLE + " ORDER BY id {lock}");

    public static final Sql<Once> EVICT =
            new Sql<>("UPDATE node SET alive = FALSE, died_at_ms = {now}, crashed = (id <> :node) WHERE "
                    + SILENT_VICTIM + " AND EXISTS (" + LIVE_EVICTOR + " {lock})");

    /** A server that joins again was slow or cut off, but its process lives. */
    public static final Sql<Once> CLEAR_CRASH =
            new Sql<>("UPDATE node SET crashed = FALSE WHERE crashed AND server = :server");

    public static final Sql<Once> VICTIM_ALIVE = new Sql<>("SELECT 1 FROM node WHERE id = :victim AND alive");

    static final Sql<Once> EVICT_ALL =
            new Sql<>("UPDATE node SET alive = FALSE, died_at_ms = {now}, crashed = TRUE WHERE alive");

    private NodeSql() {}

    /** The condition that a column names a live node. */
    public static String isLive(String column) {
        return "coalesce((SELECT n.alive FROM node n WHERE n.id = " + column + "), FALSE)";
    }
}
