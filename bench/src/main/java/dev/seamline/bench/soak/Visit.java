package dev.seamline.bench.soak;

import dev.seamline.bench.rig.Bots;
import dev.seamline.bench.rig.Stroll;
import dev.seamline.client.SeamlineClient;
import dev.seamline.client.WorldSnapshot;
import java.net.URI;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;

/** One login of a player, who acts at a fixed pace whether or not the answers keep up. */
final class Visit {
    /** Past this it skips its turns, which shows in the rate. */
    private static final int MAX_UNANSWERED = 64;

    private final String player;
    private final SeamlineClient client;
    private final SoakCounts tally;

    // Used on the client's event loop alone.
    private int unanswered;
    private long dueNs;
    private boolean leaving;

    Visit(URI server, String player, SoakCounts tally) {
        this.player = player;
        this.tally = tally;
        client = SeamlineClient.connect(server, player);
        var unused = client.ready().thenRun(tally.logins::increment);
    }

    CompletableFuture<?> ready() {
        return client.ready();
    }

    /** Starts at a random moment of the ramp. */
    void act(long periodNs, Duration ramp) {
        long delayNs = ThreadLocalRandom.current().nextLong(periodNs + ramp.toNanos());
        client.eventLoop().execute(() -> {
            dueNs = System.nanoTime() + delayNs;
            Future<?> turns = client.eventLoop()
                    .scheduleAtFixedRate(() -> dig(periodNs), delayNs, periodNs, TimeUnit.NANOSECONDS);
            var unused = client.closed().thenRun(() -> turns.cancel(false));
        });
    }

    void walk(Stroll stroll) {
        Bots.every(
                Stroll.STEP_MS,
                client,
                () -> client.snapshot()
                        .flatMap(WorldSnapshot::self)
                        .filter(self -> !leaving)
                        .ifPresent(self -> client.input(stroll.next(self))));
    }

    /** Logs out once it has all its answers, and completes then. */
    CompletableFuture<?> leave() {
        client.eventLoop().execute(() -> {
            leaving = true;
            closeIfDone();
        });
        return client.closed();
    }

    private void dig(long periodNs) {
        long turnNs = dueNs;
        dueNs += periodNs;
        if (leaving || unanswered == MAX_UNANSWERED) {
            return;
        }
        int coins = Earnings.anyAmount();
        unanswered++;
        var unused = client.act(new Town.Dig(coins)).whenComplete((result, failure) -> {
            if (failure == null && result.applied()) {
                tally.earnings.add(player, Town.COIN, coins);
                tally.answered(turnNs);
            } else {
                tally.failures.merge(
                        failure == null
                                ? result.outcome() + " " + result.reason()
                                : failure.getClass().getSimpleName(),
                        1L,
                        Long::sum);
            }
            unanswered--;
            closeIfDone();
        });
    }

    private void closeIfDone() {
        if (leaving && unanswered == 0) {
            client.close();
        }
    }
}
