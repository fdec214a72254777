package dev.seamline.testkit.sim;

import dev.seamline.core.node.Watchdog;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.function.Consumer;

/** Plays out a node's turn in virtual time: the handlers that take some, and between them what leaves the node. */
final class TurnPlayback {
    private sealed interface Step {}

    private record Effect(Runnable deed) implements Step {}

    private record Work(Watchdog.Run run, long costMs) implements Step {}

    private final Actor thread;
    private final Consumer<Watchdog.Run> sampler;
    private final Queue<Step> steps = new ArrayDeque<>();
    private boolean abandoned;

    /** {@code sampler} is shown what runs at the time of each sample. */
    TurnPlayback(Actor thread, Consumer<Watchdog.Run> sampler) {
        this.thread = thread;
        this.sampler = sampler;
    }

    void add(Runnable effect) {
        steps.add(new Effect(effect));
    }

    void add(Watchdog.Run run, long costMs) {
        steps.add(new Work(run, costMs));
    }

    /** Whether the next turn must wait. */
    boolean isPlaying() {
        return abandoned || steps.peek() instanceof Work;
    }

    /** The rest of this turn never happens, and no other follows. */
    void abandon() {
        abandoned = true;
        steps.clear();
    }

    void play() {
        while (steps.peek() instanceof Effect effect) {
            steps.remove();
            effect.deed().run();
        }
        if (steps.peek() instanceof Work work) {
            spend(work.run(), work.costMs());
        }
    }

    /** In pieces, so that a frozen process neither works nor is sampled. */
    private void spend(Watchdog.Run run, long leftMs) {
        long untilSampleMs = Watchdog.SAMPLE_MS - thread.cluster.scheduler().nowMs() % Watchdog.SAMPLE_MS;
        thread.post(Math.min(leftMs, untilSampleMs), () -> {
            if (leftMs >= untilSampleMs) {
                sampler.accept(run);
            }
            if (abandoned) {
                return;
            }
            if (leftMs > untilSampleMs) {
                spend(run, leftMs - untilSampleMs);
            } else {
                steps.remove();
                play();
                thread.pollSoon();
            }
        });
    }
}
