package dev.seamline.store;

import static dev.seamline.store.TestNode.ADA;
import static dev.seamline.store.TestNode.NEVER_MS;
import static dev.seamline.store.TestNode.SERVER;
import static dev.seamline.store.TestNode.dormant;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.seamline.api.Goods;
import dev.seamline.core.model.NodeId;
import dev.seamline.core.store.ClusterScan;
import dev.seamline.core.store.Fenced;
import dev.seamline.core.store.JoinRequest;
import dev.seamline.core.store.Joined;
import dev.seamline.core.store.Load;
import dev.seamline.core.store.Message;
import dev.seamline.core.store.StoreException;
import dev.seamline.core.store.StoreRefusedException;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Joining, leases and eviction. */
abstract class NodeCases extends StoreCases {
    NodeCases(StoreContract contract) {
        super(contract);
    }

    @Test
    void aNewNodeIsAliveWithAFreshLeaseAndTheNextId() {
        age(HOUR_MS);
        long beforeMs = a.survey().storeNowMs();
        Joined joined = store.join(new JoinRequest("meadow", 9, "there"));

        ClusterScan survey = a.survey();
        assertThat(survey.members()).extracting(member -> member.node().value()).containsExactly(1L, 2L, 3L);
        assertThat(joined.storeNowMs()).isBetween(beforeMs, survey.storeNowMs());
        assertThat(a.member(joined.node()))
                .extracting(ClusterScan.Member::server, ClusterScan.Member::address, ClusterScan.Member::load)
                .containsExactly(9L, "there", Load.IDLE);
        assertThat(a.member(joined.node()).silentMs()).isLessThan(HOUR_MS);
        assertThat(a.member(b.id).connected()).isTrue();
    }

    @Test
    void anotherGameIsRefused() {
        assertThatThrownBy(() -> store.join(new JoinRequest("swamp", SERVER, "")))
                .isInstanceOf(StoreRefusedException.class)
                .hasMessageContainingAll("meadow", "swamp");
        assertThat(a.survey().members()).hasSize(2);
    }

    @Test
    void joiningClearsProblems() {
        a.create(dormant(ADA, 1L, "unknown type"));
        assertThat(a.survey().unowned()).isEmpty();

        new TestNode(store);

        assertThat(Dump.of(store)).containsExactly(dormant(ADA, 1L, null));
        assertThat(a.survey().unowned()).containsExactly(ADA);
    }

    @Test
    void onlyAnAskWakesAnEntityWithAProblem() {
        a.create(dormant(ADA, 1L, "unknown type"));
        a.send(a.message(ADA, 1));
        assertThat(a.survey().unowned()).isEmpty();

        a.send(new Message(a.message(ADA, 2).key(), ADA, Message.Kind.ASK, null, Goods.NONE, 0, 2));

        assertThat(a.survey().unowned()).containsExactly(ADA);
    }

    @Test
    void evictingClearsProblems() {
        TestNode older = new TestNode(store);
        older.create(dormant(ADA, 1L, "unknown type"));

        assertThat(store.evict(a.id, older.id, 0)).isTrue();

        assertThat(a.survey().unowned()).containsExactly(ADA);
    }

    @Test
    void joiningForgetsNodesThatAreLongDeadAndOwnNothingButNeverTheirIds() {
        TestNode owner = new TestNode(store);
        TestNode idle = new TestNode(store);
        owner.claim(ADA);
        owner.leave();
        idle.leave();
        age(24 * HOUR_MS);
        b.leave();

        assertThat(new TestNode(store).id).isEqualTo(new NodeId(5));

        assertThat(owner.attempt(writes -> {})).isEqualTo(Fenced.evicted(owner.id));
        assertThat(b.attempt(writes -> {})).isEqualTo(Fenced.evicted(b.id));
        assertThat(idle.attempt(writes -> {})).isInstanceOf(Fenced.class);
        assertThat(store.evict(a.id, idle.id, HOUR_MS)).isTrue();
    }

    @Test
    void onlyALiveNodeEvictsAndOnlyASilentOne() {
        TestNode dead = new TestNode(store);
        dead.leave();
        assertThat(store.evict(a.id, b.id, HOUR_MS)).isFalse();
        age(HOUR_MS);
        assertThat(store.evict(dead.id, b.id, HOUR_MS)).isFalse();
        assertThat(store.evict(new NodeId(99), b.id, 0)).isFalse();

        assertThat(store.evict(a.id, b.id, HOUR_MS)).isTrue();

        assertThat(store.evict(a.id, b.id, NEVER_MS)).isTrue();
        assertThat(store.evict(b.id, a.id, 0)).isFalse();
    }

    @Test
    void ofTwoNodesThatEvictEachOtherOneSurvives() {
        List<NodeId> rivals =
                Stream.generate(() -> new TestNode(store).id).limit(20).toList();
        for (int round = 0; round < 10; round++) {
            NodeId one = rivals.get(2 * round);
            NodeId other = rivals.get(2 * round + 1);

            CompletableFuture<Boolean> first =
                    CompletableFuture.supplyAsync(() -> untilAnswered(() -> store.evict(one, other, 0)));
            untilAnswered(() -> store.evict(other, one, 0));
            first.join();

            assertThat(untilAnswered(a::survey).members()).hasSize(21 - round);
        }
    }

    /** An eviction ends its victim's connection, which may have gone on to another call by then. */
    private static <T> T untilAnswered(Supplier<T> call) {
        for (int attempt = 0; ; attempt++) {
            try {
                return call.get();
            } catch (StoreException interrupted) {
                assertThat(attempt).isLessThan(20);
            }
        }
    }
}
