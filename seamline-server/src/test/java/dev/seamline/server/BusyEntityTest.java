package dev.seamline.server;

import static dev.seamline.server.TestServers.get;
import static dev.seamline.server.TestServers.soon;
import static org.assertj.core.api.Assertions.assertThat;

import dev.seamline.api.Entity;
import dev.seamline.api.Game;
import dev.seamline.client.SeamlineClient;
import java.time.Duration;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.condition.EnabledIf;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** One entity has more work than fits in a lease, on two servers with four nodes and default settings. */
@EnabledIf(Postgres.AVAILABLE)
class BusyEntityTest {
    private static final int BYSTANDERS = 16;

    /** For a longer run by hand. */
    private static final int SCALE = Integer.getInteger("seamline.scale", 1);

    record Farmer() {}

    record Mill() {}

    record Wave() {}

    record Deliver(int sacks, int costMs, boolean byTimers) {}

    record Grind(int costMs) {}

    private final TestServers rig = new TestServers();
    private final String db = Postgres.SHARED.newDatabase();
    private final AtomicInteger ground = new AtomicInteger();

    private final Game game = Game.define("mill", rules -> {
        rules.player(Farmer.class, id -> new Farmer())
                .onAction(Wave.class, (farmer, wave) -> {})
                .onAction(Deliver.class, (farmer, deliver) -> {
                    if (deliver.byTimers()) {
                        farmer.send(farmer.named(Mill.class, "old"), deliver);
                    } else {
                        for (int i = 0; i < deliver.sacks(); i++) {
                            farmer.send(farmer.named(Mill.class, "old"), new Grind(deliver.costMs()));
                        }
                    }
                });
        rules.named(Mill.class, id -> new Mill())
                .onMessage(Grind.class, (mill, grind, from) -> grind(mill, grind))
                .onTimer(Grind.class, this::grind)
                .onMessage(Deliver.class, (mill, deliver, from) -> {
                    for (int i = 0; i < deliver.sacks(); i++) {
                        mill.after(Duration.ZERO, new Grind(deliver.costMs()));
                    }
                });
    });

    private void grind(Entity<Mill> mill, Grind grind) {
        // Its node is woken all the time, which ends a single wait early.
        long endNs = System.nanoTime() + TimeUnit.MILLISECONDS.toNanos(grind.costMs());
        while (System.nanoTime() < endNs) {
            LockSupport.parkNanos(endNs - System.nanoTime());
        }
        mill.wallet().grant("flour", 1);
        ground.incrementAndGet();
    }

    @AfterEach
    void closeAll() {
        rig.close();
    }

    @ParameterizedTest
    @CsvSource({"200, 20, false", "34, 150, false", "1334, 5, true"})
    void itsNodeLivesAndServesTheOthersMeanwhile(int some, int costMs, boolean byTimers) {
        int sacks = some * SCALE;
        Queue<String> log = new ConcurrentLinkedQueue<>();
        List<Server> servers = IntStream.range(0, 2)
                .mapToObj(i -> rig.start(Seamline.server(game).db(db).port(0).nodes(2)))
                .toList();
        rig.listenToTheLog(line -> log.add(line.getFormattedMessage() + line.getKeyValuePairs()));
        List<SeamlineClient> bystanders = IntStream.range(0, BYSTANDERS)
                .mapToObj(i -> rig.connect(servers.get(i % 2).uri(), "bystander" + i))
                .toList();
        waveAll(bystanders);

        assertThat(get(bystanders.get(0).act(new Deliver(sacks, costMs, byTimers)))
                        .applied())
                .isTrue();
        long startNs = System.nanoTime();
        long longestMs = 0;
        int mostMeanwhile = 0;
        while (ground.get() < sacks) {
            int before = ground.get();
            long sentNs = System.nanoTime();
            waveAll(bystanders);
            longestMs = Math.max(longestMs, TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - sentNs));
            mostMeanwhile = Math.max(mostMeanwhile, ground.get() - before);
        }
        System.out.printf(
                "%d runs of %d ms took %d ms. A bystander waited at most %d ms.%n",
                sacks, costMs, TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - startNs), longestMs);

        assertThat(mostMeanwhile).as("the runs within one round of answers").isLessThan(sacks / 2);
        soon().until(() -> ("{\"flour\":" + sacks + "}")
                .equals(TestServers.sql(db, "SELECT wallet FROM entity WHERE id = 'Mill/old'")));
        assertThat(ground).as("runs, of which none was lost with a batch").hasValue(sacks);
        assertThat(TestServers.sql(db, "SELECT count(*) FROM node WHERE NOT alive"))
                .isEqualTo("0");
        assertThat(TestServers.sql(db, "SELECT count(DISTINCT owner) FROM entity WHERE id LIKE 'player/%'"))
                .as("the nodes with bystanders")
                .isEqualTo("4");
        assertThat(log).anyMatch(line -> line.contains("busy") && line.contains("Mill/old"));
    }

    private static void waveAll(List<SeamlineClient> clients) {
        clients.stream()
                .map(client -> client.act(new Wave()))
                .toList()
                .forEach(answer -> assertThat(get(answer).applied()).isTrue());
    }
}
