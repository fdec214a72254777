package dev.seamline.server.edge.gateway;

import static org.awaitility.Awaitility.await;

import dev.seamline.server.base.bus.Mailbox;
import dev.seamline.server.base.time.Monotonic;
import java.time.Duration;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** The inputs are stamped an hour ahead, so a rest that nothing ends would outlast the test's timeout. */
class ReadThrottleTest {
    private final long laterMs = Monotonic.nowMs() + Duration.ofHours(1).toMillis();
    private final ReadThrottle readThrottle = new ReadThrottle();
    private final Thread loop = new Thread(() -> readThrottle.rest(new Mailbox(readThrottle::wake)));

    private void readInputs(int perSpan) {
        IntStream.range(0, perSpan).forEach(i -> readThrottle.input(laterMs));
        readThrottle.input(laterMs + 100);
        loop.setDaemon(true);
        loop.start();
    }

    @Test
    void aQuietLoopNeverRests() {
        readInputs(100);

        await().until(() -> !loop.isAlive());
    }

    @Test
    void aStreamOfInputsMakesItRestUntilMailComes() {
        readInputs(1_000);
        await().until(() -> loop.getState() == Thread.State.TIMED_WAITING);

        readThrottle.wake();

        await().until(() -> !loop.isAlive());
    }
}
