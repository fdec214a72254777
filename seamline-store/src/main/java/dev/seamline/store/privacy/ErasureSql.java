package dev.seamline.store.privacy;

import static java.util.Objects.requireNonNull;

import dev.seamline.api.EntityId;
import dev.seamline.api.Goods;
import dev.seamline.core.backend.OperationResult;
import dev.seamline.core.backend.Renaming;
import dev.seamline.core.model.OperationId;
import dev.seamline.core.store.OutboxEvent;
import dev.seamline.core.store.ServiceCall;
import dev.seamline.core.store.UsedKey;
import dev.seamline.protocol.Json;
import dev.seamline.store.commit.ErasedKeys;
import dev.seamline.store.query.Search;
import dev.seamline.store.sql.RowReaders;
import dev.seamline.store.sql.Script;
import dev.seamline.store.sql.Script.Once;
import dev.seamline.store.sql.Sql;
import java.sql.SQLException;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.UnaryOperator;

/**
 * The transaction that puts a pseudonym in a player's place. The slow search takes no lock. Each write is fenced on
 * what the search saw, so the transaction is short, and it is whole or misses a fence.
 */
final class ErasureSql {
    /** Fails if the player has come back, and keeps it from coming back while its messages and keys move. */
    private static final Sql<Once> HOLD = new Sql<>("""
            INSERT INTO entity_row (id, epoch, version, state_version, wallet, pending, runtime)
            VALUES (:player, 0, 0, 0, '{}', '{}', '{}') ON CONFLICT DO NOTHING""");

    private static final Sql<Once> RELEASE = new Sql<>("DELETE FROM entity_row WHERE id = :player");

    private static final Table LEDGER =
            new Table("ledger", List.of("#id"), List.of("from_account", "to_account", "operation", "key"));
    private static final Table KEYS = new Table(
            "used_key",
            List.of("entity", "key"),
            List.of("entity", "key", "operation", "result", "result_type", "leader"));
    private static final Table MESSAGES = new Table(
            "message", List.of("#wake_at_ms", "#origin", "#number"), List.of("receiver", "sender", "body", "goods"));

    /** A row is renamed, not deleted, since it may be one of those that keep a handler from its whole kind. */
    private static final Table SET_ASIDE = new Table(
            "set_aside", List.of("code", "kind", "entity", "handler_trigger", "handler_rule"), List.of("entity"));

    /** The tables that name a player only inside one column of JSON. */
    private static final List<Table> DOCUMENTS = List.of(
            new Table("node", List.of("#id"), List.of("suspects")),
            new Table("match_result", List.of("match_id"), List.of("result")),
            new Table("outbox", List.of("id"), List.of("body")),
            new Table("outbox_delivery", List.of("event", "target"), List.of("answer")));

    private static final Sql<String> DROP_DELIVERIES = delete("outbox_delivery", "event");
    private static final Sql<String> DROP_EVENT = delete("outbox", "id");
    private static final Sql<String> DROP_LOG = delete("replay_page", "match_id");

    /** A backend that repeats a refused operation must not be told that it was paid. */
    private static final String REFUSED =
            Json.write(new OperationResult(Goods.NONE, Goods.NONE, null, "The operation was refused."));

    private final EntityId player;
    private final EntityId pseudonym;
    private final Script script = new Script();

    /** By operation and key, what each becomes. */
    private final Map<List<String>, List<String>> keyed = new HashMap<>();

    private long rows;

    ErasureSql(EntityId player, EntityId pseudonym) {
        this.player = player;
        this.pseudonym = pseudonym;
    }

    /** Lays the transaction out, and returns how many rows it changes. */
    long prepare(Search search) throws SQLException {
        String id = player.text();
        script.set("player", id).fence(HOLD);
        edit(KEYS, search.list("SELECT * FROM used_key WHERE ? IN (entity, leader)", KEYS::read, id), this::ownKey);
        edit(
                KEYS,
                search.naming(player, "used_key", "result", KEYS::read).stream()
                        .filter(row -> !id.equals(row.get("entity")) && !id.equals(row.get("leader")))
                        .toList(),
                row -> renameIn(row, "result"));
        String ledger =
                "SELECT * FROM ledger WHERE ? IN (from_account, to_account) OR " + Search.holds("(operation || ':')")
                        + " OR operation IN (SELECT operation FROM used_key WHERE leader = ?)";
        edit(LEDGER, search.list(ledger, LEDGER::read, id, ':' + id + ':', id), this::transfer);
        Set<Table.Row> messages = new LinkedHashSet<>(
                search.list("SELECT * FROM message WHERE ? IN (receiver, sender)", MESSAGES::read, id));
        messages.addAll(search.naming(player, "message", "(coalesce(body, '') || goods)", MESSAGES::read));
        edit(MESSAGES, messages, row -> renameIn(renameIn(swap(swap(row, "receiver"), "sender"), "body"), "goods"));
        edit(
                SET_ASIDE,
                search.list("SELECT * FROM set_aside WHERE entity = ?", SET_ASIDE::read, id),
                row -> swap(row, "entity"));

        for (Table table : DOCUMENTS) {
            String column = table.columns().get(0);
            edit(table, search.naming(player, table.name(), column, table::read), row -> renameIn(row, column));
        }
        // The reply to a call would wake its caller.
        List<String> calls = search.naming(player, "outbox", "body", RowReaders::outbox).stream()
                .filter(event -> event.type().equals(OutboxEvent.SERVICE_CALL)
                        && Json.LENIENT
                                .readValue(event.json(), ServiceCall.class)
                                .caller()
                                .equals(player))
                .map(OutboxEvent::id)
                .toList();
        // A log with another name in it would no longer add up to its digest.
        Set<String> logs =
                new TreeSet<>(search.naming(player, "replay_page", "page", row -> row.getString("match_id")));
        script.run(DROP_DELIVERIES, calls)
                .run(DROP_EVENT, calls)
                .run(DROP_LOG, logs)
                .run(RELEASE);
        return rows + logs.size();
    }

    private static Sql<String> delete(String table, String column) {
        return new Sql<String>("DELETE FROM " + table + " {using} WHERE " + column + " {eq} :doomed {/eq}")
                .text("doomed", id -> id);
    }

    Script script() {
        return script;
    }

    private void edit(Table table, Collection<Table.Row> found, UnaryOperator<Table.Row> change) {
        List<Table.Edit> edits = found.stream()
                .map(row -> new Table.Edit(row, change.apply(row)))
                .filter(edit -> !edit.after().equals(edit.before()))
                .toList();
        script.fence(table.update(), edits);
        rows += edits.size();
    }

    /** A key of the player, or of what was attached to it. */
    private Table.Row ownKey(Table.Row row) {
        EntityId entity = new EntityId(requireNonNull(row.get("entity")));
        String key = requireNonNull(row.get("key"));
        String was = requireNonNull(row.get("operation"));
        UsedKey.Name hashed = ErasedKeys.hashed(new UsedKey.Name(entity, key));
        // A backend's operation spells its key out.
        boolean backend = OperationId.API.matches(was);
        String operation = backend ? OperationId.ofOrder(pseudonym, hashed.key()) : operation(was);
        keyed.put(List.of(was, key), List.of(operation, hashed.key()));
        // A command's reply is the game's own record, which may have any field.
        boolean refused = backend
                && "".equals(row.get("result_type"))
                && Json.LENIENT.readTree(requireNonNull(row.get("result"))).has("refusal");
        return swap(row, "leader")
                .with("entity", hashed.entity().text())
                .with("key", hashed.key())
                .with("operation", operation)
                .with("result", refused ? REFUSED : "");
    }

    private Table.Row transfer(Table.Row row) {
        String operation = requireNonNull(row.get("operation"));
        String key = row.get("key");
        Table.Row moved = swap(swap(row, "from_account"), "to_account");
        if (key == null) {
            return moved.with("operation", operation(operation));
        }
        List<String> use = keyed.getOrDefault(List.of(operation, key), List.of(operation, key));
        return moved.with("operation", use.get(0)).with("key", use.get(1));
    }

    private String operation(String was) {
        return OperationId.renamed(was, player, pseudonym);
    }

    private Table.Row swap(Table.Row row, String column) {
        return player.text().equals(row.get(column)) ? row.with(column, pseudonym.text()) : row;
    }

    private Table.Row renameIn(Table.Row row, String column) {
        String json = row.get(column);
        return json == null ? row : row.with(column, Renaming.in(json, player, pseudonym));
    }
}
