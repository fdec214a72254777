package dev.seamline.core.gateway;

import static org.assertj.core.api.Assertions.assertThat;

import dev.seamline.core.config.Limit;
import dev.seamline.core.config.Limits;
import dev.seamline.protocol.ClientFrame;
import dev.seamline.protocol.Payload;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class InputBufferTest {
    private static final int WINDOW = 100;
    private static final int RETRY_MS = Limit.RETRY_MS.byDefault();
    private static final int GAP_MS = Limit.GAP_MS.byDefault();

    private final InputBuffer buffer = new InputBuffer(0, WINDOW, Limits.DEFAULTS);
    private final List<String> calls = new ArrayList<>();
    private final InputBuffer.Owner owner = new InputBuffer.Owner() {
        @Override
        public void send(ClientFrame.Inputs frame) {
            long last = frame.firstSequence() + frame.inputs().size() - 1;
            assertThat(frame).isEqualTo(inputs(frame.firstSequence(), last));
            calls.add("send " + frame.firstSequence() + "-" + last);
        }

        @Override
        public void skip(long first, long last) {
            calls.add("skip " + first + "-" + last);
        }

        @Override
        public void stuck() {
            calls.add("stuck");
        }
    };

    @Test
    void inputsGoInOrderAndOnceHoweverTheyCome() {
        buffer.add(inputs(4, 5), 0);
        buffer.add(inputs(1, 2), 0);
        assertThat(pollAt(0)).containsExactly("send 1-2");
        assertThat(buffer.lastReady()).isEqualTo(2);
        assertThat(buffer.waiting()).isEqualTo(5);

        buffer.add(inputs(1, 4), 0);

        assertThat(pollAt(0)).containsExactly("send 3-5");
    }

    @Test
    void theWindowMovesWithWhatIsStoredAndNotWithWhatIsApplied() {
        buffer.add(inputs(1, 60), 0);
        buffer.add(inputs(61, 120), 0);
        assertThat(pollAt(0)).containsExactly("send 1-64", "send 65-100");

        buffer.advance(100, 10, 0);
        buffer.add(inputs(5, 10), 0);
        buffer.add(inputs(101, 120), 0);

        assertThat(pollAt(0)).containsExactly("send 101-110");
    }

    @Test
    void aNewOwnerGetsWhatTheLastAppliedButDidNotStore() {
        buffer.add(inputs(1, 9), 0);
        buffer.advance(9, 4, 0);
        assertThat(pollAt(0)).isEmpty();

        buffer.rewind(6, 0);
        assertThat(pollAt(0)).containsExactly("send 7-9");

        buffer.rewind(2, 0);
        assertThat(pollAt(0)).containsExactly("send 5-9");
    }

    @Test
    void whatIsNotAppliedGoesAgainAfterARetryPeriodWithoutProgress() {
        buffer.add(inputs(1, 3), 5_000);
        assertThat(pollAt(5_000)).containsExactly("send 1-3");
        buffer.advance(1, 0, 5_100);
        buffer.advance(1, 0, 5_150);

        assertThat(pollAt(5_100 + RETRY_MS - 1)).isEmpty();
        assertThat(pollAt(5_100 + RETRY_MS)).containsExactly("stuck", "send 2-3");
    }

    @Test
    void aGapThatTheClientNeverFillsIsSkipped() {
        buffer.add(inputs(3, 4), 5_000);

        assertThat(pollAt(5_000 + GAP_MS - 1)).isEmpty();
        assertThat(pollAt(5_000 + GAP_MS)).containsExactly("skip 1-2", "send 3-4");
    }

    private List<String> pollAt(long nowMs) {
        calls.clear();
        buffer.poll(owner, nowMs);
        return calls;
    }

    private static ClientFrame.Inputs inputs(long first, long last) {
        return new ClientFrame.Inputs(
                first,
                LongStream.rangeClosed(first, last)
                        .mapToObj(number -> new Payload("Step", "{\"number\":" + number + "}"))
                        .toList());
    }
}
