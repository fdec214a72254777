package dev.seamline.testkit.plant;

import dev.seamline.testkit.sim.Cluster;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;

/** A bug that is planted from outside the core: in the simulated store, or in the simulated network. */
public enum Plant {
    NO_FENCE(StoreBugs::noFence),
    ACK_BEFORE_COMMIT(StoreBugs::ackBeforeCommit),
    RECEIPTS_LEFT_BEHIND(NetworkBugs::receiptsLeftBehind),
    EXPIRED_ID_RUNS_AGAIN(NetworkBugs::expiredIdRunsAgain),
    INPUTS_RESUME_EARLY(cluster -> NetworkBugs.shiftInputCursor(cluster, -1)),
    INPUTS_RESUME_LATE(cluster -> NetworkBugs.shiftInputCursor(cluster, 1)),
    STALE_COPY_ACTIVATED(NetworkBugs::staleCopyActivated),
    MESSAGE_CONSUMED_TWICE(StoreBugs::messageConsumedTwice),
    MESSAGE_LOST(StoreBugs::messageLost),
    GOODS_DUPED(StoreBugs::goodsDuped),
    KEY_FORGOTTEN(StoreBugs::keyForgotten),
    RESULT_AND_REWARD_SPLIT(StoreBugs::resultAndRewardSplit),
    LOST_NOTICE_NEVER_RECOVERED(StoreBugs::noWakeMessage),
    ENDED_ROWS_KEPT(StoreBugs::endedRowsKept),
    HIT_DOUBLED(StoreBugs::hitDoubled),
    GHOST_WRITES(StoreBugs::ghostWrites),
    PICKUP_DOUBLED(StoreBugs::pickupDoubled),
    MATCH_SETTLED_AND_VOIDED(StoreBugs::settledAndVoided),
    FAILED_TIMER_DROPPED(StoreBugs::failedTimerDropped),
    PATCH_ON_WRONG_BASE(PatchBugs::patchOnWrongBase),
    CHUNK_WRITE_LOST(PatchBugs::chunkWriteLost),
    FINAL_STATE_LACKS_CHUNK(PatchBugs::finalStateLacksChunk),
    LEDGER_NAMES_NEWEST_CONTENT(StoreBugs::ledgerNamesNewestContent),
    ASK_ANSWERED_TWICE(AskBugs::answeredTwice),
    REFUSED_ASK_KEEPS_GOODS(AskBugs::refusalKeepsGoods),
    SET_ASIDE_FORGOTTEN(StoreBugs::setAsideForgotten);

    @SuppressWarnings("ImmutableEnumChecker") // Each is a function without state.
    private final Consumer<Cluster> planter;

    Plant(Consumer<Cluster> planter) {
        this.planter = planter;
    }

    public static List<String> labels() {
        return Arrays.stream(values()).map(Plant::label).toList();
    }

    /** Plants it in a cluster that has not started. */
    public void into(Cluster cluster) {
        planter.accept(cluster);
    }

    /** Its name on the command line. */
    public String label() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
