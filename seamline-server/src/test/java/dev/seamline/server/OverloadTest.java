package dev.seamline.server;

import static dev.seamline.server.TestServers.get;
import static dev.seamline.server.TestServers.soon;
import static dev.seamline.server.TestServers.sqlite;
import static org.assertj.core.api.Assertions.assertThat;

import dev.seamline.client.ActionResult;
import dev.seamline.client.ClientListener;
import dev.seamline.client.ClientOptions;
import dev.seamline.client.SeamlineClient;
import dev.seamline.protocol.Json;
import dev.seamline.protocol.Outcome;
import dev.seamline.protocol.Payload;
import dev.seamline.server.base.time.Monotonic;
import java.net.URI;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A server in a small heap gets ten times what it can take, of actions, calls and logins at once. */
class OverloadTest {
    private static final int NODES = 2;
    private static final int OVERLOAD = 10;

    /** Each acts every 50 ms, whether it is answered or not. */
    private static final int FLOODERS = OVERLOAD * NODES * 50 / Quarry.DIG_MS;

    private static final int STORMERS = OVERLOAD * 16 * 1_000 / Quarry.STORM_LOGIN_MS;
    private static final int OPEN_ORDERS = 8;
    private static final Payload LARGE_DIG = new Payload("Dig", "{\"note\":\"" + "x".repeat(15_000) + "\"}");

    @TempDir
    Path folder;

    private final TestServers rig = new TestServers();
    private final Map<String, List<CompletableFuture<ActionResult>>> answers = new ConcurrentHashMap<>();
    private final AtomicInteger loginsPutOff = new AtomicInteger();
    private URI uri;

    @AfterEach
    void closeAll() {
        rig.close();
    }

    @Test
    void itShedsServesThePoliteRecoversAndLosesNothingThatItAcknowledged() throws Exception {
        String db = sqlite(folder);
        ServerProcess server = rig.own(new ServerProcess(
                // When a busy machine stalls the nodes, the queues of each may rightly hold 48 MiB.
                List.of("-Xmx160m", "-XX:+ExitOnOutOfMemoryError"),
                Quarry.class,
                folder,
                "--db=" + db,
                "--port=0",
                "--nodes=" + NODES,
                "--gateways=1",
                "--hello-timeout-ms=60000",
                "--limit.open-orders=" + OPEN_ORDERS));
        uri = server.uri();
        Api api = new Api(uri.getPort(), Api.TOKEN);
        SeamlineClient polite = connect("polite", ClientOptions.Checking.RESEND);
        List<SeamlineClient> flooders = IntStream.range(0, FLOODERS)
                .mapToObj(i -> connect("flooder" + i, ClientOptions.Checking.LOOKUP))
                .toList();

        long startMs = Monotonic.nowMs();
        List<Future<?>> flood = IntStream.range(0, FLOODERS)
                .<Future<?>>mapToObj(i -> flood(flooders.get(i), i))
                .toList();
        List<SeamlineClient> storm =
                IntStream.range(0, STORMERS).mapToObj(this::storm).toList();
        List<CompletableFuture<Api.Answer>> calls = IntStream.range(0, OVERLOAD * OPEN_ORDERS)
                .mapToObj(i -> credit(api, i))
                .toList();
        List<Long> politeMs = new ArrayList<>();
        while (politeMs.size() < 5 || loginsPutOff.get() == 0 || count(Outcome.NOT_APPLIED) == 0) {
            long sentMs = Monotonic.nowMs();
            assertThat(get(noted("polite", polite.act(new Quarry.Dig("")))).applied())
                    .isTrue();
            politeMs.add(Monotonic.nowMs() - sentMs);
            assertThat(Monotonic.nowMs() - startMs)
                    .as("the time until all is shed")
                    .isLessThan(60_000);
        }
        storm.forEach(SeamlineClient::close);
        flood.forEach(task -> task.cancel(false));
        long calmMs = Monotonic.nowMs();
        long appliedInFlood = count(Outcome.APPLIED);

        soon().until(() ->
                flooders.stream().allMatch(client -> client.unanswered().isEmpty()));
        long recoveredMs = Monotonic.nowMs();
        List<Integer> statuses = calls.stream().map(call -> get(call).status()).toList();
        assertThat(statuses).contains(201, 503).containsOnly(201, 503);
        for (int i = 0; i < statuses.size(); i++) {
            // What was acknowledged is there. What was shed had run at most once.
            assertThat(get(credit(api, i)).status()).isIn(statuses.get(i) == 201 ? List.of(200) : List.of(200, 201));
        }
        SeamlineClient newcomer = connect("newcomer", ClientOptions.Checking.RESEND);
        assertThat(get(noted("newcomer", newcomer.act(new Quarry.Dig("")))).applied())
                .isTrue();
        assertThat(TestServers.status(uri.getPort(), "/readyz")).isEqualTo(200);
        Scrape metrics = Scrape.of(uri.getPort(), Api.TOKEN);
        assertThat(metrics.sum("seamline_refusals_total", "limit=waiting_work")).isPositive();
        assertThat(metrics.sum("seamline_refusals_total", "limit=waiting_logins"))
                .isPositive();
        server.close();

        assertThat(stored(db, "buyer", "gem")).isEqualTo(statuses.size());
        answers.forEach((player, own) -> assertThat(stored(db, player, "stone"))
                .as(player)
                .isEqualTo(own.stream().filter(answer -> get(answer).applied()).count()));
        TestServers.assertAuditIsClean(db);
        System.out.printf(
                "Overload: %d ms of flood applied %d actions, and %d were shed. The polite waited %s ms."
                        + " %d of %d calls and %d logins were put off. All was answered %d ms after the flood.%n",
                calmMs - startMs,
                appliedInFlood,
                count(Outcome.NOT_APPLIED),
                politeMs,
                Collections.frequency(statuses, 503),
                statuses.size(),
                loginsPutOff.get(),
                recoveredMs - calmMs);
    }

    /** It does not take a loaded machine for a dead server. */
    private SeamlineClient connect(String player, ClientOptions.Checking checking) {
        answers.put(player, new CopyOnWriteArrayList<>());
        return rig.connect(SeamlineClient.builder(uri, player)
                .options(options -> options.withResends(250, 1_000, 5)
                        .withChecking(checking)
                        .withSilenceMs(60_000)));
    }

    private CompletableFuture<ActionResult> noted(String player, CompletableFuture<ActionResult> answer) {
        answers.get(player).add(answer);
        return answer;
    }

    private Future<?> flood(SeamlineClient client, int number) {
        AtomicInteger made = new AtomicInteger();
        Runnable next = () -> {
            var unused = noted(
                    "flooder" + number,
                    number % 2 == 0
                            ? client.act(LARGE_DIG)
                            : client.act(new Quarry.Claim("k" + made.incrementAndGet())));
        };
        return client.eventLoop().scheduleAtFixedRate(next, 0, 50, TimeUnit.MILLISECONDS);
    }

    private SeamlineClient storm(int number) {
        return rig.own(SeamlineClient.builder(uri, "storm" + number)
                .listener(new ClientListener() {
                    @Override
                    public void onDisconnected(String reason) {
                        loginsPutOff.addAndGet(reason.startsWith("UNAVAILABLE") ? 1 : 0);
                    }
                })
                .connect());
    }

    private static CompletableFuture<Api.Answer> credit(Api api, int key) {
        return api.send("PUT", "/players/buyer/operations/" + key, "{'credit':{'gem':1}}");
    }

    private long count(Outcome outcome) {
        return answers.values().stream()
                .flatMap(List::stream)
                .filter(answer -> answer.isDone() && answer.join().outcome() == outcome)
                .count();
    }

    private static long stored(String db, String player, String asset) {
        return Json.LENIENT
                .readTree(TestServers.sql(db, "SELECT wallet FROM entity WHERE id = 'player/" + player + "'"))
                .path(asset)
                .asLong(0);
    }
}
