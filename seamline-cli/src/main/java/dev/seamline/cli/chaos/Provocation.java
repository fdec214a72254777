package dev.seamline.cli.chaos;

import dev.seamline.api.EntityId;
import dev.seamline.api.spec.Trigger;
import dev.seamline.client.ActionResult;
import dev.seamline.client.SeamlineClient;
import dev.seamline.core.model.HandlerId;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.random.RandomGenerator;
import java.util.stream.Stream;

/** One hostile handler, and the player who sets it off. See {@link HostileRules}. It is thread-safe. */
final class Provocation {
    private static final List<Trigger> TRIGGERS = List.of(Trigger.MESSAGE, Trigger.TIMER, Trigger.ACTION);

    final Fault fault;
    private final EntityId hostile;
    private final Trigger trigger;
    private final int chores;
    private final Path file;
    private final SeamlineClient client;
    private final List<CompletableFuture<ActionResult>> answers;

    private boolean setAside;
    private boolean finished;
    private long harmfulRuns;

    /** The client is that of a new player, whose name the file has. */
    Provocation(Fault fault, Path file, SeamlineClient client, RandomGenerator random) {
        this.fault = fault;
        this.file = file;
        this.client = client;
        trigger = switch (fault) {
            case LONG_INBOX -> Trigger.MESSAGE;
            case MANY_TIMERS -> Trigger.TIMER;
            default -> TRIGGERS.get(random.nextInt(TRIGGERS.size()));
        };
        chores = switch (fault) {
            case LONG_INBOX -> random.nextInt(100, 400);
            case MANY_TIMERS -> 2_000;
            case SLOW -> 6;
            default -> 3;
        };
        hostile = EntityId.of(
                trigger == Trigger.ACTION ? EntityId.PLAYER : HostileRules.Brute.class.getSimpleName(),
                String.valueOf(file.getFileName()));
        try {
            Files.createFile(file);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        answers = trigger == Trigger.ACTION
                ? Stream.generate(() -> client.act(new HostileRules.Chore(fault)))
                        .limit(chores)
                        .toList()
                : List.of(client.act(new HostileRules.Provoke(fault, trigger, chores)));
    }

    EntityId entity() {
        return hostile;
    }

    /** Whether this is the hostile handler, or all those with its trigger. Its entity's others are innocent. */
    boolean isGuilty(HandlerId handler) {
        return hostile.equals(handler.entity())
                && handler.trigger() == trigger
                && List.of(HostileRules.Chore.class.getSimpleName(), HandlerId.ANY_RULE)
                        .contains(handler.rule());
    }

    synchronized void markSetAside() {
        setAside = true;
    }

    synchronized boolean wasSetAside() {
        return setAside;
    }

    /** Makes the handler harmless. */
    synchronized void mend() {
        harmfulRuns = harmfulRuns();
        try {
            Files.deleteIfExists(file);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** How often the handler has started to do harm. */
    synchronized long harmfulRuns() {
        return Math.max(harmfulRuns, file.toFile().length());
    }

    /** Whether it can do no more harm. */
    synchronized boolean isContained() {
        return setAside || !Files.exists(file);
    }

    synchronized boolean isFinished() {
        return finished;
    }

    /** Ends it once every action is answered and every token is back. Returns whether that is now. */
    synchronized boolean tryToFinish() {
        // Nothing sets aside a handler that only throws, and its timers wait for the cure.
        if (fault == Fault.OUT_OF_MEMORY && harmfulRuns() >= chores) {
            mend();
        }
        if (finished || !answers.stream().allMatch(Provocation::isAnswered) || tokens() != tokensDue()) {
            return false;
        }
        finished = true;
        close();
        return true;
    }

    /** What it waits for. */
    String waiting() {
        return "its player has " + tokens() + " of " + tokensDue() + " tokens, and "
                + answers.stream().filter(answer -> !isAnswered(answer)).count() + " unanswered actions";
    }

    /** -1 before the first status. */
    private long tokens() {
        return client.status().map(status -> status.balance(HostileRules.TOKEN)).orElse(-1L);
    }

    private long tokensDue() {
        long applied = answers.stream()
                .filter(answer -> isAnswered(answer) && answer.join().applied())
                .count();
        return trigger == Trigger.ACTION ? applied : applied * chores;
    }

    private static boolean isAnswered(CompletableFuture<ActionResult> answer) {
        return answer.isDone() && !answer.isCompletedExceptionally();
    }

    void close() {
        mend();
        client.close();
    }

    @Override
    public String toString() {
        return fault + " by " + trigger + " of " + hostile;
    }
}
