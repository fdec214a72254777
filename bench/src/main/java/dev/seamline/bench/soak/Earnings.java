package dev.seamline.bench.soak;

import dev.seamline.api.EntityId;
import dev.seamline.store.JdbcStore;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ThreadLocalRandom;

/**
 * What each player was told that it got, as a count and a sum. The amounts are random, so a lost grant shows in the sum
 * even if a doubled one makes up the count.
 */
final class Earnings {
    private static final int MAX_AMOUNT = 1_000;

    private record Account(String player, String asset) {}

    private record Total(long grants, long amount) {
        static final Total NONE = new Total(0, 0);

        Total plus(Total more) {
            return new Total(grants + more.grants, amount + more.amount);
        }
    }

    private final Map<Account, Total> acknowledged = new ConcurrentHashMap<>();

    static int anyAmount() {
        return ThreadLocalRandom.current().nextInt(1, MAX_AMOUNT + 1);
    }

    void add(String player, String asset, long amount) {
        acknowledged.merge(new Account(player, asset), new Total(1, amount), Total::plus);
    }

    long grants() {
        return acknowledged.values().stream().mapToLong(Total::grants).sum();
    }

    /** Compares with the ledger, which the database sums up in one pass, and with the wallets. */
    List<String> violations(String db, String playerPrefix) throws SQLException {
        Map<Account, Total> stored = ledger(db, EntityId.player(playerPrefix).text());
        Set<Account> accounts = new HashSet<>(acknowledged.keySet());
        accounts.addAll(stored.keySet());
        List<String> violations = new ArrayList<>();
        try (JdbcStore store = JdbcStore.openReadOnly(db)) {
            for (Account account : accounts) {
                Total told = acknowledged.getOrDefault(account, Total.NONE);
                Total written = stored.getOrDefault(account, Total.NONE);
                long held = store.ledgerQueries()
                        .holdings(EntityId.player(account.player()), Integer.MAX_VALUE)
                        .balances()
                        .getOrDefault(account.asset(), 0L);
                if (!told.equals(written) || held != told.amount()) {
                    violations.add(account.player() + " was told of " + told.amount() + " " + account.asset() + " in "
                            + told.grants() + " grants, but the ledger has " + written.amount() + " in "
                            + written.grants() + " and the wallet " + held + ".");
                }
            }
        }
        return violations.stream().sorted().toList();
    }

    private static Map<Account, Total> ledger(String db, String idPrefix) throws SQLException {
        Map<Account, Total> totals = new HashMap<>();
        try (Connection connection = DriverManager.getConnection(db);
                Statement statement = connection.createStatement();
                ResultSet rows = statement.executeQuery(
                        "SELECT to_account, asset, count(*), sum(amount) FROM ledger GROUP BY to_account, asset")) {
            while (rows.next()) {
                String id = rows.getString(1);
                if (id != null && id.startsWith(idPrefix)) {
                    totals.put(
                            new Account(id.substring(id.indexOf('/') + 1), rows.getString(2)),
                            new Total(rows.getLong(3), rows.getLong(4)));
                }
            }
        }
        return totals;
    }
}
