package dev.seamline.testkit.sim;

import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;
import org.jetbrains.annotations.ApiStatus;
import org.jspecify.annotations.Nullable;

/** Virtual time. Tasks run by time, and within one millisecond in the order in which they were set. */
@ApiStatus.Internal
public final class Scheduler {
    /** Tasks due within this many milliseconds wait in a ring, which costs less than a heap. */
    private static final int RING_MS = 1 << 10;

    private static final int MAX_TASKS_PER_MS = 1_000_000;

    private record Later(long atMs, long order, Runnable task) {}

    private final List<Deque<Runnable>> ring =
            Stream.<Deque<Runnable>>generate(ArrayDeque::new).limit(RING_MS).toList();
    private final Queue<Later> later =
            new PriorityQueue<>(Comparator.comparingLong(Later::atMs).thenComparingLong(Later::order));
    private long nowMs;
    private long order;
    private int tasksThisMs;

    public long nowMs() {
        return nowMs;
    }

    public void after(long delayMs, Runnable task) {
        if (delayMs < RING_MS) {
            slot(nowMs + delayMs).add(task);
        } else {
            later.add(new Later(nowMs + delayMs, order++, task));
        }
    }

    /** Runs the task once a period, for as long as it returns true. */
    public void every(long periodMs, BooleanSupplier task) {
        after(periodMs, () -> {
            if (task.getAsBoolean()) {
                every(periodMs, task);
            }
        });
    }

    /** Runs tasks until the condition holds, which is tested after each, or the time is up. Returns whether it holds. */
    public boolean run(long forMs, BooleanSupplier until) {
        long endMs = nowMs + forMs;
        while (!until.getAsBoolean()) {
            Runnable task = next(endMs);
            if (task == null) {
                return false;
            }
            if (++tasksThisMs > MAX_TASKS_PER_MS) {
                throw new IllegalStateException("Time stands still at " + nowMs + " ms: something is in a busy loop.");
            }
            task.run();
        }
        return true;
    }

    private @Nullable Runnable next(long endMs) {
        Runnable task;
        while ((task = slot(nowMs).poll()) == null && nowMs < endMs) {
            nowMs++;
            tasksThisMs = 0;
            while (!later.isEmpty() && later.element().atMs() < nowMs + RING_MS) {
                Later soon = later.remove();
                slot(soon.atMs()).add(soon.task());
            }
        }
        return task;
    }

    private Deque<Runnable> slot(long atMs) {
        return ring.get((int) (atMs & (RING_MS - 1)));
    }
}
