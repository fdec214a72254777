package dev.seamline.core.state;

import static org.assertj.core.api.Assertions.assertThat;

import dev.seamline.core.model.Stored;
import dev.seamline.protocol.Payload;
import dev.seamline.protocol.ServerFrame;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class EventLogTest {
    private static final Stored EVENT = new Stored("Ding", 1, "{}");
    private static final int EVENT_BYTES = 41;
    private static final int ROOMY = 1_000;

    private final EventLog log = new EventLog();

    @Test
    void anEventIsSentOnlyOnceItsOwnBatchHasCommitted() {
        log.add(EVENT, ROOMY);
        log.seal();
        log.add(EVENT, ROOMY);
        assertThat(sentAfter(0)).isEmpty();

        log.commit();

        assertThat(sentAfter(0)).containsExactly(frame(1, 1));
    }

    @Test
    void onlyAStoredEventCanBeAcknowledgedAndOnlyOnce() {
        store(3, ROOMY);
        log.add(EVENT, ROOMY);

        assertThat(log.acknowledge(4)).isFalse();
        assertThat(log.acknowledge(2)).isTrue();
        assertThat(log.acknowledge(2)).isFalse();
        assertThat(log.acknowledge(1)).isFalse();
        assertThat(sentAfter(0)).containsExactly(frame(3, 3));
        assertThat(log.acknowledge(3)).isTrue();
        assertThat(log.events()).hasSize(1);
    }

    @Test
    void theOldestGoAtTheLimitAndTheFramesShowTheGap() {
        assertThat(log.add(EVENT, 2 * EVENT_BYTES)).isFalse();
        assertThat(log.add(EVENT, 2 * EVENT_BYTES)).isFalse();
        assertThat(log.add(EVENT, 2 * EVENT_BYTES)).isTrue();
        store(0, ROOMY);

        assertThat(sentAfter(0)).containsExactly(frame(2, 2), frame(3, 2));
        assertThat(sentAfter(2)).containsExactly(frame(3, 2));
    }

    @Test
    void theNewestStaysHoweverLargeItIs() {
        store(2, 1);

        assertThat(sentAfter(0)).containsExactly(frame(2, 2));
    }

    @Test
    void anUpgradedEventCountsWithItsNewSize() {
        store(1, ROOMY);

        assertThat(log.upgrade(event -> event)).isFalse();
        assertThat(log.upgrade(event -> new Stored("Ding", 2, "{\"loud\":true}")))
                .isTrue();
        assertThat(log.add(EVENT, 2 * EVENT_BYTES)).isTrue();
    }

    private List<ServerFrame.Event> sentAfter(long number) {
        return Stream.iterate(log.after(number), Objects::nonNull, event -> log.after(event.number()))
                .toList();
    }

    private void store(int events, int maxBytes) {
        for (int i = 0; i < events; i++) {
            log.add(EVENT, maxBytes);
        }
        log.seal();
        log.commit();
    }

    private static ServerFrame.Event frame(long number, long oldest) {
        return new ServerFrame.Event(number, oldest, new Payload(EVENT.type(), EVENT.json()));
    }
}
