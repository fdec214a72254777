package dev.seamline.bench.wide;

import dev.seamline.api.EntityId;
import dev.seamline.api.Goods;
import dev.seamline.api.MatchResult;
import dev.seamline.api.Standing;
import dev.seamline.core.model.OperationId;
import dev.seamline.core.store.Batch;
import dev.seamline.core.store.Cause;
import dev.seamline.core.store.EntityRow;
import dev.seamline.core.store.Fenced;
import dev.seamline.core.store.JoinRequest;
import dev.seamline.core.store.Joined;
import dev.seamline.core.store.Load;
import dev.seamline.core.store.Message;
import dev.seamline.core.store.Reads;
import dev.seamline.core.store.ResultRow;
import dev.seamline.core.store.Transfer;
import dev.seamline.core.store.UsedKey;
import dev.seamline.core.store.Writes;
import dev.seamline.protocol.Json;
import dev.seamline.store.JdbcStore;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;

/** Fills a store as a node would, with a past that the audit accepts. */
final class Filler implements AutoCloseable {
    private static final int BATCH_ROWS = 20_000;
    private static final int MATCH_PLAYERS = 10;
    private static final int ACTIONS_PER_MATCH = 10;
    private static final Goods ONE_COIN = Goods.of(Bazaar.COIN, 1);

    private final String db;
    private final JdbcStore store;
    private final Joined joined;
    private final long[] coins;
    private final SplittableRandom random = new SplittableRandom(1);
    private Writes writes = Writes.open();
    private CompletableFuture<?> inFlight = CompletableFuture.completedFuture(null);
    private long batches;
    private long operations;

    Filler(String db, int players) {
        this.db = db;
        store = JdbcStore.open(db, 0);
        joined = store.join(new JoinRequest(Bazaar.GAME.name(), 0, ""));
        coins = new long[players];
    }

    /** Adds ledger rows, spread over all players. Of each 20, ten are a match's rewards and one is a keyed claim. */
    Filler history(int rows) {
        for (int done = 0; done < rows; done += MATCH_PLAYERS + ACTIONS_PER_MATCH) {
            match();
            for (int action = 0; action < ACTIONS_PER_MATCH; action++) {
                int player = random.nextInt(coins.length);
                String operation = "action:" + id(player) + ":1:" + ++operations;
                String key = action == 0 ? "quest:" + operations : null;
                if (key != null) {
                    writes.keys().add(new UsedKey(UsedKey.Name.ofGame(id(player), key), 0, operation, ""));
                }
                pay(player, new Cause(operation, "Earn", key));
            }
            commitIfFull();
        }
        return this;
    }

    private void match() {
        EntityId match = EntityId.of("match", "m" + ++operations);
        Cause cause = new Cause(OperationId.RESULT.of(match), match.kind(), null);
        List<Standing> standings = new ArrayList<>();
        random.ints(0, coins.length).distinct().limit(MATCH_PLAYERS).forEach(player -> {
            standings.add(new Standing(id(player), "win", 12, ONE_COIN));
            pay(player, cause);
        });
        String json = Json.LENIENT.writeValueAsString(new MatchResult(match, "1", "dev", 0, 9_000, standings));
        // So long ago that retention has taken its event.
        writes.results().add(new ResultRow(match, json, -1));
    }

    private void pay(int player, Cause cause) {
        coins[player]++;
        writes.transfers().add(new Transfer(null, id(player), Bazaar.COIN, 1, cause, joined.storeNowMs()));
    }

    /** Adds the players, dormant, with the coins of their history. */
    Filler players() {
        for (int player = 0; player < coins.length; player++) {
            String wallet = coins[player] == 0 ? "{}" : "{\"" + Bazaar.COIN + "\":" + coins[player] + "}";
            EntityRow.Content content = new EntityRow.Content(1, "{\"notes\":\"\",\"heard\":0}", 1, wallet, "{}", "{}");
            writes.created().add(new EntityRow(id(player), null, 1, null, null, null, null, content));
            commitIfFull();
        }
        return this;
    }

    /** Puts a coin into the inboxes of these players, who are to be woken for it after the delay. */
    Filler rewards(IntStream players, Duration delay) {
        long wakeAtMs = joined.storeNowMs() + delay.toMillis();
        players.forEach(player -> {
            Message.Key key = new Message.Key(id(player), joined.node(), ++operations);
            Cause cause = new Cause(OperationId.ofMessage(joined.node(), operations), "Reward", null);
            writes.transfers().add(new Transfer(null, key.to(), Bazaar.COIN, 1, cause, joined.storeNowMs()));
            writes.sent()
                    .add(new Message(key, EntityId.LOST_AND_FOUND, Message.Kind.REWARD, null, ONE_COIN, 0, wakeAtMs));
            commitIfFull();
        });
        return this;
    }

    private static EntityId id(int player) {
        return EntityId.player(Bazaar.nameOf(player));
    }

    private void commitIfFull() {
        if (writes.size() >= BATCH_ROWS) {
            commit();
        }
    }

    private void commit() {
        Batch batch = new Batch(joined.node(), ++batches, Load.IDLE, writes, List.of(), Reads.NONE);
        writes = Writes.open();
        inFlight.join();
        inFlight = CompletableFuture.runAsync(() -> {
            if (store.commit(batch) instanceof Fenced fenced) {
                throw new IllegalStateException(fenced.reason());
            }
        });
    }

    /** Also does the database's upkeep, which would otherwise fall into the measurement. */
    @Override
    public void close() throws SQLException {
        try (store;
                Connection connection = DriverManager.getConnection(db);
                Statement statement = connection.createStatement()) {
            commit();
            inFlight.join();
            store.evict(joined.node(), joined.node(), 0);
            statement.execute("VACUUM");
            statement.execute("CHECKPOINT");
        }
    }
}
