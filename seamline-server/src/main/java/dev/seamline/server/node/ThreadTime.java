package dev.seamline.server.node;

import dev.seamline.core.node.Watchdog;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadInfo;
import java.lang.management.ThreadMXBean;
import java.util.concurrent.TimeUnit;

/**
 * Tells how much of the time between two samples is a thread's own doing. A pause of the collector, a frozen process,
 * a debugger and a wait for a processor are not.
 */
final class ThreadTime {
    /** Stands for the time while a debugger has stopped the thread. */
    static final long SUSPENDED = -1;

    private final Thread thread;
    private long cpuMs;

    ThreadTime(Thread thread) {
        this.thread = thread;
    }

    /** Its time on a processor since the last call, or one period of sampling if it now waits for something else. */
    @SuppressWarnings("deprecation") // Java 17 has no threadId().
    long heldMs() {
        // Not before it is needed, since loading the JVM's management beans would slow every start.
        ThreadMXBean threads = ManagementFactory.getThreadMXBean();
        ThreadInfo info = threads.getThreadInfo(thread.getId());
        long cpuNs = threads.isThreadCpuTimeSupported() ? threads.getThreadCpuTime(thread.getId()) : -1;
        long beforeMs = cpuMs;
        cpuMs = TimeUnit.NANOSECONDS.toMillis(cpuNs);
        if (info == null || info.isSuspended()) {
            return SUSPENDED;
        }
        boolean computes = info.getThreadState() == Thread.State.RUNNABLE && !info.isInNative();
        return computes && cpuNs >= 0 ? cpuMs - beforeMs : Watchdog.SAMPLE_MS;
    }
}
