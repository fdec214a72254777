package dev.seamline.store;

import static dev.seamline.core.store.Chunk.Column.PENDING;
import static dev.seamline.core.store.Chunk.Column.RUNTIME;
import static dev.seamline.core.store.Chunk.Column.STATE;
import static dev.seamline.core.store.Chunk.Column.WALLET;
import static dev.seamline.store.TestNode.ADA;
import static dev.seamline.store.TestNode.BOB;
import static dev.seamline.store.TestNode.PET;
import static dev.seamline.store.TestNode.follower;
import static dev.seamline.store.TestNode.row;
import static org.assertj.core.api.Assertions.assertThat;

import dev.seamline.api.EntityId;
import dev.seamline.core.store.Batch;
import dev.seamline.core.store.Chunk;
import dev.seamline.core.store.CommitReads;
import dev.seamline.core.store.EntityRow;
import dev.seamline.core.store.Fenced;
import dev.seamline.core.store.Reads;
import dev.seamline.core.store.Writes;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

abstract class ChunkCases extends StoreCases {
    private static final List<Chunk> SOME = List.of(
            new Chunk(STATE, 9, "a"),
            new Chunk(STATE, 10, " \"é\\😀{,}' "),
            new Chunk(STATE, Long.MAX_VALUE, "NULL"),
            new Chunk(WALLET, 9, "007"),
            new Chunk(PENDING, 1, "p"),
            new Chunk(RUNTIME, 9, "r"));

    ChunkCases(StoreContract contract) {
        super(contract);
    }

    @Test
    void aClaimGivesEachRowOfAGroupOnceWithItsChunksAndAScanGivesItWhole() {
        EntityRow ada = row(ADA, a.id, 1).withChunks(SOME);
        EntityRow pet = follower(PET, a.id, 1, ADA).withChunks(SOME.subList(1, 4));
        a.create(ada, pet, row(BOB, a.id, 1));

        assertThat(Dump.of(store)).containsExactlyInAnyOrder(ada.whole(), pet.whole(), row(BOB, a.id, 1));
        assertThat(b.claim(ADA).rows()).isEmpty();
        a.leave();
        assertThat(b.claim(PET, ADA, BOB).rows())
                .containsExactlyInAnyOrder(
                        row(ADA, b.id, 2).withChunks(SOME),
                        follower(PET, b.id, 2, ADA).withChunks(pet.chunks()),
                        row(BOB, b.id, 2));
    }

    @Test
    void aRefusedBatchChangesNoChunk() {
        a.create(row(ADA, a.id, 1).withChunks(SOME));
        EntityRow late = row(ADA, b.id, 1).withChunks(List.of(new Chunk(STATE, 9, "b"), new Chunk(WALLET, 9, null)));

        assertThat(b.attempt(writes -> writes.updated().add(new Writes.Update(1, late))))
                .isEqualTo(Fenced.NOT_OWNER);
        assertThat(b.attempt(writes -> writes.deleted().add(new Writes.Fence(ADA, 1))))
                .isEqualTo(Fenced.NOT_OWNER);
        assertThat(b.attempt(writes -> writes.created().add(late))).isEqualTo(Fenced.duplicate("entity_row"));
        assertThat(a.claim(ADA).rows()).containsExactly(row(ADA, a.id, 1).withChunks(SOME));
    }

    @Test
    void aDeletedRowTakesItsChunksAndNoOthers() {
        a.create(row(ADA, a.id, 1).withChunks(SOME), row(BOB, a.id, 1).withChunks(SOME));

        a.write(writes -> writes.deleted().add(new Writes.Fence(ADA, 1)));

        assertThat(a.claim(ADA, BOB).rows())
                .containsExactly(EntityRow.blank(ADA, a.id), row(BOB, a.id, 1).withChunks(SOME));
    }

    @Test
    void anyRunOfWritesLeavesTheChunksThatItShould() {
        Random random = new Random(14);
        List<EntityRow> stored = new ArrayList<>(List.of(row(ADA, a.id, 1), row(BOB, a.id, 1)));
        a.create(stored.toArray(EntityRow[]::new));
        for (int round = 0; round < 30; round++) {
            a.write(writes -> stored.replaceAll(before -> {
                EntityRow written = before.withChunks(someChanges(random));
                writes.updated().add(new Writes.Update(1, written));
                return written.over(before.chunks());
            }));

            assertThat(a.claim(ADA, BOB).rows()).isEqualTo(stored);
        }
        assertThat(Dump.of(store))
                .containsExactlyInAnyOrder(stored.get(0).whole(), stored.get(1).whole());
    }

    @Test
    void claimsAreTakenInTheirOrderUntilTheyAreLargeEnough() {
        EntityId held = EntityId.player("held");
        EntityId cy = EntityId.player("cy");
        EntityId missing = EntityId.player("missing");
        List<Chunk> large = List.of(new Chunk(RUNTIME, 1, "x".repeat(600)));
        a.create(
                row(held, new TestNode(store).id, 1).withChunks(large),
                row(cy, a.id, 1).with(TestNode.content("x".repeat(600))),
                row(BOB, a.id, 1),
                follower(PET, a.id, 1, BOB).withChunks(large),
                row(ADA, a.id, 1));
        a.leave();
        Batch batch = b.next(writes -> {}, claims(1_000, held, cy, BOB, ADA, missing));

        CommitReads first = b.commit(batch);

        assertThat(first.rows()).map(EntityRow::id).containsExactlyInAnyOrder(cy, BOB, PET, missing);
        assertThat(first.owners()).containsOnlyKeys(held, cy, BOB, missing);
        assertThat(b.commit(batch)).as("sent again").isEqualTo(first);
        assertThat(b.read(claims(1, held, ADA)).rows()).containsExactly(row(ADA, b.id, 2));
    }

    private static Reads claims(int bytes, EntityId... ids) {
        return new Reads(List.of(ids), List.of(), List.of(), 1, 1, List.of(), bytes, false);
    }

    private static List<Chunk> someChanges(Random random) {
        List<Chunk> changes = new ArrayList<>();
        for (Chunk.Column column : Chunk.Column.values()) {
            for (int place = 8; place < 13; place++) {
                if (random.nextInt(5) == 0) {
                    changes.add(new Chunk(column, place, random.nextInt(3) == 0 ? null : "t" + random.nextInt()));
                }
            }
        }
        return changes;
    }
}
