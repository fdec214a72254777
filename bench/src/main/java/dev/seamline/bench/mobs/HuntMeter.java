package dev.seamline.bench.mobs;

import dev.seamline.api.EntityId;
import dev.seamline.bench.rig.Bots;
import dev.seamline.bench.rig.Stroll;
import dev.seamline.protocol.Json;
import io.micrometer.core.instrument.Meter;
import io.micrometer.core.instrument.Timer;
import io.micrometer.core.instrument.composite.CompositeMeterRegistry;
import io.micrometer.core.instrument.cumulative.CumulativeTimer;
import io.micrometer.core.instrument.distribution.DistributionStatisticConfig;
import io.micrometer.core.instrument.distribution.pause.PauseDetector;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.lang.management.ManagementFactory;
import java.nio.charset.StandardCharsets;
import java.util.Scanner;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.LongAdder;
import org.HdrHistogram.Histogram;
import org.HdrHistogram.Recorder;

/** Measures the ticks and the mobs of a server with one node, from inside its process. */
final class HuntMeter {

    /**
     * All since the last reading, but for the mobs that have bitten, which count from the start.
     *
     * @param nodeCpuNs of the node's thread
     * @param waits the steps that a mob missed for lack of a way
     */
    record Reading(
            long ticks,
            long lateTicks,
            double tickP50Ms,
            double tickP99Ms,
            double tickMaxMs,
            long nodeCpuNs,
            long mobTicks,
            long chases,
            long waits,
            long stepsThroughWalls,
            int mobsThatBit) {}

    private final Recorder tickUs = new Recorder(3);
    private final AtomicLong nodeCpuNs = new AtomicLong();
    private final LongAdder mobTicks = new LongAdder();
    private final LongAdder chases = new LongAdder();
    private final LongAdder waits = new LongAdder();
    private final LongAdder stepsThroughWalls = new LongAdder();
    private final Set<EntityId> biters = ConcurrentHashMap.newKeySet();
    private long earlierCpuNs;

    /** Answers each line on the standard input with a reading. */
    void start() {
        Thread thread = new Thread(this::answer, "meter");
        thread.setDaemon(true);
        thread.start();
    }

    /** It hears each value of the server's own timer of ticks, whose buckets are too wide for percentiles. */
    CompositeMeterRegistry registry() {
        return new CompositeMeterRegistry().add(new SimpleMeterRegistry() {
            @Override
            protected Timer newTimer(Meter.Id id, DistributionStatisticConfig config, PauseDetector pauses) {
                if (!id.getName().equals("seamline.tick")) {
                    return super.newTimer(id, config, pauses);
                }
                return new CumulativeTimer(id, clock, config, pauses, TimeUnit.SECONDS) {
                    @Override
                    protected void recordNonNegative(long amount, TimeUnit unit) {
                        tickUs.recordValue(unit.toMicros(amount));
                        nodeCpuNs.set(ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime());
                    }
                };
            }
        });
    }

    void stepped(boolean chasing, boolean waited, boolean throughWall) {
        mobTicks.increment();
        chases.add(chasing ? 1 : 0);
        waits.add(waited ? 1 : 0);
        stepsThroughWalls.add(throughWall ? 1 : 0);
    }

    void bit(EntityId mob) {
        biters.add(mob);
    }

    private void answer() {
        Scanner questions = new Scanner(System.in, StandardCharsets.UTF_8);
        while (questions.hasNextLine()) {
            questions.nextLine();
            System.out.println(Json.LENIENT.writeValueAsString(take()));
        }
    }

    private Reading take() {
        Histogram ticks = tickUs.getIntervalHistogram();
        long cpuNs = nodeCpuNs.get() - earlierCpuNs;
        earlierCpuNs += cpuNs;
        return new Reading(
                ticks.getTotalCount(),
                ticks.getTotalCount() - ticks.getCountBetweenValues(0, Stroll.STEP_MS * 1_000L),
                Bots.ms(ticks, 50),
                Bots.ms(ticks, 99),
                Bots.ms(ticks, 100),
                cpuNs,
                mobTicks.sumThenReset(),
                chases.sumThenReset(),
                waits.sumThenReset(),
                stepsThroughWalls.sumThenReset(),
                biters.size());
    }
}
