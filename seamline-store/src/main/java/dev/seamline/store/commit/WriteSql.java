package dev.seamline.store.commit;

import dev.seamline.api.EntityId;
import dev.seamline.core.store.EntityRow;
import dev.seamline.core.store.Message;
import dev.seamline.core.store.OutboxEvent;
import dev.seamline.core.store.PageRow;
import dev.seamline.core.store.ResultRow;
import dev.seamline.core.store.Transfer;
import dev.seamline.core.store.UsedKey;
import dev.seamline.core.store.Writes;
import dev.seamline.protocol.Json;
import dev.seamline.store.outbox.Deliveries;
import dev.seamline.store.sql.Script;
import dev.seamline.store.sql.Sql;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The writes of a batch. */
public final class WriteSql {
    /** The coalesce keeps the planner off the owner index, where it would pass over all of a node's entities. */
    private static final String OWNED =
            " WHERE id {eq} :id {/eq} AND coalesce(owner, 0) = :node AND epoch = :heldEpoch";

    private static final Sql<EntityRow> CREATE = entityFields(Function.identity(), """
            INSERT INTO entity_row (id, owner, epoch, leader, handoff, wake_at_ms, problem,
                version, state, state_version, wallet, pending, runtime, timer_failed_on)
            SELECT :id, :owner, :epoch, :leader, :handoff, :wakeAtMs, :problem,
                :version, :state, :stateVersion, :wallet, :pending, :runtime, :timerFailedOn {from}""");

    private static final Sql<Writes.Update> UPDATE =
            entityFields(Writes.Update::row, """
                    UPDATE entity_row SET owner = :owner, epoch = :epoch, leader = :leader, handoff = :handoff,
                        wake_at_ms = :wakeAtMs, problem = :problem, version = :version, state = :state,
                        state_version = :stateVersion, wallet = :wallet, pending = :pending, runtime = :runtime,
                        timer_failed_on = :timerFailedOn {from}""" + OWNED).number("heldEpoch", Writes.Update::epoch);

    private static final Sql<Writes.Fence> DELETE = new Sql<Writes.Fence>("DELETE FROM entity_row {using}" + OWNED)
            .text("id", fence -> fence.entity().text())
            .number("heldEpoch", Writes.Fence::epoch);

    private static final Sql<Transfer> TRANSFER = transferFields("""
            INSERT INTO ledger (from_account, to_account, asset, amount, node, operation, rule, key, at_ms)
            SELECT :from, :to, :asset, :amount, :node, :operation, :rule, :key, :atMs {from}""");

    /** Apart, so that a batch that read no content sends no column for it. */
    private static final Sql<Transfer> TRANSFER_WITH_CONTENT = transferFields("""
            INSERT INTO ledger (from_account, to_account, asset, amount, node, operation, rule, key, at_ms, content_version)
            SELECT :from, :to, :asset, :amount, :node, :operation, :rule, :key, :atMs, nullif(:contentVersion, 0) {from}""")
            .number("contentVersion", transfer -> transfer.cause().contentVersion());

    private static final Sql<Message> SEND = keyFields("""
                    INSERT INTO message (receiver, origin, number, sender, kind,
                        body_type, body_version, body, goods, hops, wake_at_ms)
                    SELECT :receiver, :origin, :number, :sender, :kind,
                        :bodyType, :bodyVersion, :body, :goods, :hops, :wakeAtMs {from}""")
            .text("sender", message -> message.from().text())
            .text("kind", message -> message.kind().name())
            .text(
                    "bodyType",
                    message -> message.body() == null ? null : message.body().type())
            .number(
                    "bodyVersion",
                    message -> message.body() == null
                            ? null
                            : (long) message.body().version())
            .text(
                    "body",
                    message -> message.body() == null ? null : message.body().json())
            .text("goods", message -> Json.LENIENT.writeValueAsString(message.goods()))
            .number("hops", message -> (long) message.hops());

    /** The "|| ''" keeps the planner off the inbox index, where it would pass over the whole inbox. */
    public static final Sql<Message> CONSUME = keyFields("""
        DELETE FROM message {using}
        WHERE wake_at_ms {eq} :wakeAtMs {/eq} AND origin = :origin AND number = :number
            AND receiver || '' = :receiver""");

    private static final Sql<UsedKey> USE_KEY = new Sql<UsedKey>("""
                    INSERT INTO used_key (entity, key, digest, operation, result,
                action_type, action_version, result_type, result_version, leader)
                    SELECT :entity, :key, :digest, :operation, :result,
                :action, :actionVersion, :resultType, :resultVersion, :leader {from}""")
            .text("entity", key -> key.name().entity().text())
            .text("key", key -> key.name().key())
            .number("digest", UsedKey::digest)
            .text("operation", UsedKey::operation)
            .text("result", UsedKey::result)
            .text("action", UsedKey::action)
            .number("actionVersion", key -> (long) key.actionVersion())
            .text("resultType", UsedKey::resultType)
            .number("resultVersion", key -> (long) key.resultVersion())
            .text("leader", key -> key.leader() == null ? null : key.leader().text());

    private static final Sql<ResultRow> SETTLE = new Sql<ResultRow>(
                    "INSERT INTO match_result (match_id, result, digest, at_ms) SELECT :match, :result, :digest, :atMs {from}")
            .text("match", result -> result.match().text())
            .text("result", ResultRow::json)
            .number("digest", ResultRow::digest)
            .number("atMs", ResultRow::atMs);

    /** An event that has nowhere to go is routed as it is written, which saves writing its row again. */
    private static final Sql<OutboxEvent> ANNOUNCE = new Sql<OutboxEvent>(
                    """
            INSERT INTO outbox (id, type, body, at_ms, routed_at_ms)
            SELECT :id, :type, :body, :atMs, CASE WHEN :type <> '$call'
                AND (SELECT 1 FROM outbox_target WHERE name LIKE '$sink%' LIMIT 1) IS NULL THEN {now} END
            {from}""".replace("$call", OutboxEvent.SERVICE_CALL).replace("$sink", Deliveries.SINK))
            .text("id", OutboxEvent::id)
            .text("type", OutboxEvent::type)
            .text("body", OutboxEvent::json)
            .number("atMs", OutboxEvent::atMs);

    private static final Sql<PageRow> LOG = new Sql<PageRow>("""
            INSERT INTO replay_page (match_id, epoch, steps_before, page, at_ms)
            SELECT :match, :epoch, :stepsBefore, :page, {now} {from} WHERE TRUE ON CONFLICT DO NOTHING""")
            .text("match", row -> row.match().text())
            .number("epoch", PageRow::epoch)
            .number("stepsBefore", PageRow::stepsBefore)
            .text("page", PageRow::json);

    private WriteSql() {}

    public static void addTo(Script script, Writes writes) {
        script.run(CREATE, writes.created()).fence(UPDATE, writes.updated()).fence(DELETE, writes.deleted());
        // After the fences, which lock the rows. A deleted row's chunks go by a trigger.
        ChunkSql.addTo(script, writes);
        boolean readContent = writes.transfers().stream()
                .anyMatch(transfer -> transfer.cause().contentVersion() > 0);
        script.run(readContent ? TRANSFER_WITH_CONTENT : TRANSFER, writes.transfers())
                .run(SEND, writes.sent())
                .fence(CONSUME, writes.consumed())
                .run(USE_KEY, writes.keys())
                .run(SETTLE, writes.results())
                .run(ANNOUNCE, writes.outbox())
                .run(LOG, writes.pages());
    }

    private static <T> Sql<T> entityFields(Function<T, EntityRow> row, String template) {
        return new Sql<T>(template)
                .text("id", item -> row.apply(item).id().text())
                .number("owner", item -> owner(row.apply(item)))
                .number("epoch", item -> row.apply(item).epoch())
                .text("leader", item -> text(row.apply(item).leader()))
                .text("handoff", item -> row.apply(item).handoff())
                .number("wakeAtMs", item -> row.apply(item).wakeAtMs())
                .text("problem", item -> row.apply(item).problem())
                .number("version", item -> row.apply(item).content().version())
                .text("state", item -> row.apply(item).content().state())
                .number("stateVersion", item -> (long) row.apply(item).content().stateVersion())
                .text("wallet", item -> row.apply(item).content().wallet())
                .text("pending", item -> row.apply(item).content().pending())
                .text("runtime", item -> row.apply(item).content().runtime())
                .number("timerFailedOn", item -> row.apply(item).content().timerFailedOn());
    }

    private static Sql<Transfer> transferFields(String template) {
        return new Sql<Transfer>(template)
                .text("from", transfer -> text(transfer.from()))
                .text("to", transfer -> text(transfer.to()))
                .text("asset", Transfer::asset)
                .number("amount", Transfer::amount)
                .text("operation", transfer -> transfer.cause().operation())
                .text("rule", transfer -> transfer.cause().rule())
                .text("key", transfer -> transfer.cause().key())
                .number("atMs", Transfer::atMs);
    }

    private static Sql<Message> keyFields(String template) {
        return new Sql<Message>(template)
                .text("receiver", message -> message.to().text())
                .number("wakeAtMs", Message::wakeAtMs)
                .number("origin", message -> message.key().origin().value())
                .number("number", message -> message.key().number());
    }

    private static @Nullable Long owner(EntityRow row) {
        return row.owner() == null ? null : row.owner().value();
    }

    private static @Nullable String text(@Nullable EntityId id) {
        return id == null ? null : id.text();
    }
}
