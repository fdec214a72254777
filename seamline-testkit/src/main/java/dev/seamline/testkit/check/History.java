package dev.seamline.testkit.check;

import dev.seamline.api.EntityId;
import dev.seamline.client.ActionResult;
import dev.seamline.client.ClientListener;
import dev.seamline.client.GameEvent;
import dev.seamline.client.PendingAction;
import dev.seamline.client.PlayerStatus;
import dev.seamline.protocol.Outcome;
import dev.seamline.protocol.Payload;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** What clients were told. Clients on real sockets may share one: it is thread-safe. */
public final class History {
    /** An action and the first answer that a client got for it. */
    public record Answered(ActionId id, Payload payload, ActionResult result) {}

    private record Skip(EntityId player, long input) {}

    private final Consumer<Violation> violations;
    private final Map<ActionId, Answered> answers = new LinkedHashMap<>();
    private final Map<EntityId, Map<Long, Payload>> events = new TreeMap<>();
    private final Map<EntityId, PlayerStatus> statuses = new TreeMap<>();
    private final Set<Skip> skips = new HashSet<>();

    /** {@code violations} hears at once when clients are told two things that cannot both be true. */
    public History(Consumer<Violation> violations) {
        this.violations = violations;
    }

    /** The listener for one client of a player. It passes every call on. */
    public ClientListener witness(EntityId player, ClientListener next) {
        return new Recorder(player).andThen(next);
    }

    /** A gateway gave up on inputs that never came, which it may. */
    public synchronized void skipped(EntityId player, long first, long last) {
        LongStream.rangeClosed(first, last).forEach(input -> skips.add(new Skip(player, input)));
    }

    public synchronized boolean wasSkipped(EntityId player, long input) {
        return skips.contains(new Skip(player, input));
    }

    public synchronized List<Answered> answers() {
        return List.copyOf(answers.values());
    }

    /** The events shown to any client of a player, by number. */
    public synchronized Map<Long, Payload> events(EntityId player) {
        return new TreeMap<>(events.getOrDefault(player, Map.of()));
    }

    /** The newest status shown to any client of a player. */
    public synchronized @Nullable PlayerStatus status(EntityId player) {
        return statuses.get(player);
    }

    /** The players that were told their status. */
    public synchronized List<EntityId> players() {
        return List.copyOf(statuses.keySet());
    }

    private synchronized void answered(Answered answer) {
        Answered first = answers.putIfAbsent(answer.id(), answer);
        if (first != null
                && isFinal(first)
                && isFinal(answer)
                && !first.result().equals(answer.result())) {
            report(
                    Promise.P1,
                    answer.id().player(),
                    answer.id() + " got " + first.result() + ", then " + answer.result());
        }
    }

    private static boolean isFinal(Answered answer) {
        return answer.result().outcome() != Outcome.EXPIRED && answer.result().outcome() != Outcome.ID_REUSED;
    }

    private synchronized void shown(EntityId player, GameEvent event) {
        Payload first =
                events.computeIfAbsent(player, any -> new HashMap<>()).putIfAbsent(event.number(), event.payload());
        if (first != null && !first.equals(event.payload())) {
            report(Promise.P7, player, "event " + event.number() + " was " + first + ", then " + event.payload());
        }
    }

    private synchronized void shown(EntityId player, PlayerStatus status) {
        PlayerStatus newest = statuses.get(player);
        if (newest == null || status.version() > newest.version()) {
            statuses.put(player, status);
        } else if (status.version() == newest.version() && !status.equals(newest)) {
            report(Promise.P7, player, "one version was shown as " + newest + ", then as " + status);
        }
    }

    private synchronized void report(Promise promise, EntityId player, String text) {
        violations.accept(new Violation(promise, player, text));
    }

    /** Writes what one client is told into the history. */
    private final class Recorder implements ClientListener {
        private final EntityId player;
        private long lastEvent;

        Recorder(EntityId player) {
            this.player = player;
        }

        @Override
        public void onAnswer(PendingAction action, ActionResult result) {
            answered(new Answered(new ActionId(player, action.session(), action.sequence()), action.payload(), result));
        }

        @Override
        public void onEvent(GameEvent event) {
            if (event.number() <= lastEvent) {
                report(Promise.P4, player, "event " + event.number() + " was shown after event " + lastEvent);
            }
            lastEvent = event.number();
            shown(player, event);
        }

        @Override
        public void onStatus(PlayerStatus status) {
            shown(player, status);
        }
    }
}
