package dev.seamline.server;

import static dev.seamline.server.Api.json;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIf;
import org.junit.jupiter.api.io.TempDir;

/** Three servers on PostgreSQL, one of them a process that is killed. */
@EnabledIf(Postgres.AVAILABLE)
class ApiClusterTest {
    private static final int PLAYERS = 6;
    private static final int CALLS = 360;
    private static final int CALLERS = 24;

    private final TestServers rig = new TestServers();

    @AfterEach
    void close() {
        rig.close();
    }

    @Test
    void aResultPaysOnceHoweverOftenItIsSentAndWhoeverIsKilled(@TempDir Path folder) throws IOException {
        String db = Postgres.SHARED.newDatabase();
        ServerProcess doomed = rig.own(new ServerProcess(folder, "--db", db, "--port", "0"));
        List<Api> apis = List.of(
                new Api(rig.start(TestServers.meadow(db).apiToken(Api.TOKEN))),
                new Api(rig.start(TestServers.meadow(db).apiToken(Api.TOKEN))),
                new Api(doomed.uri().getPort(), Api.TOKEN));

        sendOneResultAHundredTimes(apis);
        streamAndKill(apis, doomed);

        TestServers.assertAuditIsClean(db);
        assertThat(doomed.log()).doesNotContain(Api.TOKEN);
    }

    private static void sendOneResultAHundredTimes(List<Api> apis) {
        String result = "{'players':[{'id':'winner','rewards':{'gold':100}}]}";
        List<CompletableFuture<Api.Answer>> answers = IntStream.range(0, 100)
                .mapToObj(i -> apis.get(i % 3).send("PUT", "/matches/final/result", result))
                .toList();
        List<Integer> statuses =
                answers.stream().map(answer -> TestServers.get(answer).status()).toList();

        // On a very slow machine, a call may run out of time.
        assertThat(statuses).isSubsetOf(200, 201, 503).contains(200);
        assertThat(Collections.frequency(statuses, 201)).isLessThanOrEqualTo(1);
        apis.forEach(api -> assertThat(api.balances("winner")).isEqualTo(json("{'gold':100}")));
    }

    private static void streamAndKill(List<Api> apis, ServerProcess doomed) {
        // The doomed server owns the players, so that calls to the others die with it too.
        for (int player = 0; player < PLAYERS; player++) {
            resend(apis.get(2), "/players/p" + player + "/operations/start", "{'credit':{'gems':1000}}");
        }
        AtomicInteger answered = new AtomicInteger();
        Queue<Integer> unanswered = new ConcurrentLinkedQueue<>();
        ExecutorService callers = Executors.newFixedThreadPool(CALLERS);
        try {
            IntStream.range(0, CALLS)
                    .mapToObj(call -> CompletableFuture.runAsync(
                            () -> {
                                if (!isAnswered(apis.get(call / 2 % 3), path(call), body(call))) {
                                    unanswered.add(call);
                                } else if (answered.incrementAndGet() == CALLS / 2) {
                                    doomed.close();
                                }
                            },
                            callers))
                    .toList()
                    .forEach(TestServers::get);
        } finally {
            callers.shutdownNow();
        }
        assertThat(unanswered).isNotEmpty();
        unanswered.forEach(call -> resend(apis.get(call % 2), path(call), body(call)));

        for (int player = 0; player < PLAYERS; player++) {
            int each = CALLS / 2 / PLAYERS;
            assertThat(apis.get(0).balances("p" + player))
                    .isEqualTo(
                            json("{'cup':" + 2 * each + ",'gems':" + (1000 - 3 * each) + ",'gold':" + 7 * each + "}"));
        }
    }

    private static int playerOf(int call) {
        return call / 6 % PLAYERS;
    }

    private static String path(int call) {
        return call % 2 == 0 ? "/matches/m" + call + "/result" : "/players/p" + playerOf(call) + "/operations/k" + call;
    }

    private static String body(int call) {
        return call % 2 == 0
                ? "{'players':[{'id':'p" + playerOf(call) + "','rewards':{'cup':1}},{'id':'p" + playerOf(call + 6)
                        + "','rewards':{'cup':1}}]}"
                : "{'debit':{'gems':3},'credit':{'gold':7}}";
    }

    private static void resend(Api api, String path, String body) {
        TestServers.soon().pollDelay(Duration.ZERO).until(() -> isAnswered(api, path, body));
    }

    private static boolean isAnswered(Api api, String path, String body) {
        int status = TestServers.get(api.send("PUT", path, body).handle((answer, failure) -> {
            if (failure != null) {
                assertThat(failure).hasCauseInstanceOf(IOException.class);
            }
            return failure == null ? answer.status() : 503;
        }));
        assertThat(status).isIn(200, 201, 503);
        return status != 503;
    }
}
