package dev.seamline.cli.chaos;

import dev.seamline.api.EntityId;
import dev.seamline.client.ActionResult;
import dev.seamline.client.PendingAction;
import dev.seamline.client.SeamlineClient;
import dev.seamline.testkit.check.History;
import dev.seamline.testkit.check.UnresolvedWork;
import dev.seamline.testkit.check.Violation;
import dev.seamline.verify.trial.CharacterSize;
import dev.seamline.verify.trial.TrialBot;
import dev.seamline.verify.trial.TrialMessages;
import java.net.URI;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Random;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ScheduledFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.LongPredicate;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The run's clients: the Java SDK with its defaults, each played by the simulator's bot. */
final class Players implements AutoCloseable {
    static final int ACTION_MS = 1_000;

    private static final int STEP_MS = 200;
    private static final int LARGE_ONE_IN = 25;

    private record Player(TrialBot bot, SeamlineClient client) {}

    /** Starts the name of each player. A store may hold earlier runs, and the bots' tags are made from their names. */
    final String run = UUID.randomUUID().toString().substring(0, 8);

    private final List<URI> servers;
    private final List<Player> players = new ArrayList<>();
    private final List<ScheduledFuture<?>> moves = new ArrayList<>();

    /** Where each new action's wait for its answer goes, if anybody asks. */
    private volatile @Nullable Queue<CompletableFuture<Long>> waitsNanos;

    Players(int count, List<URI> servers, History history, RandomGenerator random) {
        this.servers = servers;
        List<EntityId> ids = IntStream.range(0, count)
                .mapToObj(i -> EntityId.player(run + '-' + i))
                .toList();
        for (EntityId id : ids) {
            TrialBot bot = new TrialBot(id, ids, sizeOf(players.size()), random.nextLong());
            SeamlineClient client = builder(id.name(), random)
                    .listener(history.witness(id, bot))
                    .connect();
            players.add(new Player(bot, client));
            every(STEP_MS, client, random, () -> bot.step(client::input));
            every(ACTION_MS, client, random, () -> bot.act((action, revision) -> act(client, action, revision)));
        }
    }

    /** Logs in one more player, who is not one of these. The caller closes its client. */
    SeamlineClient connect(String name, RandomGenerator random) {
        return builder(name, random).connect();
    }

    private SeamlineClient.Builder builder(String name, RandomGenerator random) {
        List<URI> order = new ArrayList<>(servers);
        Collections.shuffle(order, new Random(random.nextLong()));
        SeamlineClient.Builder builder = SeamlineClient.builder(order.remove(0), name);
        order.forEach(builder::server);
        return builder;
    }

    private void act(SeamlineClient client, Record action, long revision) {
        long startNanos = System.nanoTime();
        CompletableFuture<ActionResult> answer = client.act(action, revision);
        Queue<CompletableFuture<Long>> waits = waitsNanos;
        if (waits != null) {
            waits.add(answer.thenApply(result -> System.nanoTime() - startNanos));
        }
    }

    /** For each action that is made while this runs, how long it waits for its answer, in nanoseconds. */
    List<CompletableFuture<Long>> waitsDuring(Runnable trouble) {
        Queue<CompletableFuture<Long>> waits = new ConcurrentLinkedQueue<>();
        waitsNanos = waits;
        trouble.run();
        waitsNanos = null;
        return List.copyOf(waits);
    }

    private static CharacterSize sizeOf(int index) {
        return index == 0 ? CharacterSize.HUGE : index % LARGE_ONE_IN == 1 ? CharacterSize.LARGE : CharacterSize.SMALL;
    }

    List<TrialBot> bots() {
        return players.stream().map(Player::bot).toList();
    }

    /**
     * Makes one action for each player that was last seen on one of these nodes.
     *
     * @return the futures of their answers
     */
    List<CompletableFuture<ActionResult>> probe(LongPredicate nodes) {
        return on(nodes).map(client -> client.act(new TrialMessages.Earn(1))).toList();
    }

    /** Whether a player was last seen on one of these nodes. */
    boolean areOn(LongPredicate nodes) {
        return on(nodes).findAny().isPresent();
    }

    private Stream<SeamlineClient> on(LongPredicate nodes) {
        return players.stream()
                .map(Player::client)
                .filter(client -> !client.closed().isDone())
                .filter(client -> client.snapshot()
                        .filter(seen -> nodes.test(seen.node()))
                        .isPresent());
    }

    /** Waits until every client is connected, and has an answer to all that it has sent so far. Returns whether they are. */
    boolean awaitService(Duration patience) {
        List<PendingAction> open = players.stream()
                .flatMap(player -> player.client().unanswered().stream())
                .toList();
        return FaultInjector.await(
                patience,
                () -> open.stream().allMatch(action -> action.future().isDone())
                        && players.stream().allMatch(player -> player.client().isConnected()));
    }

    /** Makes no more moves. The clients stay connected. */
    void stop() {
        moves.forEach(move -> move.cancel(false));
        players.forEach(
                player -> CompletableFuture.runAsync(() -> {}, player.client().eventLoop())
                        .join());
    }

    /** What the clients have yet to get, given the last event that the store holds for each. */
    List<Violation> waiting(Map<EntityId, Long> lastEvents) {
        List<Violation> open = new ArrayList<>();
        for (Player player : players) {
            EntityId id = player.bot().player();
            SeamlineClient client = player.client();
            if (client.isConnected()) {
                UnresolvedWork.ofClient(
                                id, client.unanswered(), client.save().eventsSeen(), lastEvents.getOrDefault(id, 0L))
                        .ifPresent(open::add);
            } else {
                open.add(UnresolvedWork.waiting(
                        id,
                        client.closed()
                                .thenApply(cause -> "nothing: " + cause.getMessage())
                                .getNow("a connection")));
            }
        }
        return open;
    }

    @Override
    public void close() {
        stop();
        players.forEach(player -> player.client().close());
    }

    private void every(int periodMs, SeamlineClient client, RandomGenerator random, Runnable move) {
        moves.add(client.eventLoop()
                .scheduleWithFixedDelay(move, random.nextInt(periodMs), periodMs, TimeUnit.MILLISECONDS));
    }
}
