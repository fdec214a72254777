package dev.seamline.store.privacy;

import dev.seamline.api.EntityId;
import dev.seamline.api.Goods;
import dev.seamline.api.MatchResult;
import dev.seamline.api.Position;
import dev.seamline.api.Standing;
import dev.seamline.core.engine.handler.Envelope;
import dev.seamline.core.model.HandlerId;
import dev.seamline.core.model.Stored;
import dev.seamline.core.state.RuntimeData;
import dev.seamline.core.state.WalletState;
import dev.seamline.core.store.EntityRow;
import dev.seamline.core.store.Message;
import dev.seamline.core.store.ResultRow;
import dev.seamline.protocol.Json;
import dev.seamline.store.commit.IncidentSql;
import dev.seamline.store.query.Holdings;
import dev.seamline.store.query.LedgerEntry;
import dev.seamline.store.query.Search;
import dev.seamline.store.query.SetAsideEntry;
import dev.seamline.store.query.SetAsideWork;
import dev.seamline.store.sql.RowReaders;
import java.sql.SQLException;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;

/**
 * All that the store holds for one player, from one snapshot. It leaves out sessions, and other players' standings.
 *
 * @param entities the player and what is attached to it
 * @param ledger oldest first
 * @param setAside the player's handlers that are set aside
 * @param suspects its handlers that nodes have named as possible causes of crashes
 */
public record PlayerExport(
        EntityId player,
        List<Row> entities,
        List<Mail> inbox,
        List<LedgerEntry> ledger,
        List<Played> matches,
        List<Key> keys,
        List<SetAsideEntry> setAside,
        List<HandlerId> suspects) {
    /** An entity's row. */
    public record Row(
            EntityId id,
            @Nullable JsonNode state,
            Map<String, JsonNode> components,
            @Nullable Position position,
            Holdings wallet) {}

    /** A message that waits for the player. */
    public record Mail(
            EntityId from, @Nullable String type, @Nullable JsonNode body, Goods goods) {}

    /** The player's part in a result. */
    public record Played(EntityId match, long atMs, Standing standing) {}

    /** A once-only key of the player, or of a command to what was attached to it. */
    public record Key(String key, String operation, String result) {}

    public static PlayerExport of(EntityId player, Search search) throws SQLException {
        String id = player.text();
        String ledger =
                "SELECT " + LedgerEntry.COLUMNS + " FROM ledger l WHERE ? IN (from_account, to_account) ORDER BY id";
        return new PlayerExport(
                player,
                search.list(
                        "SELECT * FROM entity WHERE id = ? OR leader = ? ORDER BY id",
                        row -> row(RowReaders.entity(row)),
                        id,
                        id),
                search.list("SELECT * FROM message WHERE receiver = ?", row -> mail(RowReaders.message(row)), id),
                search.list(ledger, LedgerEntry::read, id),
                search.naming(player, "match_result", "result", RowReaders::result).stream()
                        .sorted(Comparator.comparingLong(ResultRow::atMs))
                        .flatMap(row -> played(player, row))
                        .toList(),
                search.list(
                        "SELECT key, operation, result FROM used_key WHERE ? IN (entity, leader) ORDER BY key, entity",
                        row -> new Key(row.getString(1), row.getString(2), row.getString(3)),
                        id),
                SetAsideWork.naming(player, search),
                search
                        .naming(player, "node", "suspects", row -> IncidentSql.suspects(row.getString("suspects")))
                        .stream()
                        .flatMap(List::stream)
                        .filter(handler -> player.equals(handler.entity()))
                        .distinct()
                        .toList());
    }

    private static Row row(EntityRow row) {
        EntityRow.Content content = row.content();
        RuntimeData runtime = RuntimeData.read(content.runtime());
        Map<String, JsonNode> components = new TreeMap<>();
        runtime.components.forEach((name, stored) -> components.put(name, Json.LENIENT.readTree(stored.data())));
        return new Row(
                row.id(),
                content.state() == null ? null : Json.LENIENT.readTree(content.state()),
                components,
                runtime.position,
                Holdings.of(WalletState.read(content.wallet(), content.pending(), runtime.items)));
    }

    private static Mail mail(Message message) {
        Stored body;
        try {
            body = Envelope.recordIn(message);
        } catch (JacksonException e) {
            // A later release's message is shown in its envelope.
            body = message.body();
        }
        return body == null
                ? new Mail(message.from(), null, null, message.goods())
                : new Mail(message.from(), body.type(), Json.LENIENT.readTree(body.json()), message.goods());
    }

    private static Stream<Played> played(EntityId player, ResultRow row) {
        return Json.LENIENT.readValue(row.json(), MatchResult.class).players().stream()
                .filter(standing -> standing.player().equals(player))
                .map(standing -> new Played(row.match(), row.atMs(), standing));
    }
}
