package dev.seamline.store;

import static dev.seamline.store.TestNode.ADA;
import static dev.seamline.store.TestNode.BOB;
import static dev.seamline.store.TestNode.NEVER_MS;
import static dev.seamline.store.TestNode.content;
import static dev.seamline.store.TestNode.dormant;
import static dev.seamline.store.TestNode.row;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;

import dev.seamline.api.EntityId;
import dev.seamline.api.Goods;
import dev.seamline.core.model.NodeId;
import dev.seamline.core.store.ClusterScan;
import dev.seamline.core.store.EntityRow;
import dev.seamline.core.store.Message;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** What a survey finds. */
abstract class ClusterScanCases extends StoreCases {
    ClusterScanCases(StoreContract contract) {
        super(contract);
    }

    @Test
    void aSurveyTellsTheStrandedFromThoseThatOnlyHaveMail() {
        a.send(a.message(ADA, 1));
        a.create(dormant(BOB, 1L, null));

        assertThat(a.survey())
                .returns(List.of(BOB), ClusterScan::stranded)
                .returns(List.of(ADA), ClusterScan::addressed);
    }

    @Test
    void aSurveyFindsWhatNeedsAnOwner() {
        EntityId cell = EntityId.of("cell", "0,0");
        a.create(
                row(chest("orphan"), b.id, 1),
                row(chest("stray"), new NodeId(99), 1),
                dormant(chest("timer due"), 1L, null),
                dormant(chest("mail due"), null, null),
                dormant(chest("timer later"), NEVER_MS, null),
                dormant(chest("mail later"), null, null),
                new EntityRow(chest("active"), a.id, 1, null, null, 1L, null, content("{}")),
                row(cell, b.id, 1),
                dormant(EntityId.of("cell", "0,1"), 1L, null));
        a.send(
                a.message(chest("mail due"), 1),
                a.message(chest("mail due"), 2),
                a.message(chest("timer due"), 1),
                a.message(chest("missing"), 3),
                a.message(chest("mail later"), NEVER_MS),
                a.message(chest("broken"), 1),
                a.message(chest("active"), 1),
                a.message(EntityId.of("cell", "0,2"), 1));
        assertThat(a.survey().cells()).containsExactly(entry(cell, b.id));
        assertThat(a.survey().unowned()).doesNotContain(chest("orphan"));

        b.leave();
        a.create(
                dormant(chest("broken"), 1L, "unknown type"),
                new EntityRow(chest("broken orphan"), b.id, 1, null, null, null, "unknown type", content("{}")));

        ClusterScan survey = a.survey();
        assertThat(survey.unowned())
                .extracting(EntityId::name)
                .containsExactlyInAnyOrder("orphan", "stray", "timer due", "mail due", "missing");
        assertThat(survey.cells()).isEmpty();
        assertThat(survey.members()).extracting(ClusterScan.Member::node).containsExactly(a.id);
        assertThat(store.survey(a.id, 2).unowned()).hasSize(2);
    }

    @Test
    void aSurveyFindsTheAskedCellsThatNoLiveNodeOwns() {
        List<EntityId> cells = Stream.of("missing", "dormant", "orphan", "owned")
                .map(name -> EntityId.of("cell", name))
                .toList();
        a.create(dormant(cells.get(1), null, null), row(cells.get(2), b.id, 1), row(cells.get(3), a.id, 1));
        for (EntityId cell : cells) {
            a.send(new Message(a.message(cell, 1).key(), ADA, Message.Kind.ASK, null, Goods.NONE, 0, 1));
        }
        b.leave();

        assertThat(a.survey().unowned()).containsExactlyInAnyOrderElementsOf(cells.subList(0, 3));
    }

    @Test
    void aSurveyFindsTheAskingNodesEntitiesThatHaveMessages() {
        a.create(
                row(chest("1"), a.id, 1),
                row(chest("2"), b.id, 1),
                row(chest("3"), a.id, 1),
                row(chest("4"), a.id, 1),
                row(chest("5"), a.id, 1),
                row(chest("7"), a.id, 1));
        for (String name : List.of("0", "1", "1", "2", "4", "5", "6", "8")) {
            a.send(a.message(chest(name), NEVER_MS));
        }

        assertThat(a.survey().waiting()).containsExactlyInAnyOrder(chest("1"), chest("4"), chest("5"));
        assertThat(b.survey().waiting()).containsExactly(chest("2"));
        assertThat(store.survey(a.id, 2).waiting()).hasSize(2);
    }

    @Test
    void aDormantRowWithAFailedTimerIsStrandedOnceNoNodeAsOldAsItsLastIsLeft() {
        EntityRow.Content failed = new EntityRow.Content(1, "{}", 1, "{}", "{}", "{}", a.id.value());
        a.create(dormant(ADA, NEVER_MS, null).with(failed), row(BOB, b.id, 1).with(failed));
        assertThat(b.survey().stranded()).isEmpty();

        a.leave();

        assertThat(b.survey().stranded()).containsExactly(ADA);
        assertThat(b.claim(ADA).rows()).extracting(EntityRow::content).containsExactly(failed);
        assertThat(b.survey().stranded()).isEmpty();
    }

    private static EntityId chest(String name) {
        return EntityId.of("chest", name);
    }
}
