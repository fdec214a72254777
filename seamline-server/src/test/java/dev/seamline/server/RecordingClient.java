package dev.seamline.server;

import dev.seamline.client.ActionResult;
import dev.seamline.client.ClientListener;
import dev.seamline.client.GameEvent;
import dev.seamline.client.PendingAction;
import dev.seamline.client.PlayerStatus;
import dev.seamline.client.SeamlineClient;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;

/** A client that keeps its events and answers. It uses no test library, so that it also runs on a release's jars alone. */
final class RecordingClient implements AutoCloseable {
    private static final Duration PATIENCE = Duration.ofSeconds(60);

    final List<ActionResult> answers = new CopyOnWriteArrayList<>();
    final SeamlineClient client;
    private final List<GameEvent> events = new CopyOnWriteArrayList<>();

    RecordingClient(SeamlineClient.Builder builder) {
        client = builder.listener(new ClientListener() {
                    @Override
                    public void onEvent(GameEvent event) {
                        events.add(event);
                    }

                    @Override
                    public void onAnswer(PendingAction action, ActionResult result) {
                        answers.add(result);
                    }
                })
                .connect();
        client.ready().orTimeout(PATIENCE.toSeconds(), TimeUnit.SECONDS).join();
        await("the first status", () -> client.status().isPresent());
    }

    static void await(Object what, BooleanSupplier condition) {
        long endNs = System.nanoTime() + PATIENCE.toNanos();
        while (!condition.getAsBoolean()) {
            if (System.nanoTime() - endNs > 0) {
                throw new AssertionError("Waited in vain for " + what);
            }
            LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(5));
        }
    }

    ActionResult act(Record action) {
        return client.act(action)
                .orTimeout(PATIENCE.toSeconds(), TimeUnit.SECONDS)
                .join();
    }

    /** Makes each action in turn, and fails unless it is applied. */
    RecordingClient apply(Record... actions) {
        for (Record action : actions) {
            ActionResult result = act(action);
            if (!result.applied()) {
                throw new AssertionError(action + " got " + result);
            }
        }
        return this;
    }

    PlayerStatus status() {
        return client.status().orElseThrow();
    }

    int eventCount() {
        return events.size();
    }

    <E extends Record> List<E> events(Class<E> type) {
        return events.stream()
                .filter(event -> event.is(type))
                .map(event -> event.as(type))
                .toList();
    }

    <E extends Record> E awaitEvent(Class<E> type) {
        return awaitEvent(type, any -> true);
    }

    <E extends Record> E awaitEvent(Class<E> type, Predicate<E> wanted) {
        await(
                List.of(type.getSimpleName(), "among", events),
                () -> find(type, wanted).isPresent());
        return find(type, wanted).orElseThrow();
    }

    private <E extends Record> Optional<E> find(Class<E> type, Predicate<E> wanted) {
        return events(type).stream().filter(wanted).findFirst();
    }

    @Override
    public void close() {
        client.close();
    }
}
