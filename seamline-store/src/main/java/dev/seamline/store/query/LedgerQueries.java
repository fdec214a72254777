package dev.seamline.store.query;

import static java.util.Objects.requireNonNull;

import dev.seamline.api.EntityId;
import dev.seamline.api.Goods;
import dev.seamline.core.state.MatchStatus;
import dev.seamline.core.state.RuntimeData;
import dev.seamline.core.state.WalletState;
import dev.seamline.protocol.Json;
import dev.seamline.store.sql.Dialect;
import dev.seamline.store.sql.Script;
import dev.seamline.store.sql.Script.Once;
import dev.seamline.store.sql.Sql;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Reads wallets, history and matches by index. It wakes nobody and takes no lock. Each call blocks. */
public record LedgerQueries(Dialect dialect) {

    /** A long runtime column ends with the items' data, which starts so. The events before it may be far longer. */
    private static final String ITEMS = "\"items\":{";

    /** What stands in the place of the start of a runtime column that was left out. */
    private static final String CUT = "...";

    /** The runtime's chunks from the one in which the items start, found from the end. Null if none has them. */
    private static final String RUNTIME_END = """
            (SELECT string_agg(text, '' ORDER BY place) FROM entity_chunk WHERE entity = :account AND field = 3 AND place >= (
                SELECT c.place FROM entity_chunk c WHERE c.entity = :account AND c.field = 3 AND c.text || coalesce((
                    SELECT n.text FROM entity_chunk n WHERE n.entity = :account AND n.field = 3 AND n.place > c.place
                    ORDER BY n.place LIMIT 1), '') LIKE '%$items%'
                ORDER BY c.place DESC LIMIT 1))""".replace("$items", ITEMS);

    /** One statement, and so one snapshot: goods that move from the inbox to the wallet count once. */
    private static final Sql<EntityId> HOLDINGS =
            new Sql<EntityId>("""
            SELECT id, wallet, pending, coalesce('$cut' || $end, CASE WHEN runtime LIKE '%"item:%' THEN runtime END), 0, 0, 0
            FROM entity WHERE id = :account
            UNION ALL
            SELECT receiver, goods, NULL, NULL, wake_at_ms, origin, number FROM message
            WHERE receiver = :account AND goods <> '{}'""".replace("$cut", CUT).replace("$end", RUNTIME_END)).text("account", EntityId::text);

    private static final Sql<Once> MATCH_ROW = new Sql<>("SELECT runtime, problem FROM entity WHERE id = :match");
    private static final Sql<Once> RESULT = new Sql<>("SELECT result FROM match_result WHERE match_id = :match");

    private static final Sql<Once> PAGES = new Sql<>("SELECT page FROM replay_page WHERE match_id = :match");

    /** What the store has of a recorded match: its result, if it has ended, and its pages in any order, all as JSON. */
    public record ReplayLog(@Nullable String result, List<String> pages) {}

    private record Wallet(
            String balances, String pending, @Nullable String runtime) {
        WalletState read() {
            String json = Objects.requireNonNullElse(runtime, "{}");
            String withItems = json.startsWith(CUT) ? '{' + json.substring(json.lastIndexOf(ITEMS)) : json;
            return WalletState.read(balances, pending, RuntimeData.read(withItems).items);
        }
    }

    private record Parcel(String goods, long wakeAtMs, long origin, long number) {
        static final Comparator<Parcel> OLDEST_FIRST = Comparator.comparingLong(Parcel::wakeAtMs)
                .thenComparingLong(Parcel::origin)
                .thenComparingLong(Parcel::number);
    }

    /** What an account's wallet will be once its owner, which allows {@code maxAssets}, has emptied its inbox. */
    public Holdings holdings(EntityId account, int maxAssets) {
        return holdings(Set.of(account), maxAssets).apply(account);
    }

    /** Reads many accounts in one round trip. The function throws only for an account whose own rows are damaged. */
    public Function<EntityId, Holdings> holdings(Set<EntityId> accounts, int maxAssets) {
        Map<String, Wallet> wallets = new HashMap<>();
        Map<String, List<Parcel>> inboxes = new HashMap<>();
        dialect.call(new Script().read(HOLDINGS, accounts, row -> {
            if (row.getString(3) == null) {
                inboxes.computeIfAbsent(row.getString(1), any -> new ArrayList<>())
                        .add(new Parcel(row.getString(2), row.getLong(5), row.getLong(6), row.getLong(7)));
            } else {
                wallets.put(row.getString(1), new Wallet(row.getString(2), row.getString(3), row.getString(4)));
            }
        }));
        inboxes.values().forEach(inbox -> inbox.sort(Parcel.OLDEST_FIRST));
        return account -> {
            Wallet wallet = wallets.get(account.text());
            WalletState held = wallet == null ? WalletState.EMPTY : wallet.read();
            for (Parcel parcel : inboxes.getOrDefault(account.text(), List.of())) {
                held = held.plus(Json.STRICT.readValue(parcel.goods(), Goods.class), maxAssets);
            }
            return Holdings.of(held);
        };
    }

    /** At most {@code limit} of an account's rows, with IDs below {@code before}. */
    public LedgerPage history(EntityId account, long before, int limit) {
        PageQuery query = new PageQuery(account, before, limit);
        return requireNonNull(histories(Set.of(query)).get(query));
    }

    /** Many pages, in hardly more round trips than one. */
    public Map<PageQuery, LedgerPage> histories(Set<PageQuery> queries) {
        return new Histories(dialect).ofAccounts(queries);
    }

    /** A page of the moves of a unique item. */
    public LedgerPage itemHistory(String item, long before, int limit) {
        return new Histories(dialect).ofItem(item, before, limit);
    }

    public Optional<MatchState> match(EntityId id) {
        Deque<MatchState> found = new ArrayDeque<>();
        // The row goes first, since a match loses it only after it has a result.
        dialect.call(new Script()
                .set("match", id.text())
                .read(MATCH_ROW, row -> {
                    MatchStatus status = RuntimeData.read(row.getString(1)).match;
                    if (status != null) {
                        found.push(MatchState.of(id, status, row.getString(2)));
                    }
                })
                .read(RESULT, row -> found.push(MatchState.ended(row.getString(1)))));
        return Optional.ofNullable(found.peek());
    }

    public ReplayLog replayLog(EntityId match) {
        List<String> result = new ArrayList<>();
        Script script = new Script().set("match", match.text()).read(RESULT, row -> result.add(row.getString(1)));
        List<String> pages = dialect.list(script, PAGES, row -> row.getString(1));
        return new ReplayLog(result.isEmpty() ? null : result.get(0), pages);
    }
}
