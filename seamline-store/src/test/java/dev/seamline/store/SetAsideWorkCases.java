package dev.seamline.store;

import static dev.seamline.store.TestNode.ADA;
import static dev.seamline.store.TestNode.BOB;
import static dev.seamline.store.TestNode.PET;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.seamline.api.EntityId;
import dev.seamline.api.spec.Trigger;
import dev.seamline.core.feature.audit.Audit;
import dev.seamline.core.model.HandlerId;
import dev.seamline.core.store.SetAside;
import dev.seamline.store.commit.IncidentSql;
import dev.seamline.store.privacy.PlayerExport;
import dev.seamline.store.query.SetAsideEntry;
import dev.seamline.store.query.SetAsideWork;
import java.util.List;
import org.junit.jupiter.api.Test;

/** What an operator finds of the handlers that are set aside. */
abstract class SetAsideWorkCases extends StoreCases {
    private final JdbcContract contract;

    SetAsideWorkCases(JdbcContract contract) {
        super(contract);
        this.contract = contract;
    }

    private SetAsideWork work() {
        return contract.jdbc.setAsideWork();
    }

    private static HandlerId drink(EntityId player) {
        return new HandlerId("player", player, Trigger.ACTION, "Drink");
    }

    private void setAside(TestNode node, EntityId player) {
        store.setAside(node.id, new SetAside(drink(player), SetAside.Reason.STUCK), "at Game.drink", false);
    }

    @Test
    void anEntryTellsAllThatIsKnownAndItsReleaseLeavesOtherBuilds() {
        TestNode next = new TestNode(store, 2, "next");
        setAside(a, ADA);
        store.setAside(next.id, new SetAside(drink(ADA), SetAside.Reason.SLOW), "x".repeat(20_000), false);

        SetAsideEntry entry = work().list().stream()
                .filter(each -> each.build().equals("next"))
                .findAny()
                .orElseThrow();
        assertThat(entry.handler()).isEqualTo(drink(ADA));
        assertThat(entry.reason()).isEqualTo(SetAside.Reason.SLOW);
        assertThat(entry.stack()).hasSize(IncidentSql.MAX_STACK_CHARS);
        assertThat(entry.node()).isEqualTo(next.id.value());
        assertThat(entry.atMs())
                .isBetween(a.survey().storeNowMs() - HOUR_MS, a.survey().storeNowMs());

        assertThat(work().release(each -> each.id().equals(entry.id())))
                .isEqualTo(new SetAsideWork.Release(List.of(entry), List.of()));
        assertThat(next.incidents().setAside()).isEmpty();
        assertThat(a.incidents().setAside()).hasSize(1);
    }

    @Test
    void enoughEntriesOfOneBuildCoverTheKindUntilEnoughAreReleased() {
        EntityId other = EntityId.player("other");
        setAside(a, ADA);
        setAside(a, BOB);
        setAside(new TestNode(store, 2, "next"), EntityId.player("cy"));
        assertThat(work().list(other)).isEmpty();

        setAside(a, EntityId.player("cy"));
        setAside(a, EntityId.player("di"));
        assertThat(work().list(other)).hasSize(4).allMatch(SetAsideEntry::wholeKind);
        assertThat(work().list(PET)).isEmpty();

        assertThat(work().release(entry -> ADA.equals(entry.entity())).stillSetAside())
                .hasSize(3);
        assertThat(work().release(entry -> BOB.equals(entry.entity())).stillSetAside())
                .isEmpty();
        assertThat(work().list()).hasSize(3).noneMatch(SetAsideEntry::wholeKind);
    }

    @Test
    void anEntryIsInForceAndFailsTheAuditWhileItsBuildRunsOrRanLast() {
        setAside(a, ADA);
        a.leave();
        b.leave();
        assertInForce(true);
        assertThat(Audit.of(store).violations().get(0)).contains("action Drink of player/ada", "did not return");

        TestNode mended = new TestNode(store, 2, "mended");
        assertInForce(false);
        mended.leave();
        assertInForce(false);
        TestNode rolledBack = new TestNode(store);
        assertInForce(true);
        // A trial of another build ends before the one that stays.
        new TestNode(store, 3, "trial").leave();
        age(HOUR_MS);
        rolledBack.leave();
        assertInForce(true);
    }

    private void assertInForce(boolean inForce) {
        assertThat(work().list()).extracting(SetAsideEntry::inForce).containsExactly(inForce);
        assertThat(Audit.of(store).violations()).hasSize(inForce ? 1 : 0);
    }

    @Test
    void onlyAnOldEntryOfABuildThatHasNotRunForADayIsCleanedUp() {
        setAside(a, ADA);
        PlainSql.run(contract.url, "UPDATE set_aside SET at_ms = at_ms - " + SetAsideWork.KEEP_MS);
        setAside(a, BOB);
        a.leave();
        b.leave();
        age(SetAsideWork.KEEP_MS);
        work().clean();
        new TestNode(store).leave();
        new TestNode(store, 2, "mended");
        work().clean();
        assertThat(work().list()).hasSize(2);

        age(25 * HOUR_MS);
        work().clean();
        assertThat(work().list()).extracting(SetAsideEntry::entity).containsExactly(BOB);
    }

    @Test
    void aDamagedRowStopsNoNodeAndTheAuditNamesIt() {
        setAside(a, ADA);
        setAside(a, BOB);
        PlainSql.run(contract.url, "UPDATE set_aside SET reason = 'garbage' WHERE entity = 'player/bob'");

        assertThat(a.incidents().setAside()).hasSize(1);
        assertThat(work().list()).hasSize(1);
        assertThat(Audit.of(store).violations()).hasSize(2).anyMatch(found -> found.startsWith("The set_aside row"));
    }

    @Test
    void aPlayersEntriesAndSuspectsAreExportedAndRenamed() {
        EntityId nobody = EntityId.player("nobody");
        setAside(a, ADA);
        setAside(a, BOB);
        a.suspect(drink(ADA), drink(BOB));
        b.suspect(drink(ADA));
        store.evict(b.id, a.id, 0);

        PlayerExport export = contract.jdbc.privacy().export(ADA);
        assertThat(export.setAside())
                .extracting(SetAsideEntry::handler, SetAsideEntry::stack)
                .containsExactly(tuple(drink(ADA), "at Game.drink"));
        assertThat(export.suspects()).containsExactly(drink(ADA));

        assertThat(contract.jdbc.privacy().rename(ADA, nobody)).hasValue(3);
        assertThat(work().list()).extracting(SetAsideEntry::entity).containsExactlyInAnyOrder(nobody, BOB);
        assertThat(contract.jdbc.privacy().export(ADA).suspects()).isEmpty();
        assertThat(b.incidents().crashes().get(0).suspects()).containsExactly(drink(nobody), drink(BOB));
    }
}
