package dev.seamline.bench.settlement;

import dev.seamline.api.EntityId;
import dev.seamline.store.JdbcStore;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.StringJoiner;
import java.util.UUID;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Makes up results of ten players, of which one in ten is a repeat, and knows what they must have paid. */
final class Results implements Supplier<Callers.Call> {
    static final int PLAYERS_PER_MATCH = 10;

    private static final int REPEAT_ONE_IN = 10;
    private static final int SAMPLED_WALLETS = 1_000;

    /** Both are this run's own, so that a store can be used again. */
    private final String run = UUID.randomUUID().toString().substring(0, 8);

    private final String asset = "gold-" + run;
    private final SplittableRandom random = new SplittableRandom(1);
    private final long[] due;
    private Callers.@Nullable Call lastAnswered;
    private long matches;

    Results(int players) {
        due = new long[players];
    }

    @Override
    public synchronized Callers.Call get() {
        if (lastAnswered != null && random.nextInt(REPEAT_ONE_IN) == 0) {
            return lastAnswered;
        }
        StringJoiner body = new StringJoiner(
                ",", "{\"ruleVersion\":\"3\",\"serverBuild\":\"a1\",\"lastTick\":9000,\"players\":[", "]}");
        random.ints(0, due.length).distinct().limit(PLAYERS_PER_MATCH).forEach(player -> {
            due[player]++;
            body.add("{\"id\":\"p" + player + "\",\"outcome\":\"win\",\"score\":12,\"rewards\":{\"" + asset + "\":1}}");
        });
        String path = "/v1/matches/" + run + '-' + ++matches + "/result";
        String json = body.toString();
        return new Callers.Call(path, json, status -> answered(new Callers.Call(path, json, again -> {})));
    }

    private synchronized void answered(Callers.Call call) {
        lastAnswered = call;
    }

    synchronized long matches() {
        return matches;
    }

    /** Holds each player's rows after {@code lastIdBefore}, and some of the wallets, against what was sent. */
    synchronized List<String> violations(String db, long lastIdBefore) throws SQLException {
        long[] paid = new long[due.length];
        try (Connection connection = DriverManager.getConnection(db);
                PreparedStatement query = connection.prepareStatement(
                        "SELECT to_account, sum(amount) FROM ledger WHERE id > ? AND asset = ? GROUP BY to_account")) {
            query.setLong(1, lastIdBefore);
            query.setString(2, asset);
            try (ResultSet rows = query.executeQuery()) {
                while (rows.next()) {
                    paid[Integer.parseInt(rows.getString(1).substring("player/p".length()))] = rows.getLong(2);
                }
            }
        }
        List<String> violations = new ArrayList<>();
        try (JdbcStore store = JdbcStore.openReadOnly(db)) {
            for (int player = 0; player < due.length; player++) {
                long held = player >= SAMPLED_WALLETS
                        ? paid[player]
                        : store.ledgerQueries()
                                .holdings(EntityId.player("p" + player), Integer.MAX_VALUE)
                                .balances()
                                .getOrDefault(asset, 0L);
                if (paid[player] != due[player] || held != due[player]) {
                    violations.add("p" + player + " is due " + due[player] + ", was paid " + paid[player]
                            + " and holds " + held + ".");
                }
            }
        }
        return violations;
    }
}
