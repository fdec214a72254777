package dev.seamline.server.node;

import static dev.seamline.server.TestServers.soon;
import static org.assertj.core.api.Assertions.assertThat;

import dev.seamline.core.node.Watchdog;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.Pipe;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;

class ThreadTimeTest {
    @Test
    void aThreadThatCanRunIsChargedOnlyItsTimeOnAProcessor() throws InterruptedException {
        AtomicBoolean spinning = new AtomicBoolean();
        // The loop calls nothing native, not even currentThread(), since a sample there would count as a wait.
        Thread spinner = new Thread(() -> {
            spinning.set(true);
            while (spinning.get()) {
                Thread.onSpinWait();
            }
        });
        long startNs = System.nanoTime();
        spinner.start();
        soon().untilTrue(spinning);
        try {
            ThreadTime time = new ThreadTime(spinner);
            long[] heldMs = {0};
            soon().until(() -> (heldMs[0] += time.heldMs()) > 0);
            for (int i = 0; i < 10_000; i++) {
                heldMs[0] += time.heldMs();
            }
            assertThat(heldMs[0]).isLessThanOrEqualTo(TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - startNs));
        } finally {
            spinning.set(false);
            spinner.join();
        }
    }

    @Test
    void aThreadThatWaitsForInputIsChargedEachSampleAlthoughJavaCallsItRunnable() throws IOException {
        Pipe pipe = Pipe.open();
        Thread reader = new Thread(new FutureTask<>(() -> pipe.source().read(ByteBuffer.allocate(1))));
        reader.start();
        try {
            ThreadTime time = new ThreadTime(reader);
            soon().until(() -> reader.getState() == Thread.State.RUNNABLE
                    && time.heldMs() == Watchdog.SAMPLE_MS
                    && time.heldMs() == Watchdog.SAMPLE_MS);
        } finally {
            pipe.sink().close();
            pipe.source().close();
        }
    }
}
