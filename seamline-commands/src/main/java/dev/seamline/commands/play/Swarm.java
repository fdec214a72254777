package dev.seamline.commands.play;

import dev.seamline.client.ClientListener;
import dev.seamline.client.PendingAction;
import dev.seamline.client.PlayerStatus;
import dev.seamline.client.SeamlineClient;
import dev.seamline.client.bot.Bot;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import java.util.function.ToLongFunction;
import java.util.random.RandomGenerator;
import java.util.stream.Stream;

/** Bots, each on a real connection of its own. One thread adds, finishes and closes them, and any may read. */
public final class Swarm implements AutoCloseable {
    /** How long the last answers may take, unless a command is told otherwise. */
    public static final int PATIENCE_S = 30;

    private record Member(SeamlineClient client, Future<?> steps) {}

    private final Supplier<? extends Bot> newBot;
    private final Queue<Member> members = new ConcurrentLinkedQueue<>();

    /** The first exception of each class that a bot's step threw. */
    private final Map<String, Throwable> thrown = new ConcurrentSkipListMap<>();

    private final Set<SeamlineClient> playing = ConcurrentHashMap.newKeySet();
    private volatile Meter meter = new Meter();

    public Swarm(Supplier<? extends Bot> newBot) {
        this.newBot = newBot;
    }

    /** Connects one more bot, which plays from its login on. The listener hears all that the bot does. */
    public void add(SeamlineClient.Builder builder, ClientListener listener, long seed) {
        Bot bot = newBot.get();
        RandomGenerator random = new SplittableRandom(seed);
        SeamlineClient client = builder.listener(listener.andThen(bot)).connect();
        Future<?> steps = client.eventLoop()
                .scheduleWithFixedDelay(
                        () -> step(bot, client, random),
                        random.nextLong(Bot.STEP_MS),
                        Bot.STEP_MS,
                        TimeUnit.MILLISECONDS);
        members.add(new Member(client, steps));
    }

    private void step(Bot bot, SeamlineClient client, RandomGenerator random) {
        PlayerStatus status = client.status().orElse(null);

        if (status == null || !client.ready().isDone() || client.closed().isDone()) {

            return;
        }
        try {
            bot.step(new SocketControls(client, status, random, meter));
        } catch (Throwable e) {
            // Whatever got past here would end the bot's steps without a word.
            thrown.putIfAbsent(e.getClass().getName(), e);
        }
        playing.add(client);
    }

    /** How many bots have made their first step. */
    int playing() {
        return playing.size();
    }

    /** Measures what the bots do from now on. */
    Meter measure() {
        Meter fresh = new Meter();
        meter = fresh;
        return fresh;
    }

    /** A sum over all the bots' clients. */
    long sum(ToLongFunction<SeamlineClient> figure) {
        return members.stream().map(Member::client).mapToLong(figure).sum();
    }

    /** How often an action was sent again or looked up. */
    public long retries() {
        return sum(client -> client.counters().resends() + client.counters().lookups());
    }

    /** Stops play, and waits for the last answers. Returns a sentence for each action that has none. */
    public List<String> finish(int patienceS) {
        members.forEach(member -> member.steps().cancel(false));
        List<PendingAction> open = unanswered();
        CompletableFuture.allOf(open.stream().map(PendingAction::future).toArray(CompletableFuture<?>[]::new))
                .orTimeout(patienceS, TimeUnit.SECONDS)
                .exceptionally(reportedBelow -> null)
                .join();
        // Asking the loops again also lets the listeners hear the last answers.
        return unanswered().stream()
                .map(action -> "A bot's " + action + " has no answer.")
                .toList();
    }

    private List<PendingAction> unanswered() {
        List<CompletableFuture<List<PendingAction>>> asked = members.stream()
                .map(member -> CompletableFuture.supplyAsync(
                        member.client()::unanswered, member.client().eventLoop()))
                .toList();
        return asked.stream().flatMap(actions -> actions.join().stream()).toList();
    }

    /** A sentence for each kind of exception that a bot threw, and for each reason that a server sent one away for. */
    public List<String> mishaps() {
        Stream<String> throwers = thrown.values().stream()
                .map(cause -> "A bot threw " + cause
                        + SeedsOption.framesOf(cause).stream()
                                .findFirst()
                                .map(frame -> ' ' + frame.strip())
                                .orElse(""));
        Stream<String> closed = members.stream()
                .map(member -> member.client().closed())
                .filter(CompletableFuture::isDone)
                .map(cause -> "A bot stopped early. " + cause.join().getMessage());
        return Stream.concat(throwers, closed).distinct().toList();
    }

    @Override
    public void close() {
        members.forEach(member -> {
            member.steps().cancel(false);
            member.client().close();
        });
    }
}
