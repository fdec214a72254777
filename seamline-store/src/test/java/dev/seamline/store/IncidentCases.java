package dev.seamline.store;

import static dev.seamline.store.TestNode.ADA;
import static dev.seamline.store.TestNode.BOB;
import static org.assertj.core.api.Assertions.assertThat;

import dev.seamline.api.EntityId;
import dev.seamline.api.spec.Trigger;
import dev.seamline.core.model.HandlerId;
import dev.seamline.core.store.Fenced;
import dev.seamline.core.store.Incidents;
import dev.seamline.core.store.Reads;
import dev.seamline.core.store.SetAside;
import java.util.List;
import org.junit.jupiter.api.Test;

abstract class IncidentCases extends StoreCases {
    private static final HandlerId DRINK = new HandlerId("player", ADA, Trigger.ACTION, "Drink");
    private static final SetAside STUCK = new SetAside(DRINK, SetAside.Reason.STUCK);
    private static final HandlerId INBOX = HandlerId.anyOf(BOB, Trigger.HIT);
    private static final HandlerId ODD = HandlerId.anyOf(EntityId.player("é\"'\\\n:node"), Trigger.TICK);

    IncidentCases(StoreContract contract) {
        super(contract);
    }

    @Test
    void whatIsSetAsideHoldsForTheNodesOfOneBuildThroughARestart() {
        SetAside wholeKind = new SetAside(new HandlerId("wolf", null, Trigger.SPAWN, "wolf"), SetAside.Reason.SLOW);
        store.setAside(a.id, STUCK, "at Game.drink", /* evict= */ false);
        store.setAside(b.id, wholeKind, "", /* evict= */ false);

        assertThat(a.incidents().setAside()).containsExactly(STUCK, wholeKind);
        assertThat(a.read(Reads.NONE).incidents()).isNull();
        a.leave();
        b.leave();
        assertThat(new TestNode(store, 2, "mended").incidents()).isEqualTo(Incidents.NONE);
        age(48 * HOUR_MS);
        assertThat(new TestNode(store).incidents().setAside()).containsExactly(STUCK, wholeKind);
    }

    @Test
    void theFirstReasonStands() {
        store.setAside(a.id, STUCK, "\0" + "long ".repeat(10_000), /* evict= */ false);
        store.setAside(b.id, new SetAside(DRINK, SetAside.Reason.SLOW), "", /* evict= */ false);

        assertThat(b.incidents().setAside()).containsExactly(STUCK);
    }

    @Test
    void aNodeLeavesInTheSameCallAndThatIsNoCrash() {
        a.claim(ADA);
        store.setAside(a.id, STUCK, "", /* evict= */ true);
        store.setAside(a.id, STUCK, "", /* evict= */ true);

        assertThat(a.attempt(writes -> {})).isEqualTo(Fenced.evicted(a.id));
        assertThat(b.claim(ADA).owners()).containsEntry(ADA, b.id);
        assertThat(b.incidents()).isEqualTo(new Incidents(List.of(STUCK), List.of()));
    }

    @Test
    void aNodeThatAPeerEvictedFirstStillSetsItsHandlerAside() {
        store.evict(b.id, a.id, 0);
        store.setAside(a.id, STUCK, "", /* evict= */ true);

        assertThat(b.incidents().setAside()).containsExactly(STUCK);
    }

    @Test
    void aCrashNamesTheLastSuspectsOfAllItsServersNodes() {
        TestNode evicted = new TestNode(store, 1);
        TestNode sibling = new TestNode(store, 1);
        evicted.suspect(DRINK);
        evicted.suspect(INBOX, ODD);
        sibling.suspect(INBOX, DRINK);
        assertThat(a.incidents().crashes()).isEmpty();

        store.evict(a.id, evicted.id, 0);
        assertThat(a.incidents().crashes()).singleElement().satisfies(crash -> {
            assertThat(crash.server()).isEqualTo(1);
            assertThat(crash.suspects()).containsExactly(INBOX, ODD, DRINK);
        });
        sibling.suspect();
        assertThat(a.incidents().crashes().get(0).suspects()).containsExactly(INBOX, ODD);
    }

    @Test
    void aServerThatJoinsAgainHasNotCrashed() {
        store.evict(a.id, new TestNode(store, 1).id, 0);
        store.evict(a.id, new TestNode(store, 2).id, 0);

        new TestNode(store, 2).suspect(DRINK);

        assertThat(a.incidents().crashes()).extracting(Incidents.Crash::server).containsExactly(1L);
    }

    @Test
    void crashesAreOfOneBuildTheLatestFirstAndForgottenInTime() {
        store.evict(a.id, new TestNode(store, 1).id, 0);
        age(Incidents.CRASH_MS / 2);
        store.evict(a.id, new TestNode(store, 2).id, 0);
        store.evict(a.id, new TestNode(store, 3, "other").id, 0);
        new TestNode(store, 4).leave();

        assertThat(a.incidents().crashes()).extracting(Incidents.Crash::server).containsExactly(2L, 1L);
        age(Incidents.CRASH_MS / 2);
        assertThat(a.incidents().crashes()).extracting(Incidents.Crash::server).containsExactly(2L);
    }
}
