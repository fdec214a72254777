package dev.seamline.store.query;

import dev.seamline.core.store.Fenced;
import dev.seamline.store.sql.Dialect;
import dev.seamline.store.sql.Script;
import dev.seamline.store.sql.Script.Once;
import dev.seamline.store.sql.Sql;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The record of each time that the database lost commits. */
public record Losses(Dialect dialect) {
    /**
     * One such time.
     *
     * @param number counts them, from 1
     * @param acceptedAtMs null until an operator has accepted it
     * @param nodes those whose servers noticed
     */
    public record Loss(
            long number, long foundAtMs, @Nullable Long acceptedAtMs, List<Gap> nodes) {
        /** Why a server stops, or does not start. */
        public String refusal() {
            return Fenced.STORE_WENT_BACK + ": it has lost commits, which is on record as loss " + number + ". "
                    + (acceptedAtMs == null
                            ? "Check the database's restore or failover. To go on without those commits, run the command"
                                    + " 'loss accept " + number + "'. No server starts until then."
                            : "That has been accepted since, so start this server again.");
        }
    }

    /**
     * What the store lacks of one node's work.
     *
     * @param acknowledgedBatch the last that the store had said was in, or 0 if that was the node's join
     * @param storedBatch the last that it still had, or null if it had lost the join too
     * @param storedAtMs when that one was committed
     */
    public record Gap(
            long node,
            long acknowledgedBatch,
            @Nullable Long storedBatch,
            @Nullable Long storedAtMs) {}

    private static final Sql<Once> ALL = new Sql<>("SELECT * FROM lost_commits ORDER BY number, node, server");

    private static final Sql<Once> ACCEPT = new Sql<>(
            "UPDATE lost_commits SET accepted_at_ms = {now} WHERE number <= :number AND accepted_at_ms IS NULL");

    /** The loss has fenced them for good. Left alive, they would hold their entities for a lease, and count as crashes. */
    private static final Sql<Once> EVICT_ALL = new Sql<>("""
            UPDATE node SET alive = FALSE, died_at_ms = {now} WHERE id {in} SELECT id FROM node WHERE alive
                AND (SELECT count(*) > 0 AND count(accepted_at_ms) = 0 FROM lost_commits WHERE number = :number)
                {trylock} {/in}""");

    /** Oldest first. */
    public List<Loss> all() {
        return after(new Script());
    }

    /** Runs a script, and returns the losses as it leaves them. */
    public List<Loss> after(Script script) {
        Map<Long, Loss> losses = new TreeMap<>();
        dialect.call(script.read(ALL, row -> {
            Loss loss = read(row);
            losses.merge(loss.number(), loss, Losses::together);
        }));
        return List.copyOf(losses.values());
    }

    /** Lets servers start again in spite of a loss and those before it, and returns all losses. */
    public List<Loss> accept(long number) {
        return after(new Script().set("number", number).run(EVICT_ALL).run(ACCEPT));
    }

    private static Loss read(ResultSet row) throws SQLException {
        Gap gap = new Gap(
                row.getLong("node"),
                row.getLong("acknowledged_batch"),
                orNull(row, "stored_batch"),
                orNull(row, "stored_at_ms"));
        return new Loss(row.getLong("number"), row.getLong("found_at_ms"), orNull(row, "accepted_at_ms"), List.of(gap));
    }

    private static @Nullable Long orNull(ResultSet row, String column) throws SQLException {
        return row.getObject(column) == null ? null : row.getLong(column);
    }

    /** A server that was frozen may add its rows after the loss was accepted, which it then stays. */
    private static Loss together(Loss one, Loss other) {
        List<Gap> nodes = new ArrayList<>(one.nodes());
        nodes.addAll(other.nodes());
        return new Loss(
                one.number(),
                Math.min(one.foundAtMs(), other.foundAtMs()),
                one.acceptedAtMs() == null ? other.acceptedAtMs() : one.acceptedAtMs(),
                nodes);
    }
}
