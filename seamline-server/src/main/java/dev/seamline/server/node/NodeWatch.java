package dev.seamline.server.node;

import static java.util.Objects.requireNonNull;

import dev.seamline.core.node.Watchdog;
import dev.seamline.core.store.SetAside;
import dev.seamline.server.base.metrics.HandlerName;
import dev.seamline.server.base.time.Monotonic;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slf4j.spi.LoggingEventBuilder;

/** Samples what one node runs, and says when it is held up. The watchdog's thread alone calls it. */
final class NodeWatch {
    private static final Logger LOG = LoggerFactory.getLogger(NodeWatch.class);

    /** Work that no handler answers for may take so many times as long as a handler. Its lease is over by then. */
    private static final int STALL_FACTOR = 5;

    private static final int MAX_FRAMES = 40;
    private static final int MAX_FRAME_CHARS = 200;

    /**
     * What held a node up.
     *
     * @param work null if the node is stuck and no handler is to blame
     * @param frames where its thread was, innermost first. They hold only names from the code
     */
    record Finding(@Nullable SetAside work, List<String> frames) {
        boolean endsTheNode() {
            return work == null || work.reason() == SetAside.Reason.STUCK;
        }

        /** Whether it called {@code System.exit}, which waits for the server's drain. */
        boolean exits() {
            return frames.stream().anyMatch(frame -> frame.startsWith("java.lang.Runtime.exit("));
        }
    }

    private final NodeRun run;
    private final NodeServices services;
    private final Watchdog watchdog;
    private final ThreadTime time;
    private Watchdog.@Nullable Run running;
    private long turnStartMs;
    private long stalledMs;

    NodeWatch(NodeRun run, NodeServices services) {
        this.run = run;
        this.services = services;
        watchdog = new Watchdog(services.rules(), services.limits());
        time = new ThreadTime(run.thread);
    }

    /** Takes a sample, and logs what it finds. */
    @Nullable
    Finding sample() {
        long startMs = run.busySinceMs();
        running = run.probe.running(running);
        long heldMs = startMs == NodeRun.IDLE && running == null ? 0 : time.heldMs();
        if (heldMs == ThreadTime.SUSPENDED) {
            return null;
        }
        // A handler that gets neither a processor nor a lock is in a deadlock of class initializers, or the like.
        boolean stalled = startMs != NodeRun.IDLE && startMs == turnStartMs && (running == null || heldMs == 0);
        stalledMs = stalled ? stalledMs + Watchdog.SAMPLE_MS : 0;
        turnStartMs = startMs;
        SetAside work = watchdog.sample(running, heldMs, Monotonic.nowMs());
        if (work == null && stalledMs < STALL_FACTOR * Watchdog.stuckMs(services.limits())) {
            return null;
        }
        Finding finding = new Finding(work, frames());
        log(finding);
        return finding;
    }

    private List<String> frames() {
        return Arrays.stream(run.thread.getStackTrace())
                .limit(MAX_FRAMES)
                .map(frame -> "%s.%s(%s:%d)"
                        .formatted(
                                frame.getClassName(),
                                frame.getMethodName(),
                                frame.getFileName(),
                                frame.getLineNumber()))
                .map(frame -> frame.substring(0, Math.min(frame.length(), MAX_FRAME_CHARS)))
                .toList();
    }

    private void log(Finding finding) {
        LoggingEventBuilder line = LOG.atError().addKeyValue("node", run.id().value());
        if (running != null) {
            line = HandlerName.addTo(line, running.entity(), running.operation());
        }
        line = line.addKeyValue("at", finding.frames());
        if (finding.work() == null) {
            line.log("A node is stuck, and no handler is to blame. A new node takes its place.");
        } else if (finding.endsTheNode()) {
            Watchdog.Run stuck = requireNonNull(running);
            services.metrics()
                    .slowRuns(HandlerName.of(stuck.entity(), stuck.operation()))
                    .increment();
            line.log("A handler has not returned, and is set aside. A new node takes its node's place.");
        } else {
            line.log("A handler was slow again and again, and is set aside.");
        }
    }
}
