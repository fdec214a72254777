package dev.seamline.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import dev.seamline.api.EntityId;
import dev.seamline.core.model.NodeId;
import dev.seamline.core.store.Batch;
import dev.seamline.core.store.Cause;
import dev.seamline.core.store.ContentStore;
import dev.seamline.core.store.ContentVersion;
import dev.seamline.core.store.JoinRequest;
import dev.seamline.core.store.Load;
import dev.seamline.core.store.Reads;
import dev.seamline.core.store.RowVisitor;
import dev.seamline.core.store.Transfer;
import dev.seamline.core.store.Writes;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

abstract class ContentCases extends StoreCases {
    private static final Map<String, String> FIRST = Map.of("a.csv", "id\n'é', \"😀\\\"\n", "b.json", "{}");
    private static final Map<String, String> SECOND = Map.of("a.csv", "id\n", "b.json", "{}");

    ContentCases(StoreContract contract) {
        super(contract);
    }

    @Test
    void versionsOfTheContentReadBackAndTheFirstToANumberKeepsIt() {
        ContentStore content = store.content();
        assertThat(content.current()).isZero();
        assertThat(content.add(TestNode.GAME, new ContentVersion(1, "x", true, "", 0), FIRST))
                .isTrue();
        assertThat(content.add(TestNode.GAME, new ContentVersion(1, "y", false, "late", 0), SECOND))
                .isFalse();
        content.add(TestNode.GAME, new ContentVersion(2, "y", false, "it's", 0), SECOND);
        assertThatThrownBy(() -> content.add("other", new ContentVersion(3, "z", false, "", 0), FIRST))
                .hasMessageContaining("a store of its own");

        assertThat(content.versions(Long.MAX_VALUE, 10))
                .extracting(
                        ContentVersion::number, ContentVersion::digest, ContentVersion::shipped, ContentVersion::note)
                .containsExactly(tuple(2L, "y", false, "it's"), tuple(1L, "x", true, ""));
        assertThat(content.versions(2, 10)).hasSize(1);
        assertThat(List.of(content.files(1), content.files(2), content.files(3)))
                .containsExactly(FIRST, SECOND, Map.of());
    }

    @Test
    void aBatchNamesTheContentOfItsNodeAndOfEachTransfer() {
        NodeId node = store.join(new JoinRequest(TestNode.GAME, 1, "")).node();
        Writes writes = Writes.open();
        for (long version : List.of(0L, 7L)) {
            Cause cause = new Cause("spawn:x", "Hero", null, version);
            writes.transfers().add(new Transfer(null, EntityId.player("ada"), "coin", 1, cause, 5));
        }
        store.commit(new Batch(node, 1, Load.IDLE.withContent(8), writes, List.of(), Reads.NONE));

        assertThat(store.survey(node, 1).members())
                .extracting(member -> member.load().content())
                .containsExactly(0L, 0L, 8L);
        List<Transfer> ledger = new ArrayList<>();
        store.scan(new RowVisitor() {
            @Override
            public void transfer(Transfer transfer) {
                ledger.add(transfer);
            }
        });
        assertThat(ledger).isEqualTo(writes.transfers());
    }
}
