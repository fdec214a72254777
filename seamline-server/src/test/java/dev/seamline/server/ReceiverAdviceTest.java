package dev.seamline.server;

import static dev.seamline.server.TestServers.get;
import static dev.seamline.server.TestServers.soon;
import static dev.seamline.server.TestServers.sql;
import static org.assertj.core.api.Assertions.assertThat;

import dev.seamline.client.SeamlineClient;
import dev.seamline.store.JdbcStore;
import dev.seamline.store.outbox.Undelivered;
import java.io.IOException;
import java.nio.file.Path;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** A receiver says when to come back, or not to. */
class ReceiverAdviceTest {
    private static final MockEndpoint.Behaviour ACCEPT = MockEndpoint.status(200, "");

    private final TestServers rig = new TestServers();
    /** What a broker beside the webhook got, by ID. It shows that the outbox has dealt with an event. */
    private final Map<String, String> witnessed = new ConcurrentHashMap<>();

    @TempDir
    Path folder;

    private String db;
    private MockEndpoint receiver;
    private Server server;
    private SeamlineClient ada;
    private Undelivered undelivered;

    @AfterEach
    void close() {
        rig.close();
    }

    @ParameterizedTest
    @EnumSource
    void aWebhookThatAsksForTimeGetsNothingUntilThenEvenAfterARestart(Databases database) throws IOException {
        start(database, "--webhooks", retryAfter(429, "600"));
        report(1);
        assertThat(awaitFailure("HTTP 429").dueInMs()).isBetween(500_000L, 600_000L);

        receiver.become(ACCEPT);
        restart("--webhooks");
        reportTwoMore();
        assertThat(receiver.posts).hasSize(1);

        sql(db, "UPDATE outbox_delivery SET due_at_ms = due_at_ms - 600000");
        sql(db, "UPDATE outbox_pause SET until_ms = until_ms - 600000");
        soon().until(() -> receiver.accepted.size() == 3);
    }

    @Test
    void aDateIsWaitedForAndAnEventThatFailsAloneHoldsUpNoOther() throws IOException {
        String date = DateTimeFormatter.RFC_1123_DATE_TIME.format(
                ZonedDateTime.now(ZoneOffset.UTC).plusMinutes(10));
        start(Databases.SQLITE, "--webhooks", retryAfter(409, date));
        report(1);
        assertThat(awaitFailure("HTTP 409").dueInMs()).isBetween(400_000L, 601_000L);

        receiver.become(ACCEPT);
        report(2);
        soon().until(() -> receiver.accepted.size() == 1);
    }

    @ParameterizedTest
    @EnumSource
    void aWebhookThatIsGoneIsLeftAloneAndLosesNoEvent(Databases database) throws IOException {
        start(database, "--webhooks", MockEndpoint.status(410, ""));
        report(1);
        assertThat(awaitFailure("HTTP 410").dueInMs()).as("a dead letter").isNull();

        receiver.become(ACCEPT);
        restart("--webhooks");
        reportTwoMore();
        assertThat(receiver.posts).hasSize(1);
        Operator operator = new Operator(server, Api.TOKEN);
        soon().untilAsserted(() -> assertThat(operator.read("trouble").required("targets"))
                .filteredOn(target -> target.path("disabled").asBoolean())
                .singleElement()
                .returns("sink:crm", target -> target.required("target").asString())
                .returns(2, target -> target.required("waiting").asInt()));

        operator.call("POST", "dead-letters/retry", "{'target':'sink:crm'}").is(200);
        soon().until(() -> receiver.accepted.size() == 3);
    }

    @Test
    void aServiceIsGivenAMinuteAndACallThatWouldWaitLongerFails() throws IOException {
        start(Databases.SQLITE, "--services", retryAfter(503, "60"));
        get(ada.act(new Outpost.Ask("crm", "patient")));
        assertThat(awaitFailure("HTTP 503").dueInMs()).isBetween(10_000L, 60_000L);

        receiver.become(retryAfter(429, "61"));
        get(ada.act(new Outpost.Ask("crm", "hurried")));
        awaitReply("HTTP 429, and it asks for a wait of 61 s");
        receiver.become(MockEndpoint.status(410, "closed"));
        get(ada.act(new Outpost.Ask("crm", "late")));
        awaitReply("HTTP 410: closed");
        assertThat(receiver.posts).hasSize(3);
    }

    private void start(Databases database, String flag, MockEndpoint.Behaviour first) throws IOException {
        db = database.create(folder);
        receiver = rig.own(new MockEndpoint(first));
        restart(flag);
        undelivered = rig.own(JdbcStore.openBeside(db)).undelivered();
    }

    private void restart(String flag) {
        if (server != null) {
            ada.close();
            server.close();
        }
        server = rig.start(Seamline.server(Outpost.game())
                .db(db)
                .port(0)
                .nodes(1)
                .apiToken(Api.TOKEN)
                .broker("witness", event -> witnessed.put(event.id(), event.json()))
                .flags(receiver.flags(flag, "crm").toArray(String[]::new)));
        ada = rig.connect(server.uri(), "ada");
    }

    private void report(int number) {
        get(ada.act(new Outpost.Report(number)));
        soon().until(() -> witnessed.size() == number);
    }

    /** Once the second is through, the first has had its turn with every target. */
    private void reportTwoMore() {
        List.of(2, 3).forEach(this::report);
        assertThat(sql(db, "SELECT sum(tries) FROM outbox_delivery WHERE target = 'sink:crm'"))
                .isEqualTo("1");
    }

    private Undelivered.Entry awaitFailure(String problem) {
        return soon().until(
                        () -> undelivered.list(Undelivered.ANY, false, 9).stream()
                                .filter(entry -> problem.equals(entry.problem()))
                                .toList(),
                        failed -> !failed.isEmpty())
                .get(0);
    }

    private void awaitReply(String words) {
        soon().until(() ->
                witnessed.values().stream().anyMatch(json -> json.contains("\"ok\":false") && json.contains(words)));
    }

    private static MockEndpoint.Behaviour retryAfter(int status, String when) {
        return exchange -> {
            exchange.getResponseHeaders().set("Retry-After", when);
            exchange.sendResponseHeaders(status, -1);
        };
    }
}
