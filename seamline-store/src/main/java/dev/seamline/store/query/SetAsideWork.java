package dev.seamline.store.query;

import dev.seamline.api.EntityId;
import dev.seamline.api.spec.Trigger;
import dev.seamline.core.model.Digest;
import dev.seamline.core.model.HandlerId;
import dev.seamline.core.store.SetAside;
import dev.seamline.core.store.Store;
import dev.seamline.protocol.Json;
import dev.seamline.store.sql.Dialect;
import dev.seamline.store.sql.RowReaders;
import dev.seamline.store.sql.Script;
import dev.seamline.store.sql.Script.Once;
import dev.seamline.store.sql.Sql;
import java.nio.charset.StandardCharsets;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;

/**
 * Lists and releases the handlers that are set aside. Each call blocks, and reads all of them. They are few, since a
 * handler that is {@linkplain SetAside#inForce set aside for its whole kind} gains no more rows.
 */
public record SetAsideWork(Dialect dialect) {
    /** The condition that a row's code is that of a live node, or of the last one to die while none lives. */
    public static final String IN_FORCE = """
            (code IN (SELECT n.code FROM node n WHERE n.alive) OR (NOT EXISTS (SELECT 1 FROM node n WHERE n.alive)
                AND code IN (SELECT n.code FROM node n ORDER BY n.died_at_ms DESC, n.id DESC LIMIT 1)))""";

    /** How long a row waits for a rollback to its build. */
    public static final long KEEP_MS = 30 * 24 * 60 * 60 * 1000L;

    private static final int ID_BYTES = 6;

    private static final String ROWS = "SELECT s.*, " + IN_FORCE + " AS in_force,"
            + " coalesce((SELECT rule_version FROM node_build b WHERE b.node = s.node), '') AS rule_version,"
            + " coalesce((SELECT build FROM node_build b WHERE b.node = s.node), '') AS build FROM set_aside s";

    private static final Sql<Once> ALL = new Sql<>(ROWS);

    /** The time is compared, so that what has been set aside anew since the look stays. */
    private static final Sql<Row> RELEASE = new Sql<Row>("""
                    DELETE FROM set_aside {using} WHERE code = :ofCode AND kind = :ofKind AND entity = :ofEntity
                    AND handler_trigger = :ofTrigger AND handler_rule = :ofRule AND at_ms = :ofTime""")
            .text("ofCode", Row::code)
            .text("ofKind", row -> row.entry().kind())
            .text("ofEntity", row -> entityColumn(row.entry().handler()))
            .text("ofTrigger", row -> row.entry().trigger().name())
            .text("ofRule", row -> row.entry().rule())
            .number("ofTime", row -> row.entry().atMs());

    private static final Sql<Once> CLEAN = new Sql<>("DELETE FROM set_aside WHERE at_ms <= {now} - " + KEEP_MS
            + " AND NOT " + IN_FORCE + " AND code NOT IN (SELECT n.code FROM node n WHERE n.died_at_ms > {now} - "
            + Store.FORGET_DEAD_AFTER_MS + ")");

    private record Row(String code, SetAsideEntry entry) {}

    /**
     * What a release did.
     *
     * @param stillSetAside the other entries that keep a released handler set aside for its whole kind
     */
    public record Release(List<SetAsideEntry> released, List<SetAsideEntry> stillSetAside) {}

    /** First those in force, and then the latest first. */
    public List<SetAsideEntry> list() {
        return entries(rows());
    }

    /** Those that are about one entity, by name or as one of its kind. */
    public List<SetAsideEntry> list(EntityId entity) {
        return list().stream().filter(entry -> entry.covers(entity)).toList();
    }

    /** Those that name an entity, in a snapshot. */
    public static List<SetAsideEntry> naming(EntityId entity, Search search) throws SQLException {
        return entries(widened(search.list(ROWS, SetAsideWork::row))).stream()
                .filter(entry -> entity.equals(entry.entity()))
                .toList();
    }

    /** Each node runs them again once it has next read the table. */
    public Release release(Predicate<SetAsideEntry> wanted) {
        List<Row> released =
                rows().stream().filter(row -> wanted.test(row.entry())).toList();
        if (!released.isEmpty()) {
            dialect.call(new Script().run(RELEASE, released));
        }
        Set<HandlerId> kinds = new HashSet<>();
        released.forEach(row -> kinds.add(row.entry().handler().ofWholeKind()));
        return new Release(
                entries(released),
                list().stream()
                        .filter(entry -> entry.inForce() && entry.wholeKind())
                        .filter(entry -> kinds.contains(entry.handler().ofWholeKind()))
                        .toList());
    }

    /** Deletes the rows that are {@link #KEEP_MS} old, of builds that have not run for a day. */
    public void clean() {
        dialect.call(new Script().run(CLEAN));
    }

    private List<Row> rows() {
        List<Row> rows = new ArrayList<>();
        dialect.call(new Script().read(ALL, RowReaders.into(rows::add, SetAsideWork::row)));
        return widened(rows);
    }

    private static List<Row> widened(List<Row> rows) {
        Map<String, List<SetAside>> byCode = new HashMap<>();
        for (Row row : rows) {
            byCode.computeIfAbsent(row.code(), code -> new ArrayList<>())
                    .add(new SetAside(row.entry().handler(), row.entry().reason()));
        }
        List<Row> widened = new ArrayList<>();
        byCode.forEach((code, all) -> {
            Set<HandlerId> handlers = SetAside.inForce(all);
            rows.stream()
                    .filter(row -> row.code().equals(code))
                    .map(row -> handlers.contains(row.entry().handler().ofWholeKind())
                            ? new Row(code, row.entry().forWholeKind())
                            : row)
                    .forEach(widened::add);
        });
        return widened;
    }

    private static List<SetAsideEntry> entries(List<Row> rows) {
        return rows.stream()
                .map(Row::entry)
                .sorted(Comparator.comparing(SetAsideEntry::inForce)
                        .thenComparingLong(SetAsideEntry::atMs)
                        .thenComparing(SetAsideEntry::id)
                        .reversed())
                .toList();
    }

    private static Row row(ResultSet row) throws SQLException {
        SetAside work = read(row);
        HandlerId handler = work.handler();
        String code = row.getString("code");
        byte[] digest = Digest.sha256(Json.write(List.of(code, handler)).getBytes(StandardCharsets.UTF_8));
        return new Row(
                code,
                new SetAsideEntry(
                        HexFormat.of().formatHex(digest, 0, ID_BYTES),
                        handler.kind(),
                        handler.entity(),
                        handler.trigger(),
                        handler.rule(),
                        work.reason(),
                        row.getString("stack"),
                        row.getLong("node"),
                        row.getString("rule_version"),
                        row.getString("build"),
                        row.getLong("at_ms"),
                        row.getBoolean("in_force"),
                        /* wholeKind= */ false));
    }

    /** Reads a row of {@code set_aside}. */
    public static SetAside read(ResultSet row) throws SQLException {
        String entity = row.getString("entity");
        return new SetAside(
                new HandlerId(
                        row.getString("kind"),
                        entity.isEmpty() ? null : new EntityId(entity),
                        Trigger.valueOf(row.getString("handler_trigger")),
                        row.getString("handler_rule")),
                SetAside.Reason.valueOf(row.getString("reason")));
    }

    /** The {@code entity} column of a handler's row. */
    public static String entityColumn(HandlerId handler) {
        return handler.entity() == null ? "" : handler.entity().text();
    }
}
