package dev.seamline.store;

import static dev.seamline.store.TestNode.ADA;
import static dev.seamline.store.TestNode.BOB;
import static dev.seamline.store.TestNode.MATCH;
import static dev.seamline.store.TestNode.NEVER_MS;
import static dev.seamline.store.TestNode.PET;
import static dev.seamline.store.TestNode.SERVER;
import static dev.seamline.store.TestNode.content;
import static dev.seamline.store.TestNode.row;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.seamline.api.EntityId;
import dev.seamline.api.Goods;
import dev.seamline.core.state.MatchStatus;
import dev.seamline.core.state.RuntimeData;
import dev.seamline.core.store.ClusterScan;
import dev.seamline.core.store.Message;
import dev.seamline.core.store.Store;
import dev.seamline.core.store.StoreException;
import dev.seamline.core.store.StoreRefusedException;
import dev.seamline.protocol.Json;
import dev.seamline.store.commit.ClusterScanSql;
import dev.seamline.store.query.Holdings;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import tools.jackson.core.JacksonException;

/** What both databases promise beyond the contract of every store. */
abstract class JdbcContract extends StoreContract {
    String url;
    JdbcStore jdbc;

    abstract String emptyDatabase();

    @Override
    Store emptyStore() {
        url = emptyDatabase();
        jdbc = JdbcStore.open(url, SERVER);
        return jdbc;
    }

    @Override
    void age(long ms) {
        PlainSql.run(
                url, "UPDATE node SET renewed_at_ms = renewed_at_ms - " + ms + ", died_at_ms = died_at_ms - " + ms);
    }

    @AfterEach
    void closeStore() {
        jdbc.close();
    }

    @Nested
    class OnSetAsideWork extends SetAsideWorkCases {
        OnSetAsideWork() {
            super(JdbcContract.this);
        }
    }

    @Test
    void aReaderWorksBesideTheServerAndCannotWrite() {
        a.create(row(ADA, a.id, 1));

        try (JdbcStore reader = JdbcStore.openReadOnly(url)) {
            assertThat(Dump.of(reader)).containsExactly(row(ADA, a.id, 1));
            assertThatThrownBy(() -> new TestNode(reader)).isInstanceOf(StoreException.class);
        }
        assertThat(a.survey().members()).hasSize(2);
    }

    @Test
    void surveysTakeTurnsAmongManyInboxes() {
        int pairs = 2 * ClusterScanSql.MAX_HOPS + 10;
        IntFunction<EntityId> player = i -> EntityId.player(Integer.toString(10_000 + i));
        List<EntityId> rewarded = List.of(player.apply(1), player.apply(pairs + 1), player.apply(2 * pairs - 1));
        a.write(writes -> IntStream.range(0, pairs).forEach(i -> {
            writes.sent().add(a.message(player.apply(2 * i), NEVER_MS));
            writes.created().add(row(player.apply(2 * i + 1), a.id, 1));
        }));
        rewarded.forEach(id -> a.send(a.message(id, NEVER_MS)));

        for (int lap = 0; lap < 2; lap++) {
            rewarded.forEach(id -> assertThat(a.survey().waiting()).containsExactly(id));
        }

        // A message that is due does not wait for its turn.
        a.send(a.message(rewarded.get(2), 1));
        assertThat(a.survey().waiting()).containsExactly(rewarded.get(0), rewarded.get(2));
    }

    @Test
    void surveysGetPastManyDueMessagesThatWakeNobody() {
        a.create(row(ADA, a.id, 1));
        a.write(writes -> IntStream.range(0, ClusterScanSql.MAX_DUE_MESSAGES + 10)
                .forEach(i -> writes.sent().add(a.message(ADA, 1))));
        a.send(a.message(BOB, 1));

        for (int lap = 0; lap < 2; lap++) {
            assertThat(a.survey()).returns(List.of(), ClusterScan::unowned).returns(true, ClusterScan::more);
            assertThat(a.survey()).returns(List.of(BOB), ClusterScan::unowned).returns(false, ClusterScan::more);
        }
    }

    @Test
    void walletsAreReadTogetherAndADamagedOneFailsAlone() {
        a.create(
                row(ADA, a.id, 1).with(content("{\"coin\":3}")),
                row(PET, a.id, 1).with(content("garbage")));
        a.send(a.message(ADA, 1, Goods.of("coin", 4)), a.message(BOB, 1, Goods.of("gem", 1)));

        Function<EntityId, Holdings> found = jdbc.ledgerQueries().holdings(Set.of(ADA, BOB, PET, MATCH), 10);

        assertThat(found.apply(ADA).balances()).isEqualTo(Map.of("coin", 7L));
        assertThat(found.apply(BOB).balances()).isEqualTo(Map.of("gem", 1L));
        assertThat(found.apply(MATCH).balances()).isEmpty();
        assertThatThrownBy(() -> found.apply(PET)).isInstanceOf(JacksonException.class);
    }

    @Test
    void failedMatchesOfEveryKindComeBeforeHealthyReviews() {
        MatchStatus playing = MatchStatus.playing(0, 1, List.of());
        MatchStatus inReview = playing.inReview(null, 1, 1);
        Map.of(
                        "A/1",
                        inReview,
                        "A/2",
                        inReview,
                        "A/3",
                        inReview.failed("threw"),
                        "A/4",
                        playing,
                        "B/1",
                        inReview,
                        "B/2",
                        playing.failed("threw"))
                .forEach((id, status) -> {
                    RuntimeData runtime = new RuntimeData();
                    runtime.match = status;
                    PlainSql.run(
                            url,
                            "INSERT INTO entity_row (id, epoch, version, state_version, wallet, pending, runtime) VALUES ('%s', 1, 1, 1, '{}', '{}', '%s')"
                                    .formatted(id, Json.STRICT.writeValueAsString(runtime)));
                });
        IntFunction<List<String>> first = limit -> jdbc.inspector().stuck(List.of("A", "B"), limit).matches().stream()
                .map(match -> match.id().text())
                .toList();

        assertThat(first.apply(2)).containsExactly("A/3", "B/2");
        assertThat(first.apply(9)).containsExactly("A/3", "B/2", "A/1", "A/2", "B/1");
    }

    @Test
    void aClosedStoreFailsItsCalls() {
        jdbc.close();

        assertThatThrownBy(a::survey).isInstanceOf(StoreException.class);
    }

    @Test
    void aNewerSchemaIsRefused() {
        jdbc.close();
        PlainSql.run(url, "UPDATE seamline_schema SET version = '99' WHERE version = '1'");

        assertThatThrownBy(() -> JdbcStore.open(url, SERVER))
                .isInstanceOf(StoreRefusedException.class)
                .hasMessageContaining("run a newer build");
        assertThatThrownBy(() -> JdbcStore.openReadOnly(url)).hasMessageContaining("run a newer build");
    }

    @Test
    void anotherProgramsDatabaseIsLeftAlone() {
        String other = emptyDatabase();
        PlainSql.run(other, "CREATE TABLE invoice (id integer)");

        assertThatThrownBy(() -> JdbcStore.open(other, SERVER))
                .isInstanceOf(StoreRefusedException.class)
                .hasMessageContaining("another program");
        assertThatThrownBy(() -> JdbcStore.openReadOnly(other))
                .isInstanceOf(StoreRefusedException.class)
                .hasMessageContaining("lacks this build's tables");
    }

    @Test
    void aDamagedMessageDoesNotStopItsReceiver() {
        Message sound = a.message(ADA, 1);
        a.send(sound, a.message(ADA, 1));
        PlainSql.run(url, "UPDATE message SET goods = 'garbage' WHERE number = 2");

        assertThat(a.claim(ADA).messages()).containsExactly(sound);
    }

    @Test
    void anyOtherFailureIsAStoreExceptionAndTheBatchCanBeSentAgain() {
        PlainSql.run(url, "ALTER TABLE ledger RENAME TO away");
        assertThatThrownBy(() -> a.write(writes -> writes.transfers().add(TestNode.coin(ADA))))
                .isExactlyInstanceOf(StoreException.class);
        PlainSql.run(url, "ALTER TABLE away RENAME TO ledger");

        a.write(writes -> writes.transfers().add(TestNode.coin(ADA)));

        assertThat(Dump.of(store)).containsExactly(TestNode.coin(ADA));
    }
}
