package dev.seamline.store;

import static dev.seamline.store.TestNode.SERVER;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import dev.seamline.core.store.Batch;
import dev.seamline.core.store.CommitResult;
import dev.seamline.core.store.Fenced;
import dev.seamline.core.store.Reads;
import dev.seamline.core.store.Store;
import dev.seamline.core.store.StoreRefusedException;
import dev.seamline.store.query.Losses.Gap;
import dev.seamline.store.query.Losses.Loss;
import java.nio.file.Path;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.assertj.core.groups.Tuple;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Each state that a loss of commits can leave the node table in, and some that only look like one. */
class LossesTest {
    @TempDir
    Path folder;

    @AutoClose
    private JdbcStore store;

    private String url;
    private TestNode first;
    private TestNode second;

    private void commitTwice(TestDatabase database) {
        url = database.empty(folder);
        store = JdbcStore.open(url, SERVER);
        first = new TestNode(store);
        second = new TestNode(store);
        first.write(writes -> {});
        first.write(writes -> {});
    }

    private void restart() {
        store.close();
        store = JdbcStore.open(url, SERVER + 1);
    }

    private static void assertStopped(CommitResult result) {
        assertThat(((Fenced) result).reason()).startsWith(Fenced.STORE_WENT_BACK);
    }

    private static void assertRefused(ThrowingCallable call, String cure) {
        assertThatThrownBy(call)
                .isInstanceOf(StoreRefusedException.class)
                .hasMessageStartingWith(Fenced.STORE_WENT_BACK)
                .hasMessageContaining(cure);
    }

    private void assertOnRecord(Tuple... nodeAcknowledgedAndStored) {
        assertThat(store.losses().all())
                .flatMap(Loss::nodes)
                .extracting(Gap::node, Gap::acknowledgedBatch, Gap::storedBatch)
                .containsExactly(nodeAcknowledgedAndStored);
    }

    @ParameterizedTest
    @EnumSource
    void aLossFencesEveryNodeAndKeepsServersOutUntilItIsAccepted(TestDatabase database) {
        commitTwice(database);
        PlainSql.run(url, "UPDATE node SET last_batch = 1 WHERE id = 1");

        assertStopped(first.attempt(writes -> {}));
        assertStopped(second.attempt(writes -> {}));
        assertOnRecord(tuple(1L, 2L, 1L));
        assertRefused(this::restart, "'loss accept 1'");

        try (JdbcStore beside = JdbcStore.openBeside(url)) {
            beside.losses().accept(1);
            assertThat(PlainSql.value(url, "SELECT count(*) FROM node WHERE alive"))
                    .isEqualTo("0");
            restart();
            TestNode next = new TestNode(store);
            beside.losses().accept(1);
            next.write(writes -> {});

            PlainSql.run(url, "UPDATE node SET last_batch = 0 WHERE id = 3");
            assertStopped(next.attempt(writes -> {}));
        }
        assertOnRecord(tuple(1L, 2L, 1L), tuple(3L, 1L, 0L));
        assertRefused(this::restart, "'loss accept 2'");
    }

    @ParameterizedTest
    @EnumSource
    void anEvictionDoesNotHideALoss(TestDatabase database) {
        commitTwice(database);
        PlainSql.run(url, "UPDATE node SET last_batch = 1 WHERE id = 1");
        store.evict(second.id, first.id, 0);

        assertStopped(first.attempt(writes -> {}));
        assertOnRecord(tuple(1L, 2L, 1L));
    }

    @ParameterizedTest
    @EnumSource
    void aRejoinFindsWhatWasLostOfTheNodeBefore(TestDatabase database) {
        commitTwice(database);
        first.leave();
        PlainSql.run(url, "UPDATE node SET last_batch = 1, alive = TRUE WHERE id = 1");

        assertRefused(() -> new TestNode(store), "'loss accept 1'");
        assertOnRecord(tuple(1L, 2L, 1L));
    }

    @ParameterizedTest
    @EnumSource
    void aLostJoinIsFoundWhenItsIdIsIssuedAgain(TestDatabase database) {
        commitTwice(database);
        PlainSql.run(url, "DELETE FROM node WHERE id = 2", "UPDATE world SET last_node = 1");

        assertRefused(() -> new TestNode(store), "'loss accept 1'");
        assertOnRecord(tuple(2L, 0L, null));
    }

    @ParameterizedTest
    @EnumSource
    void aLostJoinIsFoundWhetherOrNotAnotherServerHasItsIdNow(TestDatabase database) {
        commitTwice(database);
        PlainSql.run(
                url,
                "UPDATE node SET server = 5, last_batch = 9 WHERE id = 1",
                "DELETE FROM node WHERE id = 2",
                "UPDATE world SET last_node = 1");

        assertThat(store.findLoss()).isPresent();
        assertOnRecord(tuple(1L, 2L, null), tuple(2L, 0L, null));
    }

    @ParameterizedTest
    @EnumSource
    void aServerThatWakesAfterTheLossWasAcceptedStopsAlone(TestDatabase database) {
        commitTwice(database);
        second.write(writes -> {});
        PlainSql.run(url, "UPDATE node SET last_batch = 0 WHERE id = 1");
        assertStopped(first.attempt(writes -> {}));
        store.losses().accept(1);
        PlainSql.run(url, "UPDATE node SET last_batch = 0 WHERE id = 2");

        assertRefused(() -> new TestNode(store), "accepted since");
        assertOnRecord(tuple(1L, 2L, 0L), tuple(2L, 1L, 0L));
        restart();
        new TestNode(store).write(writes -> {});
    }

    @ParameterizedTest
    @EnumSource
    void neitherALateRepeatNorAnEvictionNorAForgottenNodeIsALoss(TestDatabase database) {
        commitTwice(database);
        Batch batch = first.next(writes -> {}, Reads.NONE);
        first.commit(batch);
        first.write(writes -> {});
        first.commit(batch);
        first.leave();
        assertThat(first.attempt(writes -> {})).isEqualTo(Fenced.evicted(first.id));

        PlainSql.run(url, "UPDATE node SET died_at_ms = died_at_ms - " + Store.FORGET_DEAD_AFTER_MS);
        new TestNode(store);

        assertThat(PlainSql.value(url, "SELECT min(id) FROM node")).isEqualTo("2");
        assertThat(first.attempt(writes -> {})).isEqualTo(Fenced.evicted(first.id));
        assertOnRecord();
    }
}
