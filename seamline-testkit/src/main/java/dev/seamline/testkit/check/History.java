package dev.seamline.testkit.check;

import dev.seamline.api.EntityId;
import dev.seamline.client.ActionResult;
import dev.seamline.client.ClientListener;
import dev.seamline.client.GameEvent;
import dev.seamline.client.PendingAction;
import dev.seamline.client.PlayerStatus;
import dev.seamline.core.model.Sizes;
import dev.seamline.protocol.Outcome;
import dev.seamline.protocol.Payload;
import dev.seamline.protocol.ServerFrame;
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

    /** The players whose unread events have met their limit. */
    private final Set<EntityId> overflowed = new HashSet<>();

    /** For each player, the last event that was acknowledged before its first one here, or that a client was told is lost. */
    private final Map<EntityId, Long> passedEvents = new HashMap<>();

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

    /** A node has dropped a player's oldest events at their limit, which it may. */
    public synchronized void droppedEvents(EntityId player) {
        overflowed.add(player);
    }

    public synchronized boolean hasDroppedEvents(EntityId player) {
        return overflowed.contains(player);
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

    private synchronized void welcomed(EntityId player, ServerFrame.Welcome welcome) {
        if (!events.containsKey(player)) {
            passedEvents.merge(player, welcome.eventsAcked(), Math::max);
        }
    }

    private synchronized void lost(EntityId player, long first, long last) {
        passedEvents.merge(player, last, Math::max);
        if (!overflowed.contains(player)
                && !LongStream.rangeClosed(first, last).allMatch(number -> wasShown(player, number))) {
            report(Promise.P4, player, "the events " + first + " to " + last + " are lost, though no limit was met");
        }
    }

    private boolean wasShown(EntityId player, long number) {
        return events.getOrDefault(player, Map.of()).containsKey(number);
    }

    private synchronized void shown(EntityId player, GameEvent event) {
        long before = event.number() - 1;
        if (before > passedEvents.getOrDefault(player, 0L) && !wasShown(player, before)) {
            report(Promise.P4, player, "event " + before + " was passed over in silence");
        }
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
            report(
                    Promise.P7,
                    player,
                    "one version was shown as " + Sizes.brief(newest.toString()) + ", then as "
                            + Sizes.brief(status.toString()));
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
        public void onConnected(ServerFrame.Welcome welcome) {
            welcomed(player, welcome);
        }

        @Override
        public void onEventsLost(long first, long last) {
            lost(player, first, last);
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
