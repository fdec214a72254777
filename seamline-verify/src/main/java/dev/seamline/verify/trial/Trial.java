package dev.seamline.verify.trial;

import static java.util.Objects.requireNonNull;

import dev.seamline.api.EntityId;
import dev.seamline.api.Game;
import dev.seamline.api.MatchResult;
import dev.seamline.client.ClientOptions;
import dev.seamline.core.backend.Order;
import dev.seamline.core.cluster.PeerMessage;
import dev.seamline.core.config.Limit;
import dev.seamline.core.config.WorkLimit;
import dev.seamline.core.feature.match.Replay;
import dev.seamline.core.state.FailedTimer;
import dev.seamline.core.state.MatchStatus;
import dev.seamline.core.state.RuntimeData;
import dev.seamline.testkit.Simulation;
import dev.seamline.testkit.TestClient;
import dev.seamline.testkit.campaign.SeedReport;
import dev.seamline.testkit.check.Promise;
import dev.seamline.testkit.check.Violation;
import dev.seamline.testkit.sim.Cluster;
import dev.seamline.testkit.sim.Hold;
import dev.seamline.testkit.sim.Packet;
import dev.seamline.testkit.sim.SimServer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;

/** One seed's run of the trial game: a storm, a calm, and the verdict. */
public final class Trial {
    private static final Duration STORM = Duration.ofSeconds(20);
    private static final int FUSE_MS = 700;
    private static final int STALE_GHOSTS_MS = 400;

    private final RandomGenerator random;
    private final Simulation simulation;

    public Trial(long seed) {

        simulation = new Simulation(seed);
        random = simulation.random();
        SmallLimits.draw(random, simulation);
    }

    /** For planting a bug before the run. */
    public Cluster cluster() {
        return simulation.cluster();
    }

    public SeedReport run() {
        return SeedReport.of(simulation, this::play, List.of());
    }

    private void play() {
        List<EntityId> players = IntStream.rangeClosed(1, random.nextInt(2, 9))
                .mapToObj(number -> EntityId.player("p" + number))
                .toList();
        Game game = TrialGame.of(players.size());
        boolean upgrades = random.nextInt(3) == 0;
        FailureCheck failures = new FailureCheck(simulation);
        simulation.expectFailures(failure -> {
            failures.reported(failure);
            if (failure.limit() == WorkLimit.EVENT_BYTES) {
                return cluster().limits().get(Limit.EVENT_BYTES) < Limit.EVENT_BYTES.byDefault();
            }
            return TrialGame.isMeant(failure) || (upgrades && isNewerData(failure.cause()));
        });
        simulation.start(TrialGame.of(players.size(), upgrades), random.nextInt(1, 5), random.nextInt(1, 3));
        if (random.nextInt(3) == 0) {
            SpeedCheatBot.play(simulation, TrialGame.side(players.size()));
        }
        List<BotDriver> drivers = startDrivers(players);
        if (upgrades) {
            cluster().servers().forEach(server -> upgradeInTheStorm(server, game));
        }
        Leavers.start(simulation);
        Sleepers.start(simulation);
        Outcasts outcasts = Outcasts.start(simulation, STORM);
        BackendBot backend = new BackendBot(players, random.nextLong());
        giveOrders(backend);
        lightFuses(drivers.subList(0, players.size()), failures);
        List<TestClient> clients =
                drivers.stream().limit(players.size()).map(BotDriver::client).toList();
        Optional<Imps> imps = Imps.of(simulation, clients);
        imps.ifPresent(some -> some.joinStorm(STORM));
        swingAtStaleGhosts(clients);
        Tariffs tariffs = Tariffs.start(simulation, clients, STORM);
        simulation.storm();
        simulation.skip(STORM);
        drivers.forEach(BotDriver::stop);

        List<SimServer> up =
                cluster().servers().stream().filter(SimServer::isUp).toList();
        up.stream().skip(1).filter(server -> random.nextInt(3) == 0).forEach(SimServer::vanish);
        Leavers.check(simulation);
        imps.ifPresent(Imps::strikeInTheCalm);
        simulation.settle(() -> QueueCheck.unresolved(simulation.stored(), players));
        simulation.settle(() -> Sleepers.unresolved(simulation, drivers));
        judge(simulation, drivers);
        failures.judge();
        tariffs.judge();
        outcasts.judge();
        EconomyCheck.of(simulation.store().rows(), cluster().history(), backend).forEach(simulation::report);
        simulation.stored().results().forEach(result -> replay(game, result));
        simulation.skip(Duration.ZERO);
    }

    /** By chance alone, hundreds of seeds can pass before a target's owner has to refuse a hit as a miss. */
    private void swingAtStaleGhosts(List<TestClient> clients) {
        cluster().scheduler().after(STORM.toMillis() / 10, () -> {
            Hold<Packet> ghosts = simulation.network().hold(packet -> packet.message() instanceof PeerMessage.Ghosts);
            cluster().scheduler().after(STALE_GHOSTS_MS, () -> {
                clients.stream().filter(TestClient::isRunning).forEach(client -> {
                    JumpRules.checkDrawn(client.show()).forEach(simulation::report);
                    client.send(new TrialMessages.Swing("stale " + client.id()));
                });
                cluster().scheduler().after(STALE_GHOSTS_MS / 4, ghosts::release);
            });
        });
    }

    private void upgradeInTheStorm(SimServer server, Game game) {
        cluster().scheduler().after(random.nextLong(STORM.toMillis()), () -> {
            server.install(game);
            server.crash();
            server.start();
        });
    }

    private static boolean isNewerData(Throwable cause) {
        return ChangingRecords.isNewerData(cause)
                || String.valueOf(cause.getMessage()).contains("named Relic");
    }

    @SuppressWarnings("FutureReturnValueIgnored") // Noting a reply throws nothing.
    private void giveOrders(BackendBot backend) {
        simulation.backend().service(EconomyRules.JUDGE, call -> {
            if (random.nextInt(4) == 0) {
                throw new IllegalStateException("Cheating.");
            }
            return "fair";
        });
        long untilMs = cluster().scheduler().nowMs() + STORM.toMillis();
        cluster().scheduler().every(200 << random.nextInt(3), () -> {
            List<Order> orders = new ArrayList<>(List.of(backend.next()));
            if (random.nextInt(3) == 0) {
                for (EntityId bout : simulation.stored().entities("Bout")) {
                    MatchStatus status = requireNonNull(RuntimeData.read(
                                    simulation.stored().row(bout).content().runtime())
                            .match);
                    orders.add(backend.meddle(
                            bout,
                            status.entrants().stream()
                                    .map(MatchStatus.Entrant::player)
                                    .toList()));
                }
            }
            orders.forEach(
                    order -> simulation.backend().send(order).thenAccept(reply -> backend.answered(order, reply)));
            return cluster().scheduler().nowMs() < untilMs;
        });
    }

    /** Not a move of the bots, which also play on real servers, where a timer that is kept fails the audit. */
    @SuppressWarnings("FutureReturnValueIgnored") // The store shows what came of an order.
    private void lightFuses(List<BotDriver> drivers, FailureCheck failures) {
        long untilMs = cluster().scheduler().nowMs() + STORM.toMillis();
        cluster().scheduler().every(FUSE_MS, () -> {
            TestClient client = drivers.get(random.nextInt(drivers.size())).client();
            if (client.isRunning()) {
                client.send(FailingHandlers.draw("f" + cluster().scheduler().nowMs(), random));
            }
            List<FailedTimer> kept =
                    random.nextInt(4) == 0 ? simulation.stored().failedTimers() : List.of();
            if (!kept.isEmpty()) {
                simulation.backend().send(failures.meddle(kept.get(random.nextInt(kept.size())), random));
            }
            return cluster().scheduler().nowMs() + FUSE_MS < untilMs;
        });
    }

    private void replay(Game game, MatchResult result) {
        if (result.toString().contains(EconomyRules.BY_THE_RULES)) {
            String mismatch = Replay.of(
                            Cluster.rulesOf(game),
                            result,
                            simulation.store().rows().pages(result.match()),
                            simulation.store().rows().content()::files)
                    .mismatch();
            if (mismatch != null) {
                simulation.report(new Violation(Promise.P6, result.match(), mismatch));
            }
        }
    }

    /** Settles a simulation of the trial game whose drivers have stopped, and runs every check. */
    public static void judge(Simulation simulation, List<BotDriver> drivers) {
        List<TrialBot> bots = drivers.stream().map(BotDriver::bot).toList();
        simulation.settle(() -> {
            TrialCheck check = new TrialCheck(
                    simulation.store().rows(), simulation.cluster().history(), bots);
            check.broken().forEach(simulation::report);
            return check.unresolved();
        });
        simulation.verify();
    }

    /** One for each player, and then perhaps a hoarder's. A large character takes time, so few runs have one. */
    private List<BotDriver> startDrivers(List<EntityId> players) {
        CharacterSize first = switch (random.nextInt(32)) {
            case 0 -> CharacterSize.HUGE;
            case 1, 2, 3 -> CharacterSize.LARGE;
            default -> CharacterSize.SMALL;
        };
        List<BotDriver> drivers = new ArrayList<>();
        players.forEach(
                player -> drivers.add(startDriver(player, players, drivers.isEmpty() ? first : CharacterSize.SMALL)));
        if (random.nextInt(12) == 0) {
            drivers.add(startDriver(ItemRules.HOARDER, players, CharacterSize.HOARDER));
        }
        return drivers;
    }

    private BotDriver startDriver(EntityId player, List<EntityId> players, CharacterSize size) {
        BotDriver driver = new BotDriver(simulation, player, players, size)
                .stepEvery(50 << random.nextInt(3))
                .actEvery(150 << random.nextInt(4), random.nextInt(1, 5))
                .misbehaveEvery(300 << random.nextInt(4));
        ClientOptions.Checking checking =
                random.nextBoolean() ? ClientOptions.Checking.LOOKUP : ClientOptions.Checking.RESEND;
        int firstResendMs = 20 << random.nextInt(5);
        int tries = random.nextInt(1, 6);
        driver.client()
                .options(options -> options.withChecking(checking).withResends(firstResendMs, 1_000, tries))
                .start();
        return driver;
    }
}
