package dev.seamline.bench.soak;

import dev.seamline.api.Position;
import dev.seamline.bench.rig.Bots;
import dev.seamline.bench.rig.Stroll;
import java.net.URI;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;

/**
 * The players of a soak. As many are online at all times, and a tenth of them walk. Another tenth take turns with as
 * many who are away, for long enough to go dormant.
 */
final class Population implements AutoCloseable {
    private static final int ONE_IN = 10;
    private static final int STAY_MS = 30_000;

    private final URI server;
    private final String prefix;
    private final int online;
    private final int commuters;
    private final long periodNs;
    private final SoakCounts tally;
    private final List<Visit> visits = new ArrayList<>();
    private final List<CompletableFuture<?>> logouts = new ArrayList<>();
    private final ScheduledExecutorService clock = Executors.newSingleThreadScheduledExecutor();
    private int swaps;

    Population(URI server, String prefix, int online, int actionsPerSecond, SoakCounts tally) {
        this.server = server;
        this.prefix = prefix;
        this.online = online;
        this.tally = tally;
        commuters = online / ONE_IN;
        periodNs = TimeUnit.SECONDS.toNanos(online) / actionsPerSecond;
    }

    /** All of them, online or away. */
    List<String> names() {
        return IntStream.range(0, online + commuters).mapToObj(i -> prefix + i).toList();
    }

    /** The load rises during the ramp, so that it does not flood JVMs that are still compiling. */
    void start(Duration ramp) throws InterruptedException {
        Bots.logIn(online, i -> {
            visits.add(new Visit(server, prefix + i, tally));
            return visits.get(i).ready();
        });
        visits.forEach(visit -> visit.act(periodNs, ramp));
        Position corner = Position.of(Town.side(online), Town.side(online));
        for (int i = online - online / ONE_IN; i < online; i++) {
            visits.get(i).walk(new Stroll(i, Position.of(0, 0), corner));
        }
        var unused = Bots.every(STAY_MS / commuters, clock, this::swap);
    }

    private void swap() {
        int seat = swaps % commuters;
        boolean second = swaps++ / commuters % 2 == 0;
        logouts.removeIf(CompletableFuture::isDone);
        logouts.add(visits.get(seat).leave());
        Visit next = new Visit(server, prefix + (second ? online + seat : seat), tally);
        var unused = next.ready().thenRun(() -> next.act(periodNs, Duration.ZERO));
        visits.set(seat, next);
    }

    /** Logs everybody out, and says whether all had their answers. */
    boolean finish() throws InterruptedException {
        clock.shutdown();
        Bots.await("stop logging in", clock::isTerminated);
        visits.forEach(visit -> logouts.add(visit.leave()));
        return Bots.settles(() -> logouts.stream().allMatch(CompletableFuture::isDone));
    }

    @Override
    public void close() {
        clock.shutdownNow();
    }
}
