package dev.seamline.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.seamline.core.store.ResultRow;
import dev.seamline.core.store.RowVisitor;
import dev.seamline.core.store.Transfer;
import dev.seamline.examples.arena.Arena;
import dev.seamline.store.JdbcStore;
import dev.seamline.verify.postgres.ThrowawayPostgres;
import java.net.URI;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.concurrent.Semaphore;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIf;
import org.junit.jupiter.api.io.TempDir;

class DemoTest {
    private static final int KILLS = 2;
    private static final int NEWCOMERS = 8;

    @Nested
    class OnSqlite extends Cases {
        @Override
        String emptyDatabase() {
            return "jdbc:sqlite:" + folder.resolve("world.db");
        }

        @Test
        void aSecondProcessIsRefusedWhileAuditMayReadAndASignalEndsWithTheAudit() throws Exception {
            String db = "jdbc:sqlite:" + folder.resolve(".seamline/world.db");
            try (DemoProcess first = new DemoProcess(folder, "--bots", "2", "--json")) {
                first.address();

                Run second = Run.of("demo", "--db", db, "--seconds", "1");
                assertThat(second.status()).isEqualTo(1);
                assertThat(second.err()).startsWith("Another server is using").hasLineCount(1);
                Run.of("audit", "--db", db).succeeded();

                assertThat(first.stop().succeeded().figure("violations")).isZero();
            }
        }
    }

    @Nested
    @EnabledIf("dev.seamline.verify.postgres.ThrowawayPostgres#availableForTests")
    class OnPostgres extends Cases {
        private static ThrowawayPostgres server;

        @BeforeAll
        static void start() {
            server = ThrowawayPostgres.start();
        }

        @AfterAll
        static void stop() {
            server.close();
        }

        @Override
        String emptyDatabase() {
            return server.newDatabase();
        }
    }

    abstract static class Cases {
        @TempDir
        Path folder;

        abstract String emptyDatabase();

        @Test
        void theDemoShowsEveryPromiseAtWork() {
            String db = emptyDatabase();
            Run run = Run.of("demo", "--db", db, "--seconds", "15", "--json").succeeded();

            assertThat(List.of("actions", "retries", "handoffs", "matchesSettled", "ledgerEntries"))
                    .allSatisfy(
                            name -> assertThat(run.figure(name)).as(run.out()).isPositive());
            assertThat(run.figure("violations")).isZero();
            assertThat(run.out()).doesNotContain("\r ", "\u001b");

            List<String> matches = new ArrayList<>();
            try (JdbcStore store = JdbcStore.openReadOnly(db)) {
                store.scan(new RowVisitor() {
                    @Override
                    public void result(ResultRow row) {
                        matches.add(row.match().text());
                    }
                });
            }
            assertThat(matches)
                    .anySatisfy(match -> Run.of("replay", match, "--db", db).succeeded());
            assertThat(Run.of("replay", "Brawl/none", "--db", db).status()).isEqualTo(1);
        }

        @Test
        void everyAnswerHeardBeforeAKillIsInTheStoreExactlyOnce() throws Exception {
            String db = emptyDatabase();
            SplittableRandom random = new SplittableRandom();
            Semaphore payments = new Semaphore(0);
            List<Witness> witnesses = new ArrayList<>();
            String port = "0";
            try {
                for (int life = 0; life <= KILLS; life++) {
                    try (DemoProcess demo = new DemoProcess(folder, "--db", db, "--port", port, "--bots", "10")) {
                        URI address = demo.address();
                        port = "" + address.getPort();
                        // They have a bonus to claim and spend, so there are always payments to wait for.
                        for (int i = 0; i < NEWCOMERS; i++) {
                            witnesses.add(new Witness(address, witnesses.size(), payments));
                        }
                        payments.drainPermits();
                        payments.acquire(random.nextInt(1, 2 * NEWCOMERS));
                        if (life == KILLS) {
                            witnesses.forEach(Witness::finish);
                        }
                    }
                    assertStored(witnesses, db);
                }
            } finally {
                witnesses.forEach(Witness::close);
            }
        }

        @Test
        void aKillWhileItStartsLeavesAStoreThatItCanStartOn() throws Exception {
            String db = emptyDatabase();
            SplittableRandom random = new SplittableRandom();
            for (int life = 0; life < KILLS; life++) {
                DemoProcess demo = new DemoProcess(folder, "--db", db);
                // Any moment will do: this picks one, and waits for nothing.
                Thread.sleep(random.nextInt(300, 1_500));
                demo.close();
            }

            Run.of("demo", "--db", db, "--seconds", "1", "--bots", "2").succeeded();
        }

        private static void assertStored(List<Witness> witnesses, String db) {
            Map<String, Integer> expected = new HashMap<>();
            witnesses.forEach(witness -> expected.putAll(witness.expectedRows()));
            Map<String, Integer> found = new HashMap<>();
            expected.keySet().forEach(operation -> found.put(operation, 0));
            try (JdbcStore store = JdbcStore.openReadOnly(db)) {
                store.scan(new RowVisitor() {
                    @Override
                    public void transfer(Transfer transfer) {
                        if (transfer.asset().equals(Arena.COIN)) {
                            found.computeIfPresent(transfer.cause().operation(), (operation, rows) -> rows + 1);
                        }
                    }
                });
            }
            assertThat(found).containsValue(1).containsExactlyInAnyOrderEntriesOf(expected);
            Run.of("audit", "--db", db).succeeded();
        }
    }
}
