package dev.seamline.server.log;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.classic.spi.LoggingEvent;
import ch.qos.logback.core.Appender;
import ch.qos.logback.core.UnsynchronizedAppenderBase;
import dev.seamline.server.base.time.Vitals;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/**
 * Keeps a full pipe from blocking a node. When it is nearly full only warnings and errors get in, and then none.
 * Logback's own queue would not do, since its thread ends at the first {@link OutOfMemoryError}.
 */
final class LogQueue extends UnsynchronizedAppenderBase<ILoggingEvent> {
    private static final int MOST_LINES = 8_192;
    private static final int LINES_FOR_WARNINGS = MOST_LINES / 5;
    private static final int FLUSH_MS = 2_000;

    /** Goes through the queue behind the lines that are waited for. */
    private static final class Mark extends LoggingEvent {
        final CompletableFuture<Void> reached = new CompletableFuture<>();
    }

    final Appender<ILoggingEvent> target;
    private final BlockingQueue<ILoggingEvent> lines = new ArrayBlockingQueue<>(MOST_LINES);
    private final Thread writer = new Thread(this::write, "seamline-log");

    LogQueue(Appender<ILoggingEvent> target) {
        this.target = target;
        setContext(target.getContext());
        writer.setDaemon(true);
    }

    @Override
    public void start() {
        super.start();
        writer.start();
    }

    @Override
    protected void append(ILoggingEvent line) {
        if (line.getLevel().isGreaterOrEqual(Level.WARN) || lines.remainingCapacity() >= LINES_FOR_WARNINGS) {
            line.prepareForDeferredProcessing();
            var unused = lines.offer(line);
        }
    }

    private void write() {
        while (isStarted()) {
            try {
                ILoggingEvent line = lines.take();
                if (line instanceof Mark mark) {
                    mark.reached.complete(null);
                } else {
                    target.doAppend(line);
                }
            } catch (Throwable unloggable) {
                // That line is lost, and the next may find room.
                Vitals.note(unloggable);
            }
        }
    }

    /** Unlike {@link #stop} it leaves the queue open, since other shutdown hooks may still be logging. */
    void flush() {
        Mark mark = new Mark();
        if (isStarted()) {
            var unused = lines.offer(mark);
            mark.reached
                    .completeOnTimeout(null, FLUSH_MS, TimeUnit.MILLISECONDS)
                    .join();
        }
    }

    @Override
    public void stop() {
        flush();
        super.stop();
        writer.interrupt();
    }
}
