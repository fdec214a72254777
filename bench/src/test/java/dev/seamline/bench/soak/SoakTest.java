package dev.seamline.bench.soak;

import static org.assertj.core.api.Assertions.assertThat;

import dev.seamline.cli.chaos.Database;
import dev.seamline.client.SeamlineClient;
import dev.seamline.server.Seamline;
import dev.seamline.server.Server;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIf;

class SoakTest {
    private static final long MB = 1 << 20;

    @Test
    void warmUpASpikeAndASawtoothAreFlat() {
        assertThat(grown(minute ->
                        sample(minute < 10 ? 10 * minute : 100, minute == 25 ? 900 : 9, 300 + minute % 2 * 300)))
                .isEmpty();
    }

    @Test
    void aLeakASlowdownAndAGrowingTableAreEachFound() {
        assertThat(grown(minute -> sample(50 + 2 * minute, 9, 0))).containsExactly("heap MB");
        assertThat(grown(minute -> sample(50, 9 + minute, 0))).containsExactly("p99 ms");
        assertThat(grown(minute -> sample(50, 9, 300 * minute))).containsExactly("outbox rows");
    }

    @Test
    @EnabledIf("dev.seamline.verify.postgres.ThrowawayPostgres#availableForTests")
    void aMissingGrantShowsEvenWhereADoubledOneMakesUpTheCount() throws Exception {
        try (Database database = new Database(null)) {
            try (Server server = Seamline.server(Town.game(100))
                            .authenticator(Optional::of)
                            .db(database.url())
                            .port(0)
                            .start();
                    SeamlineClient ada = SeamlineClient.connect(server.uri(), "ada")) {
                ada.act(new Town.Dig(5)).join();
                ada.act(new Town.Dig(5)).join();
            }

            assertThat(toldOf(5, 5).violations(database.url(), "a")).isEmpty();
            assertThat(toldOf(5, 7).violations(database.url(), "a"))
                    .containsExactly(
                            "ada was told of 12 coin in 2 grants, but the ledger has 10 in 2 and the wallet 10.");
            assertThat(toldOf().violations(database.url(), "a")).hasSize(1);
            assertThat(TableSize.ofAll(database.url()))
                    .anyMatch(table -> table.name().equals("entity_row") && table.rows() > 0);
        }
    }

    private static Earnings toldOf(int... amounts) {
        Earnings earnings = new Earnings();
        IntStream.of(amounts).forEach(amount -> earnings.add("ada", Town.COIN, amount));
        return earnings;
    }

    private static Sample sample(long heapMb, double p99Ms, long outboxRows) {
        return new Sample(
                0, 1, 1, p99Ms, new Town.Memory(heapMb * MB, MB, MB), List.of(new TableSize("outbox", outboxRows, MB)));
    }

    private static List<String> grown(IntFunction<Sample> atMinute) {
        return Trend.of(IntStream.range(0, 30).mapToObj(atMinute).toList()).stream()
                .filter(Trend::grew)
                .map(Trend::figure)
                .toList();
    }
}
