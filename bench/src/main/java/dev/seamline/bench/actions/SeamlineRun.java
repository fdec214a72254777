package dev.seamline.bench.actions;

import dev.seamline.api.Game;
import dev.seamline.bench.rig.Bots;
import dev.seamline.bench.rig.LoadFlags;
import dev.seamline.commands.terminal.CommandFailedException;
import dev.seamline.protocol.ServerFrame;
import dev.seamline.server.Server;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Function;
import java.util.function.Supplier;
import org.HdrHistogram.Histogram;
import org.HdrHistogram.Recorder;
import org.jspecify.annotations.Nullable;

/** Servers with their default settings, and the Java client on one WebSocket for each player. */
record SeamlineRun(double perSecond, double p50Ms, double p99Ms, long refused, Acknowledged acknowledged) {
    private static final int PATIENCE_S = 60;

    record Workload(Game game, int servers, Supplier<Record> actions, List<String> serverFlags) {}

    static final Workload ACTIONS = new Workload(Mine.GAME, 1, Mine.Dig::new, List.of());

    static Workload asks(@Nullable Integer nodes) {
        return new Workload(
                Shops.GAME, 2, Shops::nextPurchase, nodes == null ? List.of() : List.of("--nodes=" + nodes));
    }

    static SeamlineRun measure(Workload workload, String db, int players, LoadFlags flags) throws InterruptedException {
        Recorder latencyMicros = new Recorder(3);
        List<LoadPlayer> crowd = new ArrayList<>();
        List<Server> servers = new ArrayList<>();
        try {
            for (int i = 0; i < workload.servers(); i++) {
                servers.add(Bots.unthrottledServer(workload.game())
                        .flags(workload.serverFlags().toArray(String[]::new))
                        .db(db)
                        .port(0)
                        .start());
            }
            for (int i = 0; i < players; i++) {
                crowd.add(new LoadPlayer(servers.get(i % servers.size()).uri(), workload.actions(), latencyMicros));
            }
            await("log in", crowd, player -> player.client().ready());
            crowd.forEach(LoadPlayer::start);
            TimeUnit.SECONDS.sleep(flags.warmUpS);
            latencyMicros.reset();
            long startNanos = System.nanoTime();
            TimeUnit.SECONDS.sleep(flags.seconds);
            Histogram measured = latencyMicros.getIntervalHistogram();
            double elapsedS = (System.nanoTime() - startNanos) / 1e9;
            await("get their last answers", crowd, LoadPlayer::stop);
            return new SeamlineRun(
                    measured.getTotalCount() / elapsedS,
                    measured.getValueAtPercentile(50) / 1000.0,
                    measured.getValueAtPercentile(99) / 1000.0,
                    crowd.stream().mapToLong(LoadPlayer::refused).sum(),
                    acknowledgedTo(crowd));
        } finally {
            crowd.forEach(player -> player.client().close());
            servers.forEach(Server::close);
        }
    }

    private static Acknowledged acknowledgedTo(List<LoadPlayer> crowd) {
        Acknowledged acknowledged = new Acknowledged();
        for (LoadPlayer player : crowd) {
            ServerFrame.Welcome welcome = player.client().ready().join();
            acknowledged.add(welcome.player(), welcome.session(), player.applied());
        }
        return acknowledged;
    }

    private static void await(String what, List<LoadPlayer> crowd, Function<LoadPlayer, CompletableFuture<?>> step)
            throws InterruptedException {
        try {
            CompletableFuture.allOf(crowd.stream().map(step).toArray(CompletableFuture<?>[]::new))
                    .get(PATIENCE_S, TimeUnit.SECONDS);
        } catch (ExecutionException | TimeoutException e) {
            throw new CommandFailedException("Not all players could " + what + " within " + PATIENCE_S
                    + " s, so see the log above, or try fewer --players.");
        }
    }
}
