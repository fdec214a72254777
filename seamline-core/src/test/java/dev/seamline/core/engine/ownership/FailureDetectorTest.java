package dev.seamline.core.engine.ownership;

import static org.assertj.core.api.Assertions.assertThat;

import dev.seamline.core.model.NodeId;
import dev.seamline.core.store.ClusterScan;
import dev.seamline.core.store.Load;
import java.util.List;
import org.junit.jupiter.api.Test;

class FailureDetectorTest {
    private static final NodeId PEER = new NodeId(2);
    private static final long A_DAY_MS = 86_400_000;

    private final FailureDetector detector = new FailureDetector();

    @Test
    void silenceCountsFromTheFirstSightOfANodeWhateverTheStoresClockSays() {
        assertThat(silenceAfterScan(1_000, 1_010, 7, A_DAY_MS)).isNotPositive();
        assertThat(silenceAfterScan(2_000, 2_010, 7, A_DAY_MS)).isEqualTo(990);
        assertThat(silenceAfterScan(3_000, 3_010, 7, -A_DAY_MS)).isEqualTo(1_990);
    }

    @Test
    void aCommitIsDatedByTheStoreButNoEarlierThanTheScanThatMissedIt() {
        silenceAfterScan(1_000, 1_000, 7, 0);

        assertThat(silenceAfterScan(2_000, 2_000, 8, 300)).isEqualTo(300);
        assertThat(silenceAfterScan(3_000, 3_000, 9, A_DAY_MS)).isEqualTo(1_000);
    }

    @Test
    void theTimeThatAScanTookIsNotHeldAgainstTheNode() {
        silenceAfterScan(1_000, 1_000, 7, 0);

        assertThat(silenceAfterScan(2_000, 60_000, 7, 1_000)).isEqualTo(1_000);
    }

    private long silenceAfterScan(long askedMs, long nowMs, long lastBatch, long silentByStoreMs) {
        detector.surveyed(
                List.of(new ClusterScan.Member(PEER, 1, "", lastBatch, silentByStoreMs, true, Load.IDLE)),
                askedMs,
                nowMs);
        return detector.silentMs(PEER);
    }
}
