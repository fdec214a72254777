package dev.seamline.core.state;

import static org.assertj.core.api.Assertions.assertThat;

import dev.seamline.protocol.Json;
import org.junit.jupiter.api.Test;

class MoveCreditTest {
    private static final int BURST_MS = 500;

    private final MoveCredit credit = new MoveCredit();

    @Test
    void standingStillSavesUpOneBurstAndSpentTimeNeverComesBack() {
        assertThat(availableAt(10_000)).isEqualTo(BURST_MS);

        credit.spend(BURST_MS);

        assertThat(availableAt(10_000)).isZero();
        assertThat(availableAt(10_050)).isEqualTo(50);
    }

    @Test
    void outagesAreKeptUpToATotalUntilTheyAreSettled() {
        credit.owe(2_000, 3_000, 9_000);
        credit.owe(2_000, 3_000, 10_000);
        assertThat(credit.isOwed()).isTrue();
        assertThat(availableAt(10_000)).isEqualTo(BURST_MS + 3_000);

        credit.settle();

        assertThat(credit.isOwed()).isFalse();
        assertThat(availableAt(10_000)).isEqualTo(BURST_MS);
    }

    @Test
    void aLastOwnerWhoseClockWasAheadDoesNotStopThePlayer() {
        credit.spend(60_000);
        assertThat(credit.availableMs(10_000)).isZero();

        credit.lapse(10_000, BURST_MS);

        assertThat(availableAt(10_050)).isEqualTo(50);
    }

    @Test
    void aNewOwnerMeasuresAnOutageByWhatIsLeftUnspent() {
        credit.lapse(10_000, BURST_MS);
        credit.spend(200);
        credit.cutOff(true);

        MoveCredit read = Json.LENIENT.readValue(Json.write(credit), MoveCredit.class);

        assertThat(credit.overdueMs(13_000, BURST_MS)).isEqualTo(3_000);
        assertThat(read.overdueMs(13_000, BURST_MS)).isEqualTo(2_800);
        assertThat(read.isCutOff()).isTrue();
    }

    private long availableAt(long nowMs) {
        credit.lapse(nowMs, BURST_MS);
        return credit.availableMs(nowMs);
    }
}
