package dev.seamline.store.outbox;

import static dev.seamline.store.outbox.Deliveries.ROW;

import dev.seamline.core.store.OutboxEvent;
import dev.seamline.store.sql.Dialect;
import dev.seamline.store.sql.Script;
import dev.seamline.store.sql.Script.Once;
import dev.seamline.store.sql.Sql;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** What an operator sees of the outbox, and does with it. Changes go in small transactions, beside running servers. */
public record Undelivered(Dialect dialect) {
    /**
     * A target and its backlog.
     *
     * @param silentMs how long no server has had it in its settings
     * @param pausedMs what is left of a wait that it asked for
     * @param disabled whether it has asked for nothing more
     */
    public record Backlog(String target, long waiting, long dead, long silentMs, long pausedMs, boolean disabled) {
        private Backlog(String target, long waiting, long dead) {
            this(target, waiting, dead, 0, 0, false);
        }

        private Backlog with(Deliveries.Target known) {
            boolean off = known.pausedMs() > Deliveries.DISABLED_MS / 2;
            return new Backlog(target, waiting, dead, known.silentMs(), off ? 0 : known.pausedMs(), off);
        }
    }

    /** {@code dueInMs} is the time to the next try, and null for a dead letter. */
    public record Entry(
            String event,
            String target,
            long tries,
            @Nullable Long dueInMs,
            @Nullable String problem) {}

    /** Stands for every event, or every target. */
    public static final String ANY = "";

    private static final int CHUNK_ROWS = 1_000;

    private static final Sql<Once> UNROUTED = new Sql<>("SELECT count(*) FROM outbox WHERE routed_at_ms IS NULL");
    private static final Sql<Once> UNROUTED_AGE =
            new Sql<>("SELECT coalesce({now} - min(at_ms), 0) FROM outbox WHERE routed_at_ms IS NULL");

    private static final Sql<Once> COUNTS =
            new Sql<>("SELECT target, count(due_at_ms), count(*) FROM outbox_delivery GROUP BY target");

    private static final Sql<Once> PAGE = new Sql<>("""
            SELECT event, target, tries, due_at_ms - {now}, problem FROM outbox_delivery
            WHERE (event, target) > (:afterEvent, :afterTarget) AND (:target = '' OR target = :target)
                AND (:deadOnly = 0 OR due_at_ms IS NULL)
            ORDER BY event, target LIMIT :limit""");

    private static final Sql<Entry> REVIVE =
            keyed("UPDATE outbox_delivery SET tries = 0, due_at_ms = {now} {from}" + ROW);
    private static final Sql<Entry> DROP = keyed("DELETE FROM outbox_delivery {using}" + ROW);
    private static final Sql<Once> FORGET = new Sql<>("DELETE FROM outbox_target WHERE name = :target");

    private static final Sql<Once> RESUME =
            new Sql<>("DELETE FROM outbox_pause WHERE :target = '' OR target = :target");
    /** It locks the event against the clean-up, and starts its retention again. */
    private static final Sql<Once> KEEP =
            new Sql<>("UPDATE outbox SET routed_at_ms = {now} WHERE id = :event AND routed_at_ms + 0 IS NOT NULL");

    private static final Sql<Once> REPEAT = new Sql<>("""
            WITH wanted AS (
                SELECT o.id, t.name FROM outbox o, outbox_target t
                WHERE o.id = :event AND o.type <> :call AND t.name LIKE :sinks AND (:target = '' OR t.name = :target))
            INSERT INTO outbox_delivery (event, target, tries, due_at_ms) SELECT id, name, 0, {now} FROM wanted WHERE TRUE
            ON CONFLICT (event, target) DO UPDATE SET tries = 0, due_at_ms = excluded.due_at_ms RETURNING target""");

    /** The events that no server has looked at yet. */
    public long unrouted() {
        return dialect.list(new Script(), UNROUTED, row -> row.getLong(1)).get(0);
    }

    /** How long the oldest of those has waited, or 0. */
    public long unroutedAgeMs() {
        return Math.max(
                0,
                dialect.list(new Script(), UNROUTED_AGE, row -> row.getLong(1)).get(0));
    }

    /** Every target that is known or has deliveries, by name. */
    public List<Backlog> backlogs() {
        List<Deliveries.Target> targets = new ArrayList<>();
        Map<String, Backlog> byName = new TreeMap<>();
        dialect.call(Deliveries.readTargets(new Script(), targets)
                .read(
                        COUNTS,
                        row -> byName.put(
                                row.getString(1),
                                new Backlog(row.getString(1), row.getLong(2), row.getLong(3) - row.getLong(2)))));
        for (Deliveries.Target target : targets) {
            Backlog counts = byName.getOrDefault(target.name(), new Backlog(target.name(), 0, 0));
            byName.put(target.name(), counts.with(target));
        }
        return List.copyOf(byName.values());
    }

    /** The first deliveries, by event ID. */
    public List<Entry> list(String target, boolean deadOnly, int limit) {
        return page(null, target, deadOnly, limit);
    }

    /** Makes every undelivered event due now, with all its tries ahead of it. Returns how many deliveries that was. */
    public long redeliverAll(String target, boolean deadOnly) {
        long count = change(REVIVE, target, deadOnly);
        resume(target);
        return count;
    }

    /** Sends one event again, also if it was delivered. Returns to how many targets: none if it is not stored. */
    public long redeliver(String event, String target) {
        Script script = new Script()
                .set("event", event)
                .set("target", target)
                .set("call", OutboxEvent.SERVICE_CALL)
                .set("sinks", Deliveries.SINK + '%')
                .run(KEEP);
        List<String> targets = dialect.list(script, REPEAT, row -> row.getString(1));
        targets.forEach(this::resume);
        return targets.size();
    }

    /** Drops a webhook or broker with all that waits for it, and returns how many deliveries that was. */
    public long forget(String target) {
        if (!target.startsWith(Deliveries.SINK)) {
            throw new IllegalArgumentException("Only a webhook or a broker can be forgotten.");
        }
        dialect.call(new Script().set("target", target).run(FORGET).run(RESUME));
        return change(DROP, target, false);
    }

    /** An operator who sends again overrules a receiver that has asked for a pause, or for nothing more. */
    private void resume(String target) {
        dialect.call(new Script().set("target", target).run(RESUME));
    }

    /** Leaves calls alone, since each must end in its reply. */
    private long change(Sql<Entry> sql, String target, boolean deadOnly) {
        long count = 0;
        List<Entry> page = page(null, target, deadOnly, CHUNK_ROWS);
        while (!page.isEmpty()) {
            List<Entry> events = page.stream()
                    .filter(entry -> entry.target().startsWith(Deliveries.SINK))
                    .toList();
            dialect.call(new Script().run(sql, events));
            count += events.size();
            page = page(page.get(page.size() - 1), target, deadOnly, CHUNK_ROWS);
        }
        return count;
    }

    private List<Entry> page(@Nullable Entry after, String target, boolean deadOnly, int limit) {
        Script script = new Script()
                .set("afterEvent", after == null ? "" : after.event())
                .set("afterTarget", after == null ? "" : after.target())
                .set("target", target)
                .set("deadOnly", deadOnly ? 1 : 0)
                .set("limit", limit);
        return dialect.list(
                script,
                PAGE,
                row -> new Entry(
                        row.getString(1),
                        row.getString(2),
                        row.getLong(3),
                        row.getObject(4) == null ? null : Math.max(0, row.getLong(4)),
                        row.getString(5)));
    }

    private static Sql<Entry> keyed(String template) {
        return new Sql<Entry>(template).text("event", Entry::event).text("target", Entry::target);
    }
}
