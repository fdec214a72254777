package dev.seamline.store.sql;

import dev.seamline.api.EntityId;
import dev.seamline.api.Goods;
import dev.seamline.core.model.NodeId;
import dev.seamline.core.model.Stored;
import dev.seamline.core.store.Cause;
import dev.seamline.core.store.Chunk;
import dev.seamline.core.store.EntityRow;
import dev.seamline.core.store.Message;
import dev.seamline.core.store.OutboxEvent;
import dev.seamline.core.store.ResultRow;
import dev.seamline.core.store.Transfer;
import dev.seamline.core.store.UsedKey;
import dev.seamline.protocol.Json;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import tools.jackson.core.JacksonException;

/** Turns rows into the core's records. A row's first column names it. */
public final class RowReaders {
    /** Throws {@link IllegalArgumentException} for a row that breaks the rules of its record. */
    public interface Reader<T> {
        T read(ResultSet row) throws SQLException;
    }

    private static final Logger LOG = LoggerFactory.getLogger(RowReaders.class);

    private static final List<Chunk.Column> CHUNKED = List.of(Chunk.Column.values());

    private RowReaders() {}

    public static <T> Script.RowHandler into(
            Consumer<T> sink, Reader<T> reader, BiConsumer<String, String> unreadable) {
        return row -> {
            T value;
            try {
                value = reader.read(row);
            } catch (IllegalArgumentException e) {
                unreadable.accept(row.getString(1), String.valueOf(e.getMessage()));
                return;
            }
            sink.accept(value);
        };
    }

    /** Passes over a row that was damaged by hand, so that one bad row does not stop a whole node. */
    public static <T> Script.RowHandler into(Consumer<T> sink, Reader<T> reader) {
        return into(sink, reader, (name, why) -> LOG.warn("Skipped a damaged row of {}; run the audit. {}", name, why));
    }

    public static EntityRow entity(ResultSet row) throws SQLException {
        Long owner = numberOrNull(row, "owner");
        return new EntityRow(
                id(row, "id"),
                owner == null ? null : new NodeId(owner),
                number(row, "epoch"),
                idOrNull(row, "leader"),
                row.getString("handoff"),
                numberOrNull(row, "wake_at_ms"),
                row.getString("problem"),
                new EntityRow.Content(
                        number(row, "version"),
                        row.getString("state"),
                        (int) number(row, "state_version"),
                        row.getString("wallet"),
                        row.getString("pending"),
                        row.getString("runtime"),
                        numberOrNull(row, "timer_failed_on")));
    }

    public static Chunk chunk(ResultSet row) throws SQLException {
        long field = number(row, "field");
        if (field < 0 || field >= CHUNKED.size()) {
            throw new IllegalArgumentException("A chunk's field names no column.");
        }
        return new Chunk(CHUNKED.get((int) field), number(row, "place"), row.getString("text"));
    }

    public static Message message(ResultSet row) throws SQLException {
        String type = row.getString("body_type");
        String body = row.getString("body");
        if ((type == null) != (body == null)) {
            throw new IllegalArgumentException("It has only one of body and body_type.");
        }
        return new Message(
                new Message.Key(id(row, "receiver"), new NodeId(number(row, "origin")), number(row, "number")),
                id(row, "sender"),
                Message.Kind.valueOf(row.getString("kind")),
                type == null ? null : new Stored(type, (int) number(row, "body_version"), body),
                goods(row.getString("goods")),
                (int) number(row, "hops"),
                number(row, "wake_at_ms"));
    }

    public static UsedKey key(ResultSet row) throws SQLException {
        return new UsedKey(
                new UsedKey.Name(id(row, "entity"), row.getString("key")),
                number(row, "digest"),
                row.getString("operation"),
                row.getString("result"),
                row.getString("action_type"),
                (int) number(row, "action_version"),
                row.getString("result_type"),
                (int) number(row, "result_version"),
                idOrNull(row, "leader"));
    }

    public static ResultRow result(ResultSet row) throws SQLException {
        return new ResultRow(id(row, "match_id"), row.getString("result"), number(row, "digest"), number(row, "at_ms"));
    }

    public static OutboxEvent outbox(ResultSet row) throws SQLException {
        return new OutboxEvent(row.getString("id"), row.getString("type"), row.getString("body"), number(row, "at_ms"));
    }

    public static Transfer transfer(ResultSet row) throws SQLException {
        return new Transfer(
                idOrNull(row, "from_account"),
                idOrNull(row, "to_account"),
                row.getString("asset"),
                number(row, "amount"),
                new Cause(
                        row.getString("operation"),
                        row.getString("rule"),
                        row.getString("key"),
                        row.getLong("content_version")),
                number(row, "at_ms"));
    }

    public static EntityId id(ResultSet row) throws SQLException {
        return new EntityId(row.getString(1));
    }

    private static EntityId id(ResultSet row, String column) throws SQLException {
        return new EntityId(row.getString(column));
    }

    private static @Nullable EntityId idOrNull(ResultSet row, String column) throws SQLException {
        String text = row.getString(column);
        return text == null ? null : new EntityId(text);
    }

    /** SQLite keeps whatever it is given in any column, and getLong would quietly round it. */
    private static long number(ResultSet row, String column) throws SQLException {
        Object value = row.getObject(column);
        if (value instanceof Long || value instanceof Integer) {
            return ((Number) value).longValue();
        }
        throw new IllegalArgumentException("Its " + column + " is not a whole number.");
    }

    private static @Nullable Long numberOrNull(ResultSet row, String column) throws SQLException {
        return row.getObject(column) == null ? null : number(row, column);
    }

    private static Goods goods(String json) {
        try {
            Goods goods = Json.STRICT.readValue(json, Goods.class);
            if (goods == null) {
                throw new IllegalArgumentException("Its goods are null.");
            }
            return goods;
        } catch (JacksonException e) {
            throw new IllegalArgumentException("Its goods are not whole, positive amounts by asset.", e);
        }
    }
}
