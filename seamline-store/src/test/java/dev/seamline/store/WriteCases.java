package dev.seamline.store;

import static dev.seamline.store.TestNode.ADA;
import static dev.seamline.store.TestNode.BOB;
import static dev.seamline.store.TestNode.MATCH;
import static dev.seamline.store.TestNode.PET;
import static dev.seamline.store.TestNode.claims;
import static dev.seamline.store.TestNode.coin;
import static dev.seamline.store.TestNode.content;
import static dev.seamline.store.TestNode.dormant;
import static dev.seamline.store.TestNode.row;
import static org.assertj.core.api.Assertions.assertThat;

import dev.seamline.api.EntityId;
import dev.seamline.api.Goods;
import dev.seamline.core.store.Batch;
import dev.seamline.core.store.CommitReads;
import dev.seamline.core.store.EntityRow;
import dev.seamline.core.store.Fenced;
import dev.seamline.core.store.Load;
import dev.seamline.core.store.Message;
import dev.seamline.core.store.OutboxEvent;
import dev.seamline.core.store.Reads;
import dev.seamline.core.store.ResultRow;
import dev.seamline.core.store.SettlementRows;
import dev.seamline.core.store.Writes;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;

/** What a batch writes, and what fences it. */
abstract class WriteCases extends StoreCases {
    WriteCases(StoreContract contract) {
        super(contract);
    }

    @Test
    void aBatchRenewsTheLeaseAndShowsTheLoad() {
        age(HOUR_MS);
        Load load = new Load(true, "{\"cell/1\":4}");

        a.commit(new Batch(a.id, 1, load, Writes.open(), List.of(), Reads.NONE));

        assertThat(b.member(a.id).silentMs()).isLessThan(HOUR_MS);
        assertThat(b.member(a.id).load()).isEqualTo(load);
        assertThat(b.member(b.id).silentMs()).isGreaterThanOrEqualTo(HOUR_MS);
    }

    @Test
    void aRepeatSkipsTheWritesAndReadsAgain() {
        Batch batch = a.next(
                writes -> {
                    writes.transfers().add(coin(ADA));
                    writes.sent().add(a.message(ADA, 1));
                },
                claims(ADA));
        CommitReads first = a.commit(batch);
        List<Object> rows = Dump.of(store);

        assertThat(first.rows()).hasSize(1);
        assertThat(a.commit(batch)).isEqualTo(first);
        a.write(writes -> {});
        assertThat(a.commit(batch)).isEqualTo(first);
        assertThat(Dump.of(store)).isEqualTo(rows);
    }

    @Test
    void aRepeatClaimsAndCreatesNothing() {
        Batch claim = a.next(writes -> {}, claims(ADA, BOB));
        a.commit(claim);
        a.write(writes -> {
            writes.updated().add(new Writes.Update(1, dormant(ADA, null, null)));
            writes.deleted().add(new Writes.Fence(BOB, 1));
        });

        assertThat(a.commit(claim)).isEqualTo(CommitReads.NOTHING);
        assertThat(Dump.of(store)).containsExactly(dormant(ADA, null, null));
    }

    @Test
    void anEvictedNodeIsFencedEvenForABatchThatIsIn() {
        Batch batch = a.next(writes -> {}, Reads.NONE);
        a.commit(batch);
        store.evict(b.id, a.id, 0);

        assertThat(store.commit(batch)).isEqualTo(Fenced.evicted(a.id));
        assertFenced(Fenced.evicted(a.id), writes -> {});
    }

    @Test
    void aBatchBeyondTheNextMeansThatTheStoreWentBack() {
        Batch batch = new Batch(a.id, 2, Load.IDLE, Writes.open(), List.of(), claims(ADA));

        assertThat(((Fenced) store.commit(batch)).reason()).startsWith(Fenced.STORE_WENT_BACK);
        assertThat(Dump.of(store)).isEmpty();
    }

    @Test
    void anOwnerUpdatesHandsOverAndDeletes() {
        a.create(row(ADA, a.id, 1), row(BOB, a.id, 4));
        EntityRow handed = new EntityRow(ADA, b.id, 2, PET, "handoff-1", 8L, "none", content("{\"coin\":1}"));

        a.write(writes -> {
            writes.updated().add(new Writes.Update(1, handed));
            writes.deleted().add(new Writes.Fence(BOB, 4));
        });

        assertThat(Dump.of(store)).containsExactly(handed);
        assertThat(b.claim(ADA).rows()).containsExactly(handed);
    }

    @Test
    void aStaleEpochIsFencedThoughTheOwnerAndTheBatchNumberAreRight() {
        a.create(row(ADA, a.id, 3), row(BOB, a.id, 1));

        assertFenced(Fenced.NOT_OWNER, writes -> {
            writes.updated().add(new Writes.Update(1, row(BOB, a.id, 1).with(content("{\"coin\":1}"))));
            writes.updated().add(new Writes.Update(1, row(ADA, a.id, 1)));
        });
        assertFenced(Fenced.NOT_OWNER, writes -> writes.deleted().add(new Writes.Fence(ADA, 1)));
    }

    @Test
    void aWriteToAnotherNodesOrADormantOrMissingRowIsFenced() {
        a.create(row(ADA, b.id, 1), dormant(BOB, null, null));

        for (EntityId id : List.of(ADA, BOB, PET)) {
            assertFenced(Fenced.NOT_OWNER, writes -> writes.updated().add(new Writes.Update(1, row(id, a.id, 1))));
            assertFenced(Fenced.NOT_OWNER, writes -> writes.deleted().add(new Writes.Fence(id, 1)));
        }
    }

    @Test
    void aMessageIsConsumedOnce() {
        Message first = a.message(ADA, 1);
        Message second = a.message(ADA, 1);
        Message kept = a.message(ADA, 1);
        a.send(first, kept);

        a.write(writes -> {
            writes.sent().add(second);
            writes.consumed().addAll(List.of(first, second));
        });

        assertThat(Dump.of(store)).containsExactly(kept);
        assertFenced(Fenced.MESSAGE_GONE, writes -> writes.consumed().add(first));
        assertFenced(Fenced.MESSAGE_GONE, writes -> writes.consumed().addAll(List.of(kept, kept)));
        Message misaddressed = new Message(
                new Message.Key(BOB, a.id, kept.key().number()), MATCH, kept.kind(), null, Goods.NONE, 0, 1);
        assertFenced(Fenced.MESSAGE_GONE, writes -> writes.consumed().add(misaddressed));
    }

    @Test
    void aSecondRowUnderAnyKeyIsFencedWithItsTablesName() {
        Message message = a.message(ADA, 1);
        assertUnique("entity_row", writes -> writes.created().add(row(ADA, a.id, 1)));
        assertUnique("message", writes -> writes.sent().add(message));
        assertUnique("used_key", writes -> writes.keys().add(QUEST));
        assertUnique("match_result", writes -> writes.results().add(new ResultRow(MATCH, "{}", 1)));
        assertUnique("outbox", writes -> writes.outbox().add(new OutboxEvent("e", "t", "{}", 1)));
    }

    @Test
    void aSecondReportOfAMatchIsLeftOutAndToldOfTheFirst() {
        SettlementRows first = a.report(MATCH, ADA);
        SettlementRows other = b.report(EntityId.of("match", "2"), BOB);
        Batch second = b.next(b.report(MATCH, BOB), other);

        assertThat(a.commit(a.next(first)).earlier()).isEmpty();
        assertThat(b.commit(second).earlier()).isEqualTo(Map.of(MATCH, first.result()));
        assertThat(b.commit(second).earlier()).isEqualTo(Map.of(MATCH, first.result(), other.match(), other.result()));

        assertThat(Dump.of(store)).containsExactlyInAnyOrderElementsOf(TestNode.rowsOf(first, other));
    }

    private void assertUnique(String table, Consumer<Writes> add) {
        assertFenced(Fenced.duplicate(table), add.andThen(add));
        a.write(add);
        assertFenced(Fenced.duplicate(table), add);
    }

    /** The batch is refused each time, and neither its writes nor its claim remain. */
    private void assertFenced(Fenced expected, Consumer<Writes> fill) {
        List<Object> before = Dump.of(store);
        EntityId extra = EntityId.of("chest", "extra");
        Batch batch = a.next(
                fill.andThen(writes -> {
                    writes.created().add(row(extra, a.id, 1));
                    writes.transfers().add(coin(extra));
                    writes.outbox().add(new OutboxEvent("extra", "t", "{}", 1));
                }),
                claims(EntityId.of("chest", "claimed")));

        assertThat(store.commit(batch)).isEqualTo(expected);
        assertThat(store.commit(batch)).isEqualTo(expected);
        assertThat(Dump.of(store)).containsExactlyInAnyOrderElementsOf(before);
    }
}
