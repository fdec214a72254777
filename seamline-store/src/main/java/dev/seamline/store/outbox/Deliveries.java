package dev.seamline.store.outbox;

import dev.seamline.core.store.OutboxEvent;
import dev.seamline.store.sql.Dialect;
import dev.seamline.store.sql.Script;
import dev.seamline.store.sql.Script.Once;
import dev.seamline.store.sql.Sql;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The store's side of delivering the outbox, which any number of servers may do at once. Work is found by the state of
 * its row, never by a position, because rows commit out of order.
 */
public record Deliveries(Dialect dialect) {
    /** The start of the name of a target that gets every event: a webhook or a broker. */
    public static final String SINK = "sink:";

    /** The start of the name of a target that gets the calls of one service. */
    public static final String SERVICE = "service:";

    /** The target of calls whose reply is due to the caller. One without an answer named no known service. */
    public static final String REPLIES = "replies";

    /** The pause of a target that wants nothing more, which only an operator ends. */
    public static final long DISABLED_MS = 1L << 52;

    /** An event that has no deliveries yet. {@code call} is its JSON, if it is a call. */
    public record Unrouted(String id, @Nullable String call) {}

    /** A target that a server has named, and for how long none has. It is sent nothing for {@code pausedMs}. */
    public record Target(String name, long silentMs, long pausedMs) {}

    /** What routing starts from. */
    public record News(long nowMs, List<Unrouted> events, List<Target> targets) {}

    public record Route(String event, String target) {}

    private static final Sql<String> ANNOUNCE = new Sql<String>("""
            INSERT INTO outbox_target (name, seen_at_ms) SELECT :name, {now} {from} WHERE TRUE
            ON CONFLICT (name) DO UPDATE SET seen_at_ms = excluded.seen_at_ms""").text("name", name -> name);

    private static final Sql<Once> NOW = new Sql<>("SELECT {now}");
    private static final Sql<Once> TARGETS = new Sql<>("""
            SELECT name, {now} - seen_at_ms, coalesce((SELECT until_ms FROM outbox_pause WHERE target = name), 0) - {now}
            FROM outbox_target ORDER BY name""");
    private static final Sql<Once> PAUSE = new Sql<>("""
            INSERT INTO outbox_pause (target, until_ms) VALUES (:target, {now} + :pauseMs)
            ON CONFLICT (target) DO UPDATE SET until_ms = excluded.until_ms WHERE outbox_pause.until_ms < excluded.until_ms""");

    private static final Sql<Once> UNROUTED = new Sql<>("""
            SELECT id, CASE WHEN type = :call THEN body END FROM outbox
            WHERE routed_at_ms IS NULL ORDER BY at_ms LIMIT :limit""");

    /** Skips what another server is routing. The coalesce keeps the planner on the primary key. */
    private static final Sql<Unrouted> STAMP = new Sql<Unrouted>("""
            UPDATE outbox SET routed_at_ms = :stamp {from} WHERE id {in}
                SELECT o.id FROM outbox o WHERE o.id = :id AND coalesce(o.routed_at_ms, -1) = -1 {trylock} {/in}""").text("id", Unrouted::id);

    private static final Sql<Route> ROUTE =
            new Sql<Route>("""
            INSERT INTO outbox_delivery (event, target, tries, due_at_ms) SELECT :event, :target, 0, :stamp {from}
            WHERE (SELECT routed_at_ms FROM outbox WHERE id = :event) = :stamp ON CONFLICT DO NOTHING""").text("event", Route::event).text("target", Route::target);

    private static final Sql<Once> CLAIM = new Sql<>("""
            WITH due AS (
                SELECT {rowid} AS place FROM outbox_delivery WHERE target = :target AND due_at_ms <= {now}
                ORDER BY due_at_ms LIMIT :limit {trylock})
            UPDATE outbox_delivery SET tries = tries + 1, due_at_ms = {now} + :leaseMs
            WHERE {rowid} {in} SELECT place FROM due {/in}
            RETURNING event, tries, answer, (SELECT type FROM outbox WHERE id = event),
                (SELECT body FROM outbox WHERE id = event), (SELECT at_ms FROM outbox WHERE id = event)""");

    static final String ROW = " WHERE event {eq} :event {/eq} AND target || '' = :target";

    private static final Sql<Claim.Done> FINISH = keyed("DELETE FROM outbox_delivery {using}" + ROW);

    private static final Sql<Claim.Failed> FAIL = Deliveries.<Claim.Failed>keyed(
                    "UPDATE outbox_delivery SET due_at_ms = {now} + :waitMs, problem = :problem {from}" + ROW
                            + " AND tries = :tries")
            .number("tries", failed -> failed.claim().tries())
            .number("waitMs", Claim.Failed::waitMs)
            .text("problem", Claim.Failed::problem);

    private static final String TO_REPLIES =
            "UPDATE outbox_delivery SET target = '" + REPLIES + "', tries = 0, due_at_ms = {now}, problem = NULL";

    /** The first answer moves the row, so a second finds none. */
    private static final Sql<Claim.Answered> ANSWER = Deliveries.<Claim.Answered>keyed(
                    TO_REPLIES + ", answer = :answer {from}" + ROW)
            .text("answer", Claim.Answered::answer);

    private static final Sql<Once> ABANDON = new Sql<>(
            TO_REPLIES + " WHERE {rowid} {in}"
                    + " SELECT {rowid} FROM outbox_delivery WHERE target = :target AND due_at_ms <= {now} LIMIT :limit {trylock} {/in}");

    /** Tells all servers that this one serves these targets, and returns all that are known. */
    public List<Target> announce(Collection<String> served) {
        List<Target> targets = new ArrayList<>();
        // Sorted, so that two servers lock the rows in one order.
        dialect.call(readTargets(new Script().run(ANNOUNCE, new TreeSet<>(served)), targets));
        return targets;
    }

    /** Reads the oldest events that have no deliveries yet. */
    public News news(int limit) {
        long[] nowMs = new long[1];
        List<Unrouted> events = new ArrayList<>();
        List<Target> targets = new ArrayList<>();
        Script script = new Script()
                .set("call", OutboxEvent.SERVICE_CALL)
                .set("limit", limit)
                .read(NOW, row -> nowMs[0] = row.getLong(1))
                .read(UNROUTED, row -> events.add(new Unrouted(row.getString(1), row.getString(2))));
        dialect.call(readTargets(script, targets));
        return new News(nowMs[0], events, targets);
    }

    static Script readTargets(Script script, List<Target> into) {
        return script.read(
                TARGETS, row -> into.add(new Target(row.getString(1), row.getLong(2), Math.max(0, row.getLong(3)))));
    }

    /** Gives the events their deliveries, unless another server has done so since they were read. */
    public void route(News news, List<Route> routes) {
        dialect.call(new Script()
                .set("stamp", news.nowMs())
                .run(STAMP, news.events())
                .run(ROUTE, routes));
    }

    /** Takes deliveries that are due. They are due again, for any server, when the lease ends. */
    public List<Claim> claim(String target, int limit, long leaseMs) {
        Script script = new Script().set("target", target).set("limit", limit).set("leaseMs", leaseMs);
        return dialect.list(script, CLAIM, row -> {
            String id = row.getString(1);
            String type = row.getString(4);
            OutboxEvent event = type == null ? null : new OutboxEvent(id, type, row.getString(5), row.getLong(6));
            return new Claim(id, target, row.getLong(2), event, row.getString(3));
        });
    }

    /** Stores how tries ended. It is safe to repeat. */
    public void record(List<Claim.Outcome> outcomes) {
        only(Claim.Failed.class, outcomes).stream()
                .filter(failed -> failed.pauseMs() > 0)
                .collect(Collectors.toMap(failed -> failed.claim().target(), Claim.Failed::pauseMs, Math::max))
                .forEach((target, pauseMs) -> dialect.call(new Script()
                        .set("target", target)
                        .set("pauseMs", pauseMs)
                        .run(PAUSE)));
        dialect.call(new Script()
                .run(FINISH, only(Claim.Done.class, outcomes))
                .run(FAIL, only(Claim.Failed.class, outcomes))
                .run(ANSWER, only(Claim.Answered.class, outcomes)));
    }

    /** Moves calls of a service that no server has any more to {@link #REPLIES}, without an answer. */
    public void abandon(String target, int limit) {
        dialect.call(new Script().set("target", target).set("limit", limit).run(ABANDON));
    }

    private static <T> List<T> only(Class<T> type, List<Claim.Outcome> outcomes) {
        return outcomes.stream().filter(type::isInstance).map(type::cast).toList();
    }

    private static <T extends Claim.Outcome> Sql<T> keyed(String template) {
        return new Sql<T>(template)
                .text("event", outcome -> outcome.claim().eventId())
                .text("target", outcome -> outcome.claim().target());
    }
}
