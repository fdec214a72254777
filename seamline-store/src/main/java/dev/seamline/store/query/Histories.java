package dev.seamline.store.query;

import dev.seamline.core.store.Transfer;
import dev.seamline.store.sql.Dialect;
import dev.seamline.store.sql.RowReaders;
import dev.seamline.store.sql.Script;
import dev.seamline.store.sql.Script.Once;
import dev.seamline.store.sql.Sql;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Finds pages of the ledger by index. The pages of one call share their round trips. */
final class Histories {
    /** The ledger's indexes by account start with {@code id >> 18}, so a commit touches only their newest pages. */
    private static final int STRETCH_BITS = 18;

    /** The stretches that the first round looks at. Each later round takes twice as many, up to the most. */
    private static final int FIRST_STRETCHES = 16;

    private static final int MOST_STRETCHES = 256;

    private static final Sql<Once> LAST_ID = new Sql<>("SELECT coalesce(max(id), 0) FROM ledger");
    private static final Sql<Draft> RECEIVED = inStretches("to_account");
    private static final Sql<Draft> GIVEN = inStretches("from_account");
    private static final Sql<Draft> MOVES = newest("asset = :name AND substr(asset, 1, 5) = 'item:'", "");
    private static final Sql<Long> BUILD = new Sql<Long>(
                    "SELECT node, rule_version, build FROM node_build WHERE node = :node")
            .number("node", node -> node);

    private record Row(long id, long node, Transfer transfer) {}

    private record Build(String ruleVersion, String name) {
        static final Build UNKNOWN = new Build("", "");
    }

    /** A page that is being filled, from the newest stretch back. */
    private static final class Draft {
        final int number;
        final String name;
        final long before;
        final int limit;

        /** By ID. A damaged row is empty, and keeps its place so that the next page starts where this one ends. */
        final NavigableMap<Long, Optional<Row>> rows = new TreeMap<>(Comparator.reverseOrder());

        /** Where the next round starts, and the most rows that it takes from each index. */
        long stretch;

        long wanted;

        Draft(int number, String name, long before, int limit) {
            this.number = number;
            this.name = name;
            this.before = before;
            this.limit = limit;
            wanted = missing();
        }

        /** One row more than the page shows tells whether another page follows. */
        long missing() {
            return limit + 1L - rows.size();
        }

        Stream<Row> shown() {
            return rows.values().stream().limit(limit).flatMap(Optional::stream);
        }
    }

    private final Dialect dialect;
    private final List<Draft> drafts = new ArrayList<>();

    /** It serves one call. */
    Histories(Dialect dialect) {
        this.dialect = dialect;
    }

    Map<PageQuery, LedgerPage> ofAccounts(Set<PageQuery> queries) {
        long lastId = dialect.list(new Script(), LAST_ID, row -> row.getLong(1)).get(0);
        List<PageQuery> inOrder = List.copyOf(queries);
        for (PageQuery query : inOrder) {
            Draft draft = new Draft(drafts.size(), query.account().text(), query.before(), query.limit());
            draft.stretch = Math.min(lastId, query.before()) >> STRETCH_BITS;
            drafts.add(draft);
        }
        List<Draft> open = drafts;
        for (int width = FIRST_STRETCHES; !open.isEmpty(); width = Math.min(2 * width, MOST_STRETCHES)) {
            dialect.call(new Script()
                    .set("width", width)
                    .read(RECEIVED, open, this::add)
                    .read(GIVEN, open, this::add));
            for (Draft draft : open) {
                draft.stretch -= width;
                draft.wanted = draft.missing();
            }
            open = open.stream()
                    .filter(draft -> draft.stretch >= 0 && draft.wanted > 0)
                    .toList();
        }
        List<LedgerPage> pages = pages();
        return IntStream.range(0, pages.size()).boxed().collect(Collectors.toMap(inOrder::get, pages::get));
    }

    LedgerPage ofItem(String item, long before, int limit) {
        drafts.add(new Draft(0, item, before, limit));
        dialect.call(new Script().read(MOVES, drafts, this::add));
        return pages().get(0);
    }

    private void add(ResultSet row) throws SQLException {
        long id = row.getLong(1);
        Map<Long, Optional<Row>> rows = drafts.get(row.getInt("draft")).rows;
        rows.put(id, Optional.empty());
        RowReaders.into(
                        (Row read) -> rows.put(id, Optional.of(read)),
                        same -> new Row(id, row.getLong("node"), RowReaders.transfer(row)))
                .handle(row);
    }

    private List<LedgerPage> pages() {
        Map<Long, Build> builds = new HashMap<>();
        Set<Long> nodes = drafts.stream().flatMap(Draft::shown).map(Row::node).collect(Collectors.toSet());
        dialect.call(new Script()
                .read(BUILD, nodes, row -> builds.put(row.getLong(1), new Build(row.getString(2), row.getString(3)))));
        return drafts.stream().map(draft -> page(draft, builds)).toList();
    }

    private static LedgerPage page(Draft draft, Map<Long, Build> builds) {
        List<LedgerEntry> entries = draft.shown()
                .map(row -> {
                    Build build = builds.getOrDefault(row.node(), Build.UNKNOWN);
                    return LedgerEntry.of(row.id(), row.transfer(), build.ruleVersion(), build.name());
                })
                .toList();
        return new LedgerPage(
                entries,
                draft.missing() > 0 ? null : List.copyOf(draft.rows.keySet()).get(draft.limit - 1));
    }

    /** It goes through the stretches in the order of the index, and so stops as soon as it has enough rows. */
    private static Sql<Draft> inStretches(String column) {
        String condition = """
                id >> $bits {in}
                    WITH RECURSIVE back (steps) AS (
                        SELECT 0 UNION ALL SELECT steps + 1 FROM back WHERE steps + 1 < :width AND steps < :stretch)
                    SELECT :stretch - steps FROM back {/in}
                AND {hash}($column) = {hash}(:name) AND $column = :name""".replace("$bits", "" + STRETCH_BITS).replace("$column", column);
        return newest(condition, "id >> " + STRETCH_BITS + " DESC, ").number("stretch", draft -> draft.stretch);
    }

    /** The "+ 0" keeps the planner off the primary key, where it would pass over the whole ledger. */
    private static Sql<Draft> newest(String condition, String order) {
        return new Sql<Draft>("SELECT l.*, :draft AS draft FROM ledger l WHERE " + condition
                        + " AND id + 0 < :before ORDER BY " + order + "id + 0 DESC LIMIT :wanted")
                .number("draft", draft -> (long) draft.number)
                .text("name", draft -> draft.name)
                .number("before", draft -> draft.before)
                .number("wanted", draft -> draft.wanted);
    }
}
