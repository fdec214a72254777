package dev.seamline.cli.chaos;

import dev.seamline.api.EntityId;
import dev.seamline.commands.terminal.CommandFailedException;
import dev.seamline.core.config.Limit;
import dev.seamline.testkit.check.History;
import dev.seamline.verify.trial.BackendBot;
import dev.seamline.verify.trial.TrialBot;
import java.net.URI;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.SplittableRandom;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;

/** The servers and the clients of one run. */
final class TestCluster implements AutoCloseable {
    static final int HOSTS = 3;

    private static final Duration RECOVERY = Duration.ofSeconds(30);

    /** A node evicts nobody for a lapsed lease until it has been well for one itself. */
    private static final Duration WELL = Duration.ofMillis(Limit.LEASE_MS.byDefault());

    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final List<Host> hosts = new ArrayList<>();
    private final RunLog runLog;
    final Players players;
    final Backend backend;
    final Hostiles hostiles;
    final FaultInjector injector;

    TestCluster(Stores stores, int clients, History history, RunLog runLog, RandomGenerator random) {
        this.runLog = runLog;
        hostiles = new Hostiles(stores, runLog);
        String token = UUID.randomUUID().toString();
        try {
            for (int number = 1; number <= HOSTS; number++) {
                hosts.add(new Host(number, clients, token, stores, hostiles.folder, runLog));
            }
            together(hosts, Host::start);
        } catch (RuntimeException e) {
            closeHosts();
            throw e;
        }
        List<URI> servers = hosts.stream().map(Host::uri).toList();
        players = new Players(clients, servers, history, random);
        List<EntityId> ids = players.bots().stream().map(TrialBot::player).toList();
        backend = new Backend(new BackendBot(ids, random.nextLong()), servers, token, runLog);

        injector = new FaultInjector(stores, players, hostiles, runLog);
    }

    long nodesReplaced() {
        return hosts.stream().mapToLong(Host::nodesReplaced).sum();
    }

    /** How often a hostile handler has ended a process, or has left it with too many stuck threads. */
    long exits() {
        return hosts.stream().mapToLong(host -> host.exits.sum()).sum();
    }

    /** Strikes while it is to go on, mends, and returns when every server runs again. */
    void play(Schedule.Round round, BooleanSupplier goOn) {
        if (round.isTimed()) {
            hostiles.awaitContained(fault -> !fault.isBacklog());
            awaitService();
            FaultInjector.sleep(WELL);
            strike(round.strikes().get(0), withPlayers(round.hosts().get(0)), /* alone= */ true);
        } else {
            Queue<Schedule.Strike> left = new ConcurrentLinkedQueue<>(round.strikes());
            together(round.hosts(), host -> {
                for (Schedule.Strike next = left.poll(); next != null && goOn.getAsBoolean(); next = left.poll()) {
                    strike(next, host, /* alone= */ false);
                }
            });
        }
        awaitService();
    }

    /** This host or the next that runs a player, since no failover could be timed on one that has only just started. */
    private int withPlayers(int host) {
        return IntStream.range(host, host + HOSTS)
                .map(each -> each % HOSTS)
                .filter(each -> players.areOn(hosts.get(each)::runs))
                .findFirst()
                .orElse(host);
    }

    private void strike(Schedule.Strike strike, int host, boolean alone) {
        injector.strike(strike.fault(), hosts.get(host), alone, new SplittableRandom(strike.seed()));
    }

    /** Waits until the clients are served. If they never are, the checker will say which. */
    void awaitService() {
        together(hosts, Host::start);
        runLog.note(players.awaitService(RECOVERY) ? "SERVED" : "NOT SERVED");
    }

    @Override
    public void close() {
        backend.abandon();
        players.close();
        closeHosts();
    }

    private void closeHosts() {
        hosts.forEach(Host::close);
        hostiles.close();
        threads.shutdown();
    }

    private <T> void together(List<T> items, Consumer<T> action) {
        try {
            CompletableFuture.allOf(items.stream()
                            .map(item -> CompletableFuture.runAsync(() -> action.accept(item), threads))
                            .toArray(CompletableFuture<?>[]::new))
                    .join();
        } catch (CompletionException e) {
            throw e.getCause() instanceof CommandFailedException failed ? failed : e;
        }
    }
}
