package dev.seamline.store;

import static dev.seamline.store.TestNode.ADA;
import static dev.seamline.store.TestNode.SERVER;
import static dev.seamline.store.TestNode.coin;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.seamline.core.store.Batch;
import dev.seamline.core.store.Reads;
import dev.seamline.core.store.StoreException;
import dev.seamline.core.store.StoreRefusedException;
import dev.seamline.verify.net.FaultProxy;
import dev.seamline.verify.postgres.ThrowawayPostgres;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIf;

/** The store against a server's settings, restarts and refusals. */
@EnabledIf(SharedPostgres.AVAILABLE)
class PostgresServerTest {
    @Test
    void theStoreRidesOutACrashButNotAReturnWithFsyncOff() {
        try (ThrowawayPostgres server = ThrowawayPostgres.start("synchronous_commit=off", "wal_writer_delay=10s")) {
            String url = server.newDatabase();
            try (JdbcStore store = JdbcStore.open(url, SERVER)) {
                TestNode node = new TestNode(store);
                node.write(writes -> writes.transfers().add(coin(ADA)));

                server.crash();
                assertThatThrownBy(() -> node.attempt(writes -> {})).isExactlyInstanceOf(StoreException.class);
                assertThatThrownBy(node::survey).isExactlyInstanceOf(StoreException.class);
                assertThatThrownBy(() -> JdbcStore.open(url + "&password=hunter2", SERVER))
                        .isExactlyInstanceOf(StoreException.class)
                        .hasMessageContaining("cannot be reached")
                        .hasMessageNotContaining("hunter2");
                server.restart();
                node.write(writes -> writes.transfers().add(coin(ADA)));
                assertThat(Dump.of(store)).containsExactly(coin(ADA), coin(ADA));

                PlainSql.run(url, "ALTER SYSTEM SET fsync = off");
                server.restart();
                assertThatThrownBy(node::survey).isInstanceOf(StoreException.class);
                assertThatThrownBy(node::survey).hasMessageContaining("fsync is off");
                assertThatThrownBy(() -> JdbcStore.open(url, SERVER))
                        .isInstanceOf(StoreRefusedException.class)
                        .hasMessageContaining("set fsync = on");
            }
        }
    }

    @Test
    void aCommitWhoseWaitForTheStandbyIsCancelledHasNoAnswerYet() throws InterruptedException {
        try (ThrowawayPostgres server = ThrowawayPostgres.start()) {
            String url = server.newDatabase();
            try (JdbcStore store = JdbcStore.open(url, SERVER)) {
                TestNode node = new TestNode(store);
                Batch batch = node.next(writes -> writes.transfers().add(coin(ADA)), Reads.NONE);
                PlainSql.run(url, "ALTER SYSTEM SET synchronous_standby_names = 'absent'");
                server.restart();
                assertThatThrownBy(node::survey).isInstanceOf(StoreException.class);
                PlainSql.await(url, "EXISTS (SELECT FROM pg_stat_activity WHERE wait_event = 'CheckpointerMain')");

                for (String send : List.of("the first send", "a repeat")) {
                    var answer = CompletableFuture.supplyAsync(() -> store.commit(batch));
                    PlainSql.await(
                            url, "(SELECT pg_cancel_backend(pid) FROM pg_stat_activity WHERE wait_event = 'SyncRep')");
                    assertThatThrownBy(answer::join, send).hasMessageContaining("wait for the standby was cancelled");
                }

                PlainSql.run(url, "ALTER SYSTEM RESET synchronous_standby_names", "SELECT pg_reload_conf()");
                node.commit(batch);
                assertThat(Dump.of(store)).containsExactly(coin(ADA));
            }
        }
    }

    @Test
    void aPrimaryThatIsBehindButHasLostItsStandbyCannotDeclareALoss() throws InterruptedException {
        try (ThrowawayPostgres server = ThrowawayPostgres.start()) {
            String url = server.newDatabase();
            try (JdbcStore store = JdbcStore.open(url, SERVER)) {
                TestNode node = new TestNode(store);
                node.write(writes -> {});
                PlainSql.run(
                        url, "UPDATE node SET last_batch = 0", "ALTER SYSTEM SET synchronous_standby_names = 'absent'");
                server.restart();
                assertThatThrownBy(node::survey).isInstanceOf(StoreException.class);
                PlainSql.await(url, "EXISTS (SELECT FROM pg_stat_activity WHERE wait_event = 'CheckpointerMain')");

                for (String send : List.of("the first send", "a repeat, which finds the first one's record")) {
                    var answer = CompletableFuture.supplyAsync(() -> node.attempt(writes -> {}));
                    PlainSql.await(
                            url, "(SELECT pg_cancel_backend(pid) FROM pg_stat_activity WHERE wait_event = 'SyncRep')");
                    assertThatThrownBy(answer::join, send).hasMessageContaining("wait for the standby was cancelled");
                }
            }
        }
    }

    @Test
    void aHostThatIsMadeReadOnlyIsPassedOver() {
        try (ThrowawayPostgres first = ThrowawayPostgres.start();
                ThrowawayPostgres second = ThrowawayPostgres.start()) {
            PlainSql.run(first.newDatabase(), "ALTER SYSTEM SET default_transaction_read_only = on");
            first.restart();
            String secondUrl = second.newDatabase();

            try (JdbcStore both =
                    JdbcStore.open(secondUrl.replace("//", "//127.0.0.1:" + first.port() + ","), SERVER)) {
                new TestNode(both);
            }

            assertThat(PlainSql.value(secondUrl, "SELECT game FROM world")).isEqualTo("meadow");
        }
    }

    @Test
    void aHostThatComesBackAsAStandbyIsPassedOver() throws IOException {
        try (ThrowawayPostgres first = ThrowawayPostgres.start();
                JdbcStore onlyFirst = JdbcStore.open(first.newDatabase(), SERVER);
                ThrowawayPostgres second = ThrowawayPostgres.start()) {
            String secondUrl = second.newDatabase();
            JdbcStore.open(secondUrl, SERVER).close();
            String bothUrl = secondUrl.replace("//", "//127.0.0.1:" + first.port() + ",");
            try (JdbcStore both = JdbcStore.open(bothUrl, SERVER)) {
                new TestNode(both);
                assertThat(onlyFirst.game()).contains("meadow");

                Files.createFile(Path.of(PlainSql.value(bothUrl, "SHOW data_directory"), "standby.signal"));
                first.restart();

                assertThatThrownBy(onlyFirst::game).isInstanceOf(StoreException.class);
                assertThatThrownBy(onlyFirst::game).hasMessageContaining("is a standby");
                assertThatThrownBy(both::game).isInstanceOf(StoreException.class);
                assertThat(both.game())
                        .as("of the second host, which no game has used")
                        .isEmpty();
            }
        }
    }

    @Test
    void aSilentHostDoesNotDelayTheReturnToAPrimaryThatWasOnlyOutOfReach() throws IOException {
        InetSocketAddress primary = new InetSocketAddress("127.0.0.1", SharedPostgres.SERVER.port());
        try (FaultProxy way = new FaultProxy(primary);
                ServerSocket silent = new ServerSocket(0, 50, primary.getAddress());
                JdbcStore store = JdbcStore.open(
                        SharedPostgres.SERVER
                                        .newDatabase()
                                        .replace(
                                                ":" + primary.getPort(),
                                                ":" + way.port() + ",127.0.0.1:" + silent.getLocalPort())
                                + "&connectTimeout=600",
                        SERVER)) {
            new TestNode(store);
            CompletableFuture<?> call;
            try (ServerSocket deadEnd = new ServerSocket(0, 50, primary.getAddress())) {
                way.moveTo(new InetSocketAddress(primary.getAddress(), deadEnd.getLocalPort()));
                way.cut();
                assertThatThrownBy(store::game).isInstanceOf(StoreException.class);
                call = CompletableFuture.supplyAsync(store::game);
                deadEnd.accept().close();
                way.moveTo(primary);
            }

            assertThat(call).succeedsWithin(Duration.ofSeconds(30));
        }
    }

    @Test
    void aUserWhoMayNotSeeTheStandbysCanMigrateAndChooseAHost() {
        String admin = SharedPostgres.SERVER.newDatabase();
        PlainSql.run(
                admin,
                "CREATE USER blinkered",
                "GRANT ALL ON SCHEMA public TO blinkered",
                "REVOKE ALL ON pg_stat_replication FROM PUBLIC");
        String url = admin.replace("user=postgres", "user=blinkered");

        try (JdbcStore store = JdbcStore.open(SharedPostgres.SERVER.withHost(url, SharedPostgres.SERVER), SERVER)) {
            new TestNode(store).write(writes -> writes.transfers().add(coin(ADA)));
            assertThat(Dump.of(store)).containsExactly(coin(ADA));
        }
    }

    @Test
    void synchronousCommitIsRaisedToOnAndNeverLowered() {
        assertThat(synchronousCommitGiven("off")).isEqualTo("on");
        assertThat(synchronousCommitGiven("local")).isEqualTo("on");
        assertThat(synchronousCommitGiven("remote_apply")).isEqualTo("remote_apply");
    }

    private static String synchronousCommitGiven(String setting) {
        String url = SharedPostgres.SERVER.newDatabase() + "&options=-c%20synchronous_commit=" + setting;
        try (JdbcStore store = JdbcStore.open(url, SERVER)) {
            PlainSql.run(url, "ALTER TABLE node ADD seen text DEFAULT current_setting('synchronous_commit')");
            new TestNode(store);
            return PlainSql.value(url, "SELECT seen FROM node");
        }
    }

    @Test
    void aMissingDatabaseAndOneThatIsNotUtf8AreRefused() {
        String url = SharedPostgres.SERVER.newDatabase();
        String latin = url.replaceFirst("/db\\d+", "/latin") + "&password=hunter2";

        assertThatThrownBy(() -> JdbcStore.open(latin, SERVER))
                .isInstanceOf(StoreRefusedException.class)
                .hasMessageContaining("does not exist")
                .hasMessageNotContaining("hunter2");
        PlainSql.run(url, "CREATE DATABASE latin ENCODING 'LATIN1' TEMPLATE template0");
        assertThatThrownBy(() -> JdbcStore.open(latin, SERVER))
                .isInstanceOf(StoreRefusedException.class)
                .hasMessageContaining("LATIN1");
    }

    @Test
    void serversThatStartTogetherMigrateOnceAndGetDistinctNodes() {
        String url = SharedPostgres.SERVER.newDatabase();

        List<CompletableFuture<Long>> nodes = LongStream.range(0, 4)
                .mapToObj(server -> CompletableFuture.supplyAsync(
                        () -> {
                            try (JdbcStore store = JdbcStore.open(url, server)) {
                                return new TestNode(store, server).id.value();
                            }
                        },
                        task -> new Thread(task).start()))
                .toList();

        assertThat(nodes.stream().map(CompletableFuture::join)).containsExactlyInAnyOrder(1L, 2L, 3L, 4L);
    }
}
