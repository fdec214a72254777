package dev.seamline.bench.wide;

import dev.seamline.bench.settlement.Callers;
import dev.seamline.core.feature.audit.Audit;
import dev.seamline.core.feature.audit.AuditReport;
import dev.seamline.core.store.Store;
import dev.seamline.protocol.Json;
import dev.seamline.server.Server;
import dev.seamline.store.JdbcStore;
import java.io.IOException;
import java.io.InputStream;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryMXBean;
import java.lang.reflect.Proxy;
import java.net.URI;
import java.net.URLConnection;
import java.sql.SQLException;
import java.util.List;
import java.util.SplittableRandom;
import java.util.UUID;
import java.util.function.Supplier;
import tools.jackson.databind.JsonNode;

/** Reads and audits of a store with a long past: a hundred ledger rows for each player. */
final class Ledger {
    private static final int ROWS_PER_PLAYER = 100;
    private static final int READERS = 64;
    private static final int PAGE_ROWS = 20;
    private static final int CHECKED_PLAYERS = 20;

    private Ledger() {}

    private static String filled(int rows, Trial trial) throws SQLException {
        String db = trial.ledgers.get(rows);
        if (db == null) {
            db = trial.newDatabase();
            try (Filler filler = new Filler(db, rows / ROWS_PER_PLAYER)) {
                filler.history(rows).players();
            }
            trial.ledgers.put(rows, db);
        }
        return db;
    }

    static void reads(int rows, Trial trial) throws SQLException, InterruptedException, IOException {
        String token = UUID.randomUUID().toString();
        SplittableRandom random = new SplittableRandom(2);
        Supplier<String> anyPlayer = () -> "/v1/players/" + Bazaar.nameOf(random.nextInt(rows / ROWS_PER_PLAYER));
        try (Server server = Bazaar.server(filled(rows, trial)).apiToken(token).start()) {
            for (String unit : List.of("wallet", "page")) {
                String what = unit.equals("wallet") ? "/wallet" : "/ledger?limit=" + PAGE_ROWS;
                Callers.Rate rate = new Callers(
                                server.port(),
                                token,
                                READERS,
                                () -> new Callers.Call(anyPlayer.get() + what, "", status -> {}))
                        .measure(trial.warmUpS, trial.seconds);
                trial.rate(unit, (double) rate.perSecond(), rate.p99Ms());
            }
            for (int i = 0; i < CHECKED_PLAYERS; i++) {
                String player = "http://" + server.uri().getAuthority() + anyPlayer.get();
                long coins = get(player + "/wallet", token)
                        .required("balances")
                        .path(Bazaar.COIN)
                        .asLong(0);
                trial.check(
                        coins == entries(player, token), "The pages of " + player + " do not add up to its wallet.");
            }
        }
    }

    private static long entries(String player, String token) throws IOException {
        long count = 0;
        for (String query = ""; query != null; ) {
            JsonNode page = get(player + "/ledger?limit=" + PAGE_ROWS + query, token);
            count += page.required("entries").size();
            query = page.hasNonNull("next") ? "&before=" + page.get("next").asLong() : null;
        }
        return count;
    }

    private static JsonNode get(String url, String token) throws IOException {
        URLConnection connection = URI.create(url).toURL().openConnection();
        connection.setRequestProperty("Authorization", "Bearer " + token);
        try (InputStream body = connection.getInputStream()) {
            return Json.LENIENT.readTree(body);
        }
    }

    /** Its memory is what the heap has gained by the last row, when the audit holds the most. */
    static void audit(int rows, Trial trial) throws SQLException {
        try (JdbcStore store = JdbcStore.openReadOnly(filled(rows, trial))) {
            long beforeBytes = liveBytes();
            long[] mostBytes = {0};
            long[] weighingNs = {0};
            Store weighed = (Store) Proxy.newProxyInstance(
                    Store.class.getClassLoader(), new Class<?>[] {Store.class}, (proxy, method, arguments) -> {
                        Object result = method.invoke(store, arguments);
                        weighingNs[0] -= System.nanoTime();
                        mostBytes[0] = Math.max(mostBytes[0], liveBytes() - beforeBytes);
                        weighingNs[0] += System.nanoTime();
                        return result;
                    });
            long startNs = System.nanoTime();
            AuditReport report = Audit.of(weighed);
            trial.timed("row", rows, startNs + weighingNs[0]);
            trial.figure("heapMegabytes", mostBytes[0] / 1e6);
            trial.figure("heapBytesPerRow", (double) mostBytes[0] / rows);
            trial.check(report.clean() && report.ledgerEntries() == rows, "The audit found " + report + ".");
        }
    }

    private static long liveBytes() {
        MemoryMXBean memory = ManagementFactory.getMemoryMXBean();
        memory.gc();
        return memory.getHeapMemoryUsage().getUsed();
    }
}
