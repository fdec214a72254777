package dev.seamline.store;

import static dev.seamline.store.TestNode.ADA;
import static dev.seamline.store.TestNode.BOB;
import static dev.seamline.store.TestNode.NEVER_MS;
import static dev.seamline.store.TestNode.PET;
import static dev.seamline.store.TestNode.SERVER;
import static dev.seamline.store.TestNode.claims;
import static dev.seamline.store.TestNode.coin;
import static dev.seamline.store.TestNode.content;
import static dev.seamline.store.TestNode.follower;
import static dev.seamline.store.TestNode.row;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;

import dev.seamline.api.EntityId;
import dev.seamline.api.Goods;
import dev.seamline.core.model.NodeId;
import dev.seamline.core.model.Stored;
import dev.seamline.core.store.Batch;
import dev.seamline.core.store.Cause;
import dev.seamline.core.store.CommitReads;
import dev.seamline.core.store.EntityRow;
import dev.seamline.core.store.JoinRequest;
import dev.seamline.core.store.Load;
import dev.seamline.core.store.Message;
import dev.seamline.core.store.OutboxEvent;
import dev.seamline.core.store.Reads;
import dev.seamline.core.store.ResultRow;
import dev.seamline.core.store.Transfer;
import dev.seamline.core.store.UsedKey;
import dev.seamline.core.store.Writes;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Claims, inboxes, keys and scans. */
abstract class ReadCases extends StoreCases {
    ReadCases(StoreContract contract) {
        super(contract);
    }

    @Test
    void aClaimsInboxHasALimitOfItsOwn() {
        a.create(row(ADA, a.id, 1));
        IntStream.range(0, 3).forEach(i -> a.send(a.message(ADA, 1), a.message(BOB, 1)));

        assertThat(a.read(new Reads(List.of(BOB), List.of(), List.of(ADA), 3, 1, List.of()))
                        .messages())
                .map(Message::to)
                .containsExactly(ADA, ADA, ADA, BOB);
    }

    @Test
    void readsSeeTheWritesOfTheirBatch() {
        Message message = a.message(BOB, 1);
        Reads reads = new Reads(
                List.of(),
                List.of(ADA, BOB),
                List.of(BOB),
                5,
                5,
                List.of(QUEST.name(), new UsedKey.Name(BOB, "quest"), new UsedKey.Name(ADA, "other")));

        CommitReads loaded = a.commit(a.next(
                writes -> {
                    writes.created().add(row(ADA, b.id, 1));
                    writes.sent().add(message);
                    writes.keys().add(QUEST);
                },
                reads));

        assertThat(loaded.rows()).isEmpty();
        assertThat(loaded.owners()).containsExactly(entry(ADA, b.id));
        assertThat(loaded.messages()).containsExactly(message);
        assertThat(loaded.keys()).containsExactly(QUEST);
    }

    @Test
    void aClaimMakesAMissingRowAndOnlyReadsAnOwnOne() {
        CommitReads loaded = a.claim(ADA);

        assertThat(loaded.rows()).containsExactly(EntityRow.blank(ADA, a.id));
        assertThat(loaded.owners()).containsExactly(entry(ADA, a.id));
        assertThat(a.claim(ADA)).isEqualTo(loaded);
    }

    @Test
    void aClaimTakesRowsThatAreDormantOrWhoseOwnerIsDeadOrUnknown() {
        b.create(
                new EntityRow(ADA, null, 4, null, "handoff-1", 9L, "broken", content("{}")),
                row(BOB, b.id, 7),
                row(PET, new NodeId(99), 1));
        b.leave();
        assertThat(a.read(new Reads(List.of(), List.of(ADA, BOB, PET), List.of(), 1, 1, List.of()))
                        .owners())
                .isEmpty();

        assertThat(a.claim(ADA, BOB, PET).rows())
                .containsExactlyInAnyOrder(row(ADA, a.id, 5), row(BOB, a.id, 8), row(PET, a.id, 2));
    }

    @Test
    void aLostClaimNamesTheWinnerAndDoesNotFailTheBatch() {
        b.create(row(ADA, b.id, 1), follower(PET, b.id, 1, ADA));
        b.send(b.message(ADA, 1));

        CommitReads loaded = a.commit(a.next(writes -> writes.transfers().add(coin(BOB)), claims(PET, ADA)));

        assertThat(loaded.rows()).isEmpty();
        assertThat(loaded.messages()).isEmpty();
        assertThat(loaded.owners()).containsOnly(entry(ADA, b.id), entry(PET, b.id));
        assertThat(Dump.of(store)).contains(coin(BOB), row(ADA, b.id, 1), follower(PET, b.id, 1, ADA));
    }

    @Test
    void aGroupIsClaimedWholeWhicheverMembersAreListed() {
        EntityId cat = EntityId.of("pet", "cat");
        Message mail = a.message(cat, 1);
        a.create(row(ADA, null, 1), follower(PET, null, 1, ADA), follower(cat, null, 1, ADA), row(BOB, null, 1));
        a.send(mail);
        long epoch = 1;

        for (Reads reads : List.of(claims(ADA), claims(PET), claims(PET, ADA, cat))) {
            TestNode node = new TestNode(store);
            CommitReads loaded = node.read(reads);
            epoch++;
            assertThat(loaded.rows())
                    .containsExactlyInAnyOrder(
                            row(ADA, node.id, epoch),
                            follower(PET, node.id, epoch, ADA),
                            follower(cat, node.id, epoch, ADA));
            assertThat(loaded.messages()).containsExactly(mail);
            node.leave();
        }
    }

    @Test
    void aFollowerWhoseLeaderIsGoneIsClaimedAlone() {
        a.create(follower(PET, null, 1, ADA));

        assertThat(a.claim(PET).rows()).containsExactly(follower(PET, a.id, 2, ADA));
    }

    @Test
    void racingClaimsHaveOneWinnerPerGroupAndNoFailedBatch() {
        List<TestNode> nodes = List.of(a, b, new TestNode(store), new TestNode(store));
        ExecutorService threads = Executors.newCachedThreadPool();
        for (int round = 0; round < 25; round++) {
            EntityId leader = EntityId.player("leader" + round);
            EntityId pet = EntityId.of("pet", "pet" + round);
            EntityId missing = EntityId.player("missing" + round);
            EntityId absent = EntityId.player("absent" + round);
            a.create(row(leader, null, 1), follower(pet, null, 1, leader));
            List<CompletableFuture<CommitReads>> race = new ArrayList<>();
            for (TestNode node : nodes) {
                Reads reads = race.size() % 2 == 0 ? claims(leader, missing, absent) : claims(absent, missing, pet);
                race.add(CompletableFuture.supplyAsync(() -> node.read(reads), threads));
            }

            List<EntityRow> won =
                    race.stream().flatMap(claim -> claim.join().rows().stream()).toList();

            assertThat(won).extracting(EntityRow::id).containsExactlyInAnyOrder(leader, pet, missing, absent);
            assertThat(won.stream().filter(row -> row.epoch() == 2).map(EntityRow::owner))
                    .hasSize(2)
                    .satisfies(owners -> assertThat(owners.get(0)).isEqualTo(owners.get(1)));
            assertThat(Dump.of(store)).containsAll(won);
        }
        threads.shutdown();
    }

    @Test
    void anInboxIsReadOldestFirstUpToItsLimit() {
        Message late = a.message(ADA, NEVER_MS);
        Message second = a.message(ADA, 7);
        Message first = a.message(ADA, 3);
        Message other = a.message(BOB, NEVER_MS);
        a.send(late, second, first, other);

        CommitReads loaded = a.read(new Reads(List.of(ADA), List.of(), List.of(ADA, BOB), 2, 2, List.of()));

        assertThat(loaded.messages()).containsExactly(first, second, other);
    }

    @Test
    void aBatchMayClaimThousandsOfLargeRows() {
        EntityRow.Content large = content("x".repeat(4_000));
        List<EntityRow> rows = IntStream.range(0, 3_000)
                .mapToObj(i ->
                        row(EntityId.player("p".repeat(200) + i), null, 1).with(large))
                .toList();
        a.write(writes -> writes.created().addAll(rows));

        CommitReads loaded = a.claim(rows.stream().map(EntityRow::id).toArray(EntityId[]::new));

        assertThat(loaded.rows()).hasSize(3_000).allMatch(row -> row.content().equals(large));
    }

    @Test
    void aScanSeesOneSnapshotAndBlocksNoWriter() {
        a.create(row(ADA, a.id, 1));
        Dump dump = new Dump() {
            @Override
            public void entity(EntityRow row) {
                super.entity(row);
                CompletableFuture.runAsync(
                                () -> a.write(writes -> writes.transfers().add(coin(ADA))))
                        .join();
            }
        };

        store.scan(dump);

        assertThat(dump.rows).containsExactly(row(ADA, a.id, 1));
        assertThat(Dump.of(store)).containsExactly(row(ADA, a.id, 1), coin(ADA));
    }

    @Test
    void awkwardTextSurvivesInEveryColumnAndAScanKeepsTheTablesInOrder() {
        List<String> texts = List.of("NULL", "'\"\\ {a,b} ?;:id --\r\n\t\uD83D\uDE00 \\x00 $1 ", " ", "007", "{}");
        for (String text : texts) {
            EntityId id = EntityId.of(text, text);
            EntityRow row = new EntityRow(
                    id, a.id, 1, id, text, -1L, text, new EntityRow.Content(NEVER_MS, text, -1, text, text, text));
            Message message = new Message(
                    new Message.Key(id, a.id, texts.indexOf(text)),
                    id,
                    Message.Kind.ORDINARY,
                    new Stored(text, 2, text),
                    Goods.of(text, Goods.MAX_AMOUNT),
                    3,
                    4);
            UsedKey key = new UsedKey(new UsedKey.Name(id, text), Long.MIN_VALUE, text, "");
            ResultRow result = new ResultRow(id, text, 5);
            OutboxEvent event = new OutboxEvent(text, text, text, 6);
            Transfer transfer = new Transfer(id, id, text, Goods.MAX_AMOUNT, new Cause(text, text, text), 7);
            NodeId node = store.join(new JoinRequest("meadow", SERVER, text)).node();
            Writes writes = new Writes(
                    List.of(row),
                    List.of(),
                    List.of(),
                    List.of(transfer),
                    List.of(message),
                    List.of(),
                    List.of(key),
                    List.of(result),
                    List.of(event),
                    List.of());

            store.commit(new Batch(node, 1, new Load(false, text), writes, List.of(), Reads.NONE));
            CommitReads loaded = a.commit(a.next(
                    more -> more.updated().add(new Writes.Update(1, row)),
                    new Reads(List.of(id), List.of(), List.of(), 1, 1, List.of(key.name()))));

            assertThat(loaded)
                    .isEqualTo(new CommitReads(
                            List.of(row), Map.of(id, a.id), List.of(message), List.of(key), Map.of(), null));
            assertThat(Dump.of(store)).containsSubsequence(row, message, key, result, event, transfer);
            assertThat(a.member(node).address()).isEqualTo(text);
            assertThat(a.member(node).load().cells()).isEqualTo(text);
        }
    }
}
