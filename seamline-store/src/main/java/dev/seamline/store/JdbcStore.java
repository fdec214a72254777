package dev.seamline.store;

import dev.seamline.api.EntityId;
import dev.seamline.core.model.NodeId;
import dev.seamline.core.store.Batch;
import dev.seamline.core.store.ClusterScan;
import dev.seamline.core.store.CommitReads;
import dev.seamline.core.store.CommitResult;
import dev.seamline.core.store.ContentStore;
import dev.seamline.core.store.Fenced;
import dev.seamline.core.store.JoinRequest;
import dev.seamline.core.store.Joined;
import dev.seamline.core.store.Load;
import dev.seamline.core.store.ResultRow;
import dev.seamline.core.store.RowVisitor;
import dev.seamline.core.store.SetAside;
import dev.seamline.core.store.ShapeRow;
import dev.seamline.core.store.Store;
import dev.seamline.core.store.StoreException;
import dev.seamline.core.store.StoreRefusedException;
import dev.seamline.store.commit.ClusterScanSql;
import dev.seamline.store.commit.ContentSql;
import dev.seamline.store.commit.IncidentSql;
import dev.seamline.store.commit.Loader;
import dev.seamline.store.commit.LossWitness;
import dev.seamline.store.commit.ShapeSql;
import dev.seamline.store.commit.WriteSql;
import dev.seamline.store.outbox.Deliveries;
import dev.seamline.store.outbox.Retention;
import dev.seamline.store.outbox.Undelivered;
import dev.seamline.store.privacy.Privacy;
import dev.seamline.store.query.Inspector;
import dev.seamline.store.query.LedgerQueries;
import dev.seamline.store.query.Losses;
import dev.seamline.store.query.SetAsideWork;
import dev.seamline.store.sql.Dialect;
import dev.seamline.store.sql.NodeSql;
import dev.seamline.store.sql.Postgres;
import dev.seamline.store.sql.PostgresUrl;
import dev.seamline.store.sql.RowReaders;
import dev.seamline.store.sql.Schema;
import dev.seamline.store.sql.Script;
import dev.seamline.store.sql.Sql;
import dev.seamline.store.sql.Sqlite;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;

/** The store on SQLite ({@code jdbc:sqlite:FILE}) or PostgreSQL (see {@link PostgresUrl}). */
public final class JdbcStore implements Store, AutoCloseable {
    private static final int SCAN_FETCH_ROWS = 2_000;

    /** Fewer, since a whole entity may be megabytes long. */
    private static final int SCAN_FETCH_ENTITIES = 32;

    private static final Fenced SECOND_RESULT = Fenced.duplicate("match_result");

    private final Dialect dialect;
    private final LossWitness witness;

    private final Map<NodeId, ClusterScanSql.Bookmark> surveyedUpTo = new ConcurrentHashMap<>();

    private JdbcStore(Dialect dialect, long server) {
        this.dialect = dialect;
        witness = new LossWitness(new Losses(dialect), server);
    }

    /**
     * Opens a store for a server, and creates or migrates its tables.
     *
     * @param server the number by which {@link ClusterScan.Member#connected} knows this store's connections
     * @throws StoreRefusedException if trying again will not help
     * @throws StoreException if the database cannot be reached
     */
    public static JdbcStore open(String url, long server) {
        return open(url, server, () -> {});
    }

    /** As {@link #open(String, long)}. If {@code beforeUpgrade} throws, an earlier release's store stays as it was. */
    public static JdbcStore open(String url, long server, Runnable beforeUpgrade) {
        JdbcStore store = new JdbcStore(
                isSqlite(url)
                        ? Sqlite.open(url, beforeUpgrade)
                        : Postgres.open(new PostgresUrl(url), server, beforeUpgrade),
                server);
        try {
            store.witness.start();
            return store;
        } catch (RuntimeException e) {
            store.close();
            throw e;
        }
    }

    /**
     * Opens a store for {@link #scan} and {@link #survey}, beside a running server or after a crash. It creates nothing.
     *
     * @throws StoreRefusedException if there is no store at the URL
     */
    public static JdbcStore openReadOnly(String url) {
        return openInAnyFormat(url).requireCurrent();
    }

    /** As {@link #openReadOnly}, but the store may be an earlier release's, of which only shapes, entities and messages can be read. */
    public static JdbcStore openInAnyFormat(String url) {
        return new JdbcStore(isSqlite(url) ? Sqlite.openReadOnly(url) : Postgres.openReadOnly(new PostgresUrl(url)), 0);
    }

    /**
     * Opens a store for an operator's changes, beside a running server. It creates nothing, and no node may join it.
     *
     * @throws StoreRefusedException if there is no store at the URL
     */
    public static JdbcStore openBeside(String url) {
        return new JdbcStore(isSqlite(url) ? Sqlite.openBeside(url) : Postgres.openBeside(new PostgresUrl(url)), 0)
                .requireCurrent();
    }

    private JdbcStore requireCurrent() {
        if (isOutdated()) {
            close();
            throw new StoreRefusedException(
                    "The store is in an earlier release's format, so use that release's commands or start a server on it first.");
        }
        return this;
    }

    private boolean isOutdated() {
        return Integer.parseInt(firstColumn(new Script(), Schema.STORED_VERSION).get(0)) < Schema.VERSION;
    }

    /** The name of the game that the store belongs to, once one has used it. */
    public Optional<String> game() {
        return firstColumn(new Script(), NodeSql.GAME).stream()
                .filter(Objects::nonNull)
                .findFirst();
    }

    private static boolean isSqlite(String url) {
        if (!url.startsWith(Sqlite.PREFIX) && !PostgresUrl.isPostgres(url)) {
            throw new StoreRefusedException("The store's URL is not supported, so write it as " + Sqlite.PREFIX
                    + "FILE or " + PostgresUrl.FORM + ".");
        }
        return url.startsWith(Sqlite.PREFIX);
    }

    @Override
    public Joined join(JoinRequest joinRequest) {
        List<Joined> added = new ArrayList<>();
        Script script = new Script()
                .set("game", joinRequest.game())
                .set("server", joinRequest.server())
                .set("address", joinRequest.address())
                .set("ruleVersion", joinRequest.ruleVersion())
                .set("build", joinRequest.build())
                .set("code", joinRequest.code())
                .set("cells", Load.IDLE.cells())
                .fence(NodeSql.ISSUE_ID)
                .run(NodeSql.CLEAR_PROBLEMS)
                .run(NodeSql.FORGET_DEAD)
                .run(NodeSql.CLEAR_CRASH)
                .run(NodeSql.ADD)
                .run(NodeSql.ADD_BUILD)
                .read(NodeSql.ADDED, row -> added.add(new Joined(new NodeId(row.getLong(1)), row.getLong(2))));
        try {
            dialect.run(script);
        } catch (Script.FenceMissed e) {
            throw StoreRefusedException.otherGame(game().orElse(""), joinRequest.game());
        } catch (SQLException e) {
            throw Dialect.failed(e);
        }
        Joined joined = added.get(0);
        witness.joined(joined.node(), joinRequest.server());
        // After the join, since from here on the new node's own batches would miss a loss of what came before it.
        Optional<String> loss = findLoss();
        if (loss.isPresent()) {
            throw new StoreRefusedException(loss.get());
        }
        return joined;
    }

    /**
     * Checks that the database still has all that it acknowledged to this store's nodes, and records it if not.
     *
     * @return why the server must stop, if it or another has found a loss
     */
    public Optional<String> findLoss() {
        return witness.check();
    }

    @Override
    public CommitResult commit(Batch batch) {
        // A node sends a batch only once the one before was acknowledged.
        witness.acknowledged(batch.node(), batch.number() - 1);
        Map<EntityId, ResultRow> earlier = resultsOfReported(batch);
        while (true) {
            CommitResult result = commit(batch, earlier);
            if (result instanceof CommitReads) {
                witness.acknowledged(batch.node(), batch.number());
            }
            if (!result.equals(SECOND_RESULT)) {
                return result;
            }
            // Another node may have stored a result since the look. Each round leaves out more reports, so this ends.
            int known = earlier.size();
            earlier = resultsOfReported(batch);
            if (earlier.size() == known) {
                return result;
            }
        }
    }

    private Map<EntityId, ResultRow> resultsOfReported(Batch batch) {
        Map<EntityId, ResultRow> results = new HashMap<>();
        if (!batch.reports().isEmpty()) {
            dialect.call(Loader.addResults(new Script(), batch.reports(), results));
        }
        return results;
    }

    private CommitResult commit(Batch batch, Map<EntityId, ResultRow> earlier) {
        Script script = transactionOf(batch.node())
                .set("batch", batch.number())
                .set("draining", batch.load().draining() ? 1 : 0)
                .set("cells", batch.load().cells())
                .set("content", batch.load().content())
                .set("suspects", IncidentSql.column(batch.suspects()))
                .set("acceptedLoss", witness.acceptedLoss())
                .fence(NodeSql.ADVANCE);
        WriteSql.addTo(script, batch.writesUnless(earlier::containsKey));
        Loader.addClaims(script, batch.reads());
        try {
            return runWithReads(script, batch, earlier);
        } catch (Script.FenceMissed e) {
            if (e.sql() == NodeSql.ADVANCE) {
                return repeat(batch);
            }
            return e.sql() == WriteSql.CONSUME ? Fenced.MESSAGE_GONE : Fenced.NOT_OWNER;
        } catch (SQLException e) {
            String table = dialect.duplicateIn(e);
            if (table == null) {
                throw Dialect.failed(e);
            }
            return Fenced.duplicate(table);
        }
    }

    /** Settles a batch that is not its node's next. This is a new transaction, so it sees what the first waited for. */
    private CommitResult repeat(Batch batch) {
        Map<EntityId, ResultRow> earlier = new HashMap<>();
        Script script = transactionOf(batch.node()).set("batch", batch.number()).fence(NodeSql.ALREADY_IN);
        try {
            return runWithReads(Loader.addResults(script, batch.reports(), earlier), batch, earlier);
        } catch (Script.FenceMissed e) {
            return findLoss().map(Fenced::new).orElseGet(() -> Fenced.evicted(batch.node()));
        } catch (SQLException e) {
            throw Dialect.failed(e);
        }
    }

    private CommitReads runWithReads(Script script, Batch batch, Map<EntityId, ResultRow> earlier) throws SQLException {
        Loader loader = new Loader(script, batch.reads());
        dialect.run(script);
        return loader.loaded(batch.node(), earlier);
    }

    @Override
    public ClusterScan survey(NodeId node, int limit) {
        Script script = scriptOf(node);
        ClusterScanSql clusterScan =
                new ClusterScanSql(script, node, limit, surveyedUpTo.getOrDefault(node, ClusterScanSql.Bookmark.START));
        dialect.call(script);
        ClusterScan survey = clusterScan.survey();
        surveyedUpTo.put(node, clusterScan.stoppedAt());
        surveyedUpTo
                .keySet()
                .removeIf(known -> survey.members().stream()
                        .noneMatch(member -> member.node().equals(known)));
        return survey;
    }

    @Override
    public boolean evict(NodeId by, NodeId victim, long silentMs) {
        return firstColumn(eviction(by, victim, silentMs), NodeSql.VICTIM_ALIVE).isEmpty();
    }

    private Script eviction(NodeId by, NodeId victim, long silentMs) {
        Script script = transactionOf(by).set("victim", victim.value()).set("silentMs", silentMs);
        dialect.interruptVictim(script);
        return script.run(NodeSql.LOCK_BOTH).run(NodeSql.EVICT).run(NodeSql.CLEAR_PROBLEMS);
    }

    @Override
    public void setAside(NodeId node, SetAside work, String stack, boolean evict) {
        dialect.call(IncidentSql.add(evict ? eviction(node, node, 0) : scriptOf(node), work, stack));
    }

    @Override
    public List<ShapeRow> shapes(String game) {
        Optional<String> other = game().filter(stored -> !stored.equals(game));
        if (other.isPresent()) {
            throw StoreRefusedException.otherGame(other.get(), game);
        }
        return isOutdated() ? List.of() : dialect.list(new Script(), ShapeSql.ALL, ShapeSql::read);
    }

    @Override
    public boolean addShapes(String game, List<ShapeRow> rows) {
        try {
            dialect.run(
                    new Script().set("game", game).fence(ShapeSql.CLAIM_STORE).run(ShapeSql.ADD, rows));
            return true;
        } catch (Script.FenceMissed e) {
            throw StoreRefusedException.otherGame(game().orElse(""), game);
        } catch (SQLException e) {
            if (dialect.duplicateIn(e) == null) {
                throw Dialect.failed(e);
            }
            return false;
        }
    }

    @Override
    public ContentStore content() {
        return new ContentSql(dialect);
    }

    @Override
    public void scan(RowVisitor visitor) {
        String added = isOutdated() ? " CROSS JOIN (SELECT CAST(NULL AS bigint) AS timer_failed_on) format_2" : "";
        try (Connection connection = dialect.snapshot();
                Statement query = connection.createStatement()) {
            dialect.avoidSorting(query);
            query.setFetchSize(SCAN_FETCH_ENTITIES);
            scan(query, "entity", added, RowReaders::entity, visitor::entity, visitor);
            query.setFetchSize(SCAN_FETCH_ROWS);
            scan(query, "message", "", RowReaders::message, visitor::message, visitor);
            if (!visitor.wantsHistory()) {
                return;
            }
            scan(query, "used_key", "", RowReaders::key, visitor::key, visitor);
            scan(query, "match_result", "", RowReaders::result, visitor::result, visitor);
            scan(query, "outbox", "", RowReaders::outbox, visitor::outbox, visitor);
            scan(query, "outbox_cleaned", "", row -> row.getLong("until_ms"), visitor::eventsCleanedUntil, visitor);
            scan(query, "set_aside", " WHERE " + SetAsideWork.IN_FORCE, SetAsideWork::read, visitor::setAside, visitor);
            scan(query, "ledger", " ORDER BY id", RowReaders::transfer, visitor::transfer, visitor);
        } catch (SQLException e) {
            throw Dialect.failed(e);
        }
    }

    private static <T> void scan(
            Statement query,
            String table,
            String rest,
            RowReaders.Reader<T> reader,
            Consumer<T> sink,
            RowVisitor visitor)
            throws SQLException {
        Script.RowHandler handler =
                RowReaders.into(sink, reader, (row, reason) -> visitor.unreadable(table, row, reason));
        try (ResultSet rows = query.executeQuery("SELECT * FROM " + table + rest)) {
            while (rows.next()) {
                handler.handle(rows);
            }
        }
    }

    public LedgerQueries ledgerQueries() {
        return new LedgerQueries(dialect);
    }

    public Losses losses() {
        return new Losses(dialect);
    }

    public Inspector inspector() {
        return new Inspector(dialect);
    }

    public SetAsideWork setAsideWork() {
        return new SetAsideWork(dialect);
    }

    public Deliveries deliveries() {
        return new Deliveries(dialect);
    }

    public Undelivered undelivered() {
        return new Undelivered(dialect);
    }

    public Retention retention() {
        return new Retention(dialect);
    }

    public Privacy privacy() {
        return new Privacy(dialect);
    }

    @Override
    public void close() {
        dialect.close();
    }

    private Script scriptOf(NodeId node) {
        return new Script().set("node", node.value()).set("server", witness.serverOf(node));
    }

    /** A script that will take locks, which an evictor must be able to break. */
    private Script transactionOf(NodeId node) {
        Script script = scriptOf(node);
        dialect.tag(script);
        return script;
    }

    private List<String> firstColumn(Script script, Sql<Script.Once> query) {
        return dialect.list(script, query, row -> row.getString(1));
    }
}
