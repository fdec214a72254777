package dev.seamline.store.query;

import dev.seamline.api.EntityId;
import dev.seamline.api.Position;
import dev.seamline.core.record.ComponentData;
import dev.seamline.core.state.FailedTimer;
import dev.seamline.core.state.MatchStatus;
import dev.seamline.core.state.RuntimeData;
import dev.seamline.core.store.EntityRow;
import dev.seamline.protocol.Json;
import dev.seamline.store.sql.Dialect;
import dev.seamline.store.sql.RowReaders;
import dev.seamline.store.sql.Script;
import dev.seamline.store.sql.Script.Once;
import dev.seamline.store.sql.Sql;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;

/** An operator's look at entity rows. Each call blocks, wakes nobody, and gives a bounded answer. */
public record Inspector(Dialect dialect) {
    private static final int PREVIEW_CHARS = 160;

    /** No character sorts after it, by the bytes that both databases compare keys by. */
    private static final String LAST_CHARACTER = Character.toString(Character.MAX_CODE_POINT);

    private static final Sql<Once> ROW = new Sql<>("SELECT * FROM entity WHERE id = :id");
    private static final Sql<Once> STARTING_WITH = new Sql<>("""
            SELECT id, owner, substr(state || coalesce(
                (SELECT text FROM entity_chunk WHERE entity = e.id AND field = 0 ORDER BY place LIMIT 1), ''), 1, $chars)
            FROM entity_row e WHERE id >= :first AND id < :last ORDER BY id LIMIT :limit""".replace("$chars", "" + PREVIEW_CHARS));

    /** One kind's stretch of the primary key. */
    private static final Sql<Once> MATCHES = new Sql<>("""
            SELECT id, runtime FROM entity WHERE id >= :first AND id < :last AND problem IS NULL
              AND (runtime LIKE :either OR runtime LIKE :other) AND runtime NOT LIKE :unless
            ORDER BY id LIMIT :limit""");

    private static final Sql<Once> SET_ASIDE =
            new Sql<>("SELECT id, problem FROM entity_row WHERE problem IS NOT NULL LIMIT :limit");

    private static final Sql<Once> FAILED_TIMERS = new Sql<>(
            "SELECT id, runtime FROM entity WHERE timer_failed_on IS NOT NULL ORDER BY timer_failed_on LIMIT :limit");

    // These only narrow the search: the status decides. A reason, if there is one, is stored right after the stage.
    private static final String IN_REVIEW = "%\"stage\":\"IN_REVIEW\"%";
    private static final String FAILED_IN_REVIEW = "%\"stage\":\"IN_REVIEW\",\"reason\":%";
    private static final String FAILED_IN_PLAY = "%\"stage\":\"PLAYING\",\"reason\":%";

    private static final List<String> KEYED_TABLES =
            List.of("entity_row", "entity_chunk", "message", "used_key", "match_result", "outbox");

    /**
     * An entity's row, without its goods and its sessions.
     *
     * @param owner null while it is dormant
     * @param state JSON, as it is stored
     * @param problem why it is set aside
     */
    public record Row(
            @Nullable Long owner,
            long epoch,
            @Nullable EntityId leader,
            @Nullable String state,
            int stateVersion,
            List<Component> components,
            @Nullable Position position,
            boolean online,
            int timers,
            @Nullable String problem) {}

    /** One of an entity's components, with its JSON as it is stored. */
    public record Component(String name, int version, String visibility, String json) {
        private static Component of(Map.Entry<String, ComponentData> stored) {
            ComponentData data = stored.getValue();
            return new Component(stored.getKey(), data.version(), data.visibility(), data.data());
        }
    }

    /** An entity in a list, with the start of its state. */
    public record Found(
            EntityId id, @Nullable Long owner, @Nullable String preview) {}

    /** A row that no server can read. */
    public record SetAside(EntityId id, String problem) {}

    /**
     * The entities that wait for an operator.
     *
     * @param matches first those of which a handler has failed, and then the others in review
     */
    public record Stuck(List<MatchState> matches, List<SetAside> setAside) {}

    public Optional<Row> row(EntityId id) {
        return stored(id).map(Inspector::view);
    }

    private Optional<EntityRow> stored(EntityId id) {
        List<EntityRow> rows = new ArrayList<>();
        dialect.call(new Script().set("id", id.text()).read(ROW, RowReaders.into(rows::add, RowReaders::entity)));
        return rows.stream().findAny();
    }

    private static Row view(EntityRow row) {
        RuntimeData runtime = runtime(row.content().runtime());
        return new Row(
                row.owner() == null ? null : row.owner().value(),
                row.epoch(),
                row.leader(),
                row.content().state(),
                row.content().stateVersion(),
                runtime.components.entrySet().stream().map(Component::of).toList(),
                runtime.position,
                runtime.sessions != null && runtime.sessions.connection() != null,
                runtime.timers.all().size(),
                row.problem());
    }

    /** The first entities whose IDs start with a text. */
    public List<Found> startingWith(String prefix, int limit) {
        List<Found> found = new ArrayList<>();
        dialect.call(new Script()
                .set("first", prefix)
                .set("last", prefix + LAST_CHARACTER)
                .set("limit", limit)
                .read(
                        STARTING_WITH,
                        RowReaders.into(
                                found::add,
                                row -> new Found(
                                        RowReaders.id(row),
                                        row.getObject(2) == null ? null : row.getLong(2),
                                        row.getString(3)))));
        return found;
    }

    /**
     * Gives at most {@code limit} in each list. It passes over the rows of these kinds of match, so call it on a store
     * from {@code JdbcStore.openReadOnly}.
     */
    public Stuck stuck(List<String> matchKinds, int limit) {
        List<MatchState> matches = new ArrayList<>();
        matchKinds.forEach(kind -> addMatches(matches, kind, /* failed= */ true, limit));
        matchKinds.forEach(kind -> addMatches(matches, kind, /* failed= */ false, limit));
        List<SetAside> setAside = dialect.list(
                new Script().set("limit", limit), SET_ASIDE, row -> new SetAside(RowReaders.id(row), row.getString(2)));
        return new Stuck(matches, setAside);
    }

    /** At most {@code limit} of the timers that are kept because they failed. It reads only the rows that have some. */
    public List<FailedTimer> failedTimers(int limit) {
        List<FailedTimer> found = new ArrayList<>();
        dialect.call(new Script().set("limit", limit).read(FAILED_TIMERS, row -> {
            if (found.size() < limit) {
                found.addAll(FailedTimer.in(RowReaders.id(row), row.getString(2)));
            }
        }));
        return found.stream().limit(limit).toList();
    }

    /** All that one entity keeps. */
    public List<FailedTimer> failedTimers(EntityId entity) {
        return stored(entity).map(FailedTimer::in).orElse(List.of());
    }

    private void addMatches(List<MatchState> matches, String kind, boolean failed, int limit) {
        dialect.call(new Script()
                .set("first", kind + '/')
                .set("last", kind + '/' + LAST_CHARACTER)
                .set("either", failed ? FAILED_IN_REVIEW : IN_REVIEW)
                .set("other", failed ? FAILED_IN_PLAY : "")
                .set("unless", failed ? "" : FAILED_IN_REVIEW)
                .set("limit", limit - matches.size())
                .read(MATCHES, row -> stuckMatch(row).ifPresent(matches::add)));
    }

    private static Optional<MatchState> stuckMatch(ResultSet row) throws SQLException {
        EntityId id = RowReaders.id(row);
        return Optional.ofNullable(runtime(row.getString(2)).match)
                .filter(status -> status.stage() == MatchStatus.Stage.IN_REVIEW
                        || (!status.hasEnded() && status.reason() != null))
                .map(status -> MatchState.of(id, status, null));
    }

    /** Whether the ledger, or the other tables that an audit reads, are past a size. It counts no further than that. */
    public boolean isLargerThan(long ledgerRows, long otherRows) {
        String counts = KEYED_TABLES.stream()
                .map(table -> "(SELECT count(*) FROM (SELECT 1 FROM " + table + " LIMIT " + (otherRows + 1) + ") t)")
                .collect(Collectors.joining(" + "));
        String query = "SELECT (SELECT max(id) FROM ledger), " + counts;
        RowReaders.Reader<Boolean> isLarger = row -> row.getLong(1) > ledgerRows || row.getLong(2) > otherRows;
        return Search.run(dialect, search -> search.list(query, isLarger).get(0));
    }

    /** A damaged row is the one that an operator most wants to see the rest of. */
    private static RuntimeData runtime(String json) {
        try {
            return Objects.requireNonNullElseGet(Json.LENIENT.readValue(json, RuntimeData.class), RuntimeData::new);
        } catch (JacksonException e) {
            return new RuntimeData();
        }
    }
}
