package dev.seamline.bench.world;

import dev.seamline.bench.rig.Bots;
import dev.seamline.bench.rig.Fleet;
import dev.seamline.bench.rig.LoadFlags;
import dev.seamline.bench.rig.Stroll;
import dev.seamline.client.SeamlineClient;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.IntFunction;
import java.util.function.LongSupplier;
import org.HdrHistogram.Histogram;

/**
 * One run of the field. Without combat it is one server with its default two nodes; with it, two servers with one each.
 *
 * @param framesPerClientSecond 20, unless the server fell behind, which would make the other figures look better
 * @param unconfirmedHits those that an attacker was told of, and no victim; below 0, hits landed twice
 */
record WorldRun(
        double cpuMicrosPerPlayerSecond,
        double bytesPerClientSecond,
        double framesPerClientSecond,
        double inputsPerClientSecond,
        double frameGapP99Ms,
        double othersSeen,
        double hitsPerSecond,
        Histogram borderHitUs,
        Histogram localHitUs,
        long unconfirmedHits,
        MemoryUse memory) {
    private static final double LEAST_SHARE_OF_LOAD = 0.95;
    private static final int LAST_HITS_MS = 1_000;
    private static final int PLAYERS_PER_EARLY_ONE = 4;

    static WorldRun measure(String db, Venue venue, LoadFlags flags) throws IOException, InterruptedException {
        int servers = venue.isCombat() ? 2 : 1;
        String prefix = Bots.newPrefix();
        RunCounts tally = new RunCounts();
        List<Rambler> ramblers = new ArrayList<>();
        try (ThrowawayCertificate certificate = ThrowawayCertificate.make();
                Fleet fleet = new Fleet(
                        db,
                        Field.class,
                        2 / servers,
                        "-D" + Field.PLAYERS + "=" + venue.players(),
                        "-D" + Field.COMBAT + "=" + venue.isCombat(),
                        "-D" + Field.TRANSPORT + "=" + venue.transport(),
                        "-D" + Field.CERTIFICATE + "=" + certificate.folder())) {
            for (int server = 0; server < servers; server++) {
                fleet.start(server);
            }
            Gauge.Reading idle = Gauge.read(fleet);
            try (Metronome metronome = new Metronome()) {
                IntFunction<CompletableFuture<?>> enter = i -> {
                    SeamlineClient.Builder client = SeamlineClient.builder(
                            venue.address(fleet.urisFrom(i).get(0)), prefix + i);
                    if (venue.transport() != Venue.Transport.WS) {
                        client.trust(certificate.file());
                    }
                    Rambler rambler = new Rambler(client, prefix + i, venue.stroll(i), tally);
                    ramblers.add(rambler);
                    return rambler.enter();
                };
                // On few cores, a full load from the start would leave the JVMs no time to compile.
                int early = venue.players() / PLAYERS_PER_EARLY_ONE;
                Bots.logIn(early, enter);
                start(ramblers, metronome, venue);
                TimeUnit.MILLISECONDS.sleep(flags.warmUpS * 500L);
                Bots.logIn(venue.players() - early, i -> enter.apply(early + i));
                start(ramblers.subList(early, venue.players()), metronome, venue);
                if (venue.isCombat()) {
                    Bots.await(
                            "hit each other across the border",
                            () -> tally.borderHitUs.getIntervalHistogram().getTotalCount() > 0);
                }
                TimeUnit.MILLISECONDS.sleep(flags.warmUpS * 500L);
                return watch(fleet, ramblers, tally, flags.seconds, idle);
            } finally {
                ramblers.forEach(rambler -> rambler.client.close());
                fleet.drain();
            }
        }
    }

    private static void start(List<Rambler> ramblers, Metronome metronome, Venue venue) {
        ramblers.forEach(rambler -> metronome.add(rambler.client.eventLoop(), () -> rambler.step(venue.isCombat())));
    }

    private static WorldRun watch(Fleet fleet, List<Rambler> ramblers, RunCounts tally, int seconds, Gauge.Reading idle)
            throws IOException, InterruptedException {
        Gauge.Reading warm = Gauge.read(fleet);
        LongSupplier bytes = () -> ramblers.stream()
                .mapToLong(rambler -> rambler.client.bytesReceived())
                .sum();
        long bytesBefore = bytes.getAsLong();
        Duration cpuBefore = fleet.cpu();
        long landedBefore = tally.landed.sum();
        tally.borderHitUs.reset();
        tally.localHitUs.reset();
        tally.frameGapUs.reset();
        tally.othersSeen.reset();
        tally.inputs.reset();
        long startNs = System.nanoTime();
        TimeUnit.SECONDS.sleep(seconds);

        double elapsedS = (double) (System.nanoTime() - startNs) / 1e9;
        double playerSeconds = elapsedS * ramblers.size();
        Histogram gaps = tally.frameGapUs.getIntervalHistogram();
        double othersSeen = (double) tally.othersSeen.sum() / (double) Math.max(1, gaps.getTotalCount());
        double cpuMicros = (double) fleet.cpu().minus(cpuBefore).toNanos() / 1_000;
        double inputs = (double) tally.inputs.sum();
        double received = (double) (bytes.getAsLong() - bytesBefore);
        double landed = (double) (tally.landed.sum() - landedBefore);
        Histogram borderHitUs = tally.borderHitUs.getIntervalHistogram();
        Histogram localHitUs = tally.localHitUs.getIntervalHistogram();

        MemoryUse memory = MemoryUse.of(idle, warm, Gauge.read(fleet), ramblers.size(), elapsedS);
        tally.ceaseFire = true;
        Bots.await(
                "get their last answers",
                () -> ramblers.stream()
                        .allMatch(rambler -> rambler.client.unanswered().isEmpty()));
        if (tally.struck.sum() > 0) {
            // A refused hit is never confirmed, so there is no condition to wait for.
            Thread.sleep(LAST_HITS_MS);
        }
        return new WorldRun(
                Bots.rounded(cpuMicros / playerSeconds),
                Bots.rounded(received / playerSeconds),
                Bots.rounded((double) gaps.getTotalCount() / playerSeconds),
                Bots.rounded(inputs / playerSeconds),
                Bots.ms(gaps, 99),
                Bots.rounded(othersSeen),
                Bots.rounded(landed / elapsedS),
                borderHitUs,
                localHitUs,
                tally.struck.sum() - tally.landed.sum(),
                memory);
    }

    /** If not, the costs are those of a lighter load. */
    boolean keptUp() {
        return Math.min(framesPerClientSecond, inputsPerClientSecond) >= LEAST_SHARE_OF_LOAD * 1_000 / Stroll.STEP_MS;
    }

    String summary() {
        return String.format(
                Locale.ROOT,
                "%,.0f us of CPU per player and second; each sends %.1f inputs and gets %.1f snapshots and %,.0f bytes"
                        + " a second, sees %.1f others, p99 gap %.1f ms",
                cpuMicrosPerPlayerSecond,
                inputsPerClientSecond,
                framesPerClientSecond,
                bytesPerClientSecond,
                othersSeen,
                frameGapP99Ms);
    }
}
