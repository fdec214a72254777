package dev.seamline.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.seamline.store.outbox.Claim;
import dev.seamline.store.outbox.Deliveries;
import dev.seamline.store.outbox.Undelivered;
import dev.seamline.verify.postgres.ThrowawayPostgres;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The races between two servers, one step at a time. */
class DeliveriesTest {
    private static final String SINK = "sink:a";
    private static final long HOUR_MS = 3_600_000;

    @TempDir
    Path folder;

    private JdbcStore store;
    private Deliveries deliveries;

    @AfterEach
    void close() {
        if (store != null) {
            store.close();
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aServerThatRoutesLateDoesNotBringADeliveredEventBack(boolean postgres) {
        Deliveries.News late = routeOneEvent(postgres);
        deliveries.record(List.of(new Claim.Done(claim(HOUR_MS))));

        deliveries.route(
                new Deliveries.News(late.nowMs() + 1, late.events(), late.targets()),
                List.of(new Deliveries.Route("e", SINK)));

        assertThat(store.undelivered().list(Undelivered.ANY, false, 9)).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aClaimWhoseLeaseHasEndedCannotSpoilTheNext(boolean postgres) {
        routeOneEvent(postgres);
        Claim stale = claim(0);
        Claim current = claim(HOUR_MS);
        assertThat(deliveries.claim(SINK, 9, HOUR_MS)).isEmpty();

        deliveries.record(List.of(new Claim.Failed(stale, "late", null)));
        assertThat(store.undelivered().list(SINK, true, 9)).isEmpty();

        deliveries.record(List.of(new Claim.Answered(current, "first")));
        deliveries.record(List.of(new Claim.Answered(stale, "second")));
        assertThat(deliveries.claim(Deliveries.REPLIES, 9, HOUR_MS))
                .extracting(Claim::answer)
                .containsExactly("first");
    }

    private Deliveries.News routeOneEvent(boolean postgres) {
        assumeTrue(!postgres || ThrowawayPostgres.availableForTests());
        String url = postgres ? SharedPostgres.SERVER.newDatabase() : "jdbc:sqlite:" + folder.resolve("world.db");
        store = JdbcStore.open(url, 1);
        deliveries = store.deliveries();
        PlainSql.run(url, "INSERT INTO outbox (id, type, body, at_ms) VALUES ('e', 'T', '{}', 1)");
        Deliveries.News news = deliveries.news(9);
        deliveries.route(news, List.of(new Deliveries.Route("e", SINK)));
        return news;
    }

    private Claim claim(long leaseMs) {
        return deliveries.claim(SINK, 9, leaseMs).get(0);
    }
}
