package dev.seamline.server;

import static dev.seamline.server.TestServers.assertAuditIsClean;
import static dev.seamline.server.TestServers.get;
import static dev.seamline.server.TestServers.soon;
import static org.assertj.core.api.Assertions.assertThat;

import dev.seamline.client.SeamlineClient;
import dev.seamline.core.config.Limit;
import dev.seamline.protocol.Json;
import dev.seamline.server.WorkloadGame.Trader;
import dev.seamline.server.node.NodeStatus;
import dev.seamline.verify.postgres.ThrowawayPostgres;
import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** Backs up and restores a busy world with the commands in docs/backup.md. */
@DisabledOnOs(OS.WINDOWS)
class BackupTest {
    private static final Pattern SHELL_BLOCK = Pattern.compile("(?s)```sh\\R(.*?)```");
    private static final String TWIN = "twin";
    private static final int TRADERS = 4;
    private static final int INPUT_WINDOW = 32;

    @AutoClose
    private final TestServers rig = new TestServers();

    @TempDir
    private Path folder;

    private final Map<String, String> environment = new HashMap<>();

    @Test
    void onSqlite() throws Exception {
        Assumptions.assumeTrue(Boolean.getBoolean("seamline.noSkips") || shell("command -v sqlite3") == 0);
        backUpAndRestore(
                "jdbc:sqlite:" + folder.resolve(".seamline/world.db"),
                "VACUUM INTO",
                "cp backup.db",
                "jdbc:sqlite:" + folder.resolve("restored/world.db"));
    }

    /** As a user who is no superuser, and not the one whose tables are in the backup. */
    @Test
    void onPostgres() throws Exception {
        String live = Databases.POSTGRES.create(folder);
        TestServers.sql(live, "CREATE ROLE restorer LOGIN CREATEDB IN ROLE pg_read_all_data");
        URI address = URI.create(live.substring("jdbc:".length()));
        environment.putAll(Map.of(
                "PATH",
                ThrowawayPostgres.binary("pg_dump").getParent() + File.pathSeparator + System.getenv("PATH"),
                "PGHOST",
                address.getHost(),
                "PGPORT",
                "" + address.getPort(),
                "PGUSER",
                "restorer",
                "PGDATABASE",
                address.getPath().substring(1)));
        backUpAndRestore(
                live,
                "pg_dump",
                "pg_restore",
                "jdbc:postgresql://" + address.getAuthority() + "/restored?user=restorer");
    }

    private void backUpAndRestore(String liveDb, String backUp, String restore, String restoredDb) throws Exception {
        // With so long a lease, only the copy could be the cause of an eviction.
        Server live = rig.start(server(liveDb).limit(Limit.LEASE_MS, 60_000));
        List<Trader> traders = IntStream.range(0, TRADERS)
                .mapToObj(i -> new Trader(rig, live.uri(), "trader" + i, "trader" + (i + 1) % TRADERS).start())
                .toList();
        awaitPlay(live, traders);

        TestServers.sql(liveDb, """
                INSERT INTO entity_row (id, epoch, version, state_version, wallet, pending, runtime)
                VALUES ('player/long', 1, 0, 0, '{}', '{}', '{"revi') RETURNING id""");
        TestServers.sql(liveDb, """
                INSERT INTO entity_chunk (entity, field, place, text)
                VALUES ('player/long', 3, 1, 'sion":1}') RETURNING place""");
        Map<Trader, Long> told = each(traders, Trader::earnedSoFar);
        runFromTheManual(backUp);
        Trader latecomer = new Trader(rig, live.uri(), "latecomer", "trader0");
        Trader twin = new Trader(rig, live.uri(), TWIN, "trader0");
        get(latecomer.earn());
        get(twin.earn());
        runFromTheManual(restore);

        assertAuditIsClean(restoredDb);
        told.forEach((trader, count) ->
                assertThat(storedEarnings(restoredDb, trader)).isGreaterThanOrEqualTo(count));
        assertThat(TestServers.sql(restoredDb, "SELECT runtime FROM entity WHERE id = 'player/long'"))
                .isEqualTo("{\"revision\":1}");
        assertThat(TestServers.sql(restoredDb, "SELECT holder FROM entity_balance"))
                .isNotNull();
        rehearse(restoredDb, live);

        // The clients get far ahead of the backup, and have actions open when their world is replaced.
        awaitPlay(live, traders);
        live.close();
        soon().until(() -> traders.stream().noneMatch(trader -> trader.client.isConnected()));
        Map<Trader, Long> toldInAll = each(traders, Trader::earnedSoFar);
        Map<Trader, Long> kept = each(traders, trader -> storedEarnings(restoredDb, trader));
        kept.forEach((trader, count) -> assertThat(count).isLessThan(toldInAll.get(trader)));
        Server restored = rig.start(server(restoredDb).port(live.port()));

        soon().until(() -> traders.stream().allMatch(trader -> trader.client.isConnected()));
        awaitPlay(restored, traders);
        traders.forEach(Trader::rest);
        for (Trader trader : traders) {
            assertInStep(trader, kept.get(trader) + trader.earnedSoFar() - toldInAll.get(trader));
        }
        // The store has never heard of this player or its session.
        soon().until(latecomer.client::isConnected);
        assertInStep(latecomer, 0);
        // Its session's number and its action's sequence were given again, to the visitor of the rehearsal.
        soon().until(twin.client::isConnected);
        assertInStep(twin, 1);
        assertAuditIsClean(restoredDb);
    }

    private static ServerBuilder server(String db) {
        return WorkloadGame.server(db).limit(Limit.INPUT_WINDOW, INPUT_WINDOW);
    }

    /** A server on the copy takes over from the live nodes that it lists, and the live ones notice nothing. */
    private void rehearse(String restoredDb, Server live) {
        List<Long> liveNodes = live.nodes().stream().map(NodeStatus::id).toList();
        try (Server copy = server(restoredDb).limit(Limit.LEASE_MS, 1_000).start();
                SeamlineClient visitor =
                        SeamlineClient.builder(copy.uri(), TWIN).connect()) {
            assertThat(get(visitor.act(new WorkloadGame.Earn(1))).applied()).isTrue();
            soon().until(
                            () -> TestServers.sql(restoredDb, "SELECT min(id) FROM node WHERE alive"),
                            id -> !liveNodes.contains(Long.valueOf(id)));
            assertThat(List.of(copy.counts().peers(), live.counts().peers())).containsOnly(0);
        }
        assertThat(live.nodes()).extracting(NodeStatus::id).isEqualTo(liveNodes);
    }

    /** Waits until bodies were handed off, and each player has traded and played some more rounds. */
    private static void awaitPlay(Server server, List<Trader> traders) {
        long handoffs = server.counts().handoffs();
        Map<Trader, Long> trades = each(traders, trader -> trader.tradesDone.get());
        Map<Trader, Long> earned = each(traders, Trader::earnedSoFar);
        soon().until(() -> server.counts().handoffs() >= handoffs + TRADERS
                && traders.stream()
                        .allMatch(trader -> trader.tradesDone.get() > trades.get(trader)
                                && trader.earnedSoFar() > earned.get(trader) + 8));
    }

    /** Its actions, its status, its events and its inputs all work, and are those of the restored world. */
    private static void assertInStep(Trader trader, long earned) {
        long nonce = get(trader.earn());
        soon().untilAsserted(() -> {
            assertThat(trader.client
                            .status()
                            .orElseThrow()
                            .state(WorkloadGame.Hero.class)
                            .earned())
                    .isEqualTo(earned + 1);
            assertThat(trader.lastNonceHeard).hasValue(nonce);
        });
        long input = soon().until(() -> trader.client.input(new WorkloadGame.Walk(1)), sequence -> sequence > 0);
        soon().until(() -> trader.appliedInput() == input);
        assertThat(trader.surprises).isEmpty();
    }

    private static long storedEarnings(String db, Trader trader) {
        String state = TestServers.sql(db, "SELECT state FROM entity WHERE id = '" + trader.id + "'");
        return Json.STRICT.readValue(state, WorkloadGame.Hero.class).earned();
    }

    private static Map<Trader, Long> each(List<Trader> traders, Function<Trader, Long> count) {
        return traders.stream().collect(Collectors.toMap(trader -> trader, count));
    }

    private void runFromTheManual(String part) throws IOException, InterruptedException {
        String commands = SHELL_BLOCK
                .matcher(Files.readString(Path.of("../docs/backup.md")))
                .results()
                .map(block -> block.group(1))
                .filter(block -> block.contains(part))
                .findFirst()
                .orElseThrow();
        int status = shell(commands);
        assertThat(status).as(Files.readString(folder.resolve("shell.log"))).isZero();
    }

    private int shell(String commands) throws IOException, InterruptedException {
        ProcessBuilder shell = new ProcessBuilder("sh", "-ec", commands)
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(folder.resolve("shell.log").toFile());
        shell.environment().putAll(environment);
        return shell.start().waitFor();
    }
}
