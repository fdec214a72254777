package dev.seamline.client;

import dev.seamline.protocol.Aim;
import dev.seamline.protocol.ClientFrame;
import dev.seamline.protocol.FrameCodec;
import dev.seamline.protocol.Outcome;
import dev.seamline.protocol.Payload;
import dev.seamline.protocol.ServerFrame;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import java.util.function.LongSupplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Numbers actions, keeps a window of them on the wire, and tries each until it has its answer. */
final class Actions {
    private static final Logger LOG = LoggerFactory.getLogger(Actions.class);

    private static final ActionResult EXPIRED =
            new ActionResult(Outcome.EXPIRED, "the session expired; the action ran at most once, and will not run now");

    /** Each attempt has this many bits of sequences to itself. */
    private static final int SEQUENCE_BITS = 30;

    private final NavigableMap<Long, PendingAction> unanswered = new TreeMap<>();
    private final ClientOptions options;
    private final Connection connection;
    private final Notices notices;
    private final LongSupplier clockMs;
    private final Executor byHand;

    private long nextSequence = 1;
    private int window;

    /** Whether the session is from a save, and this client has no sequences of its own in it. */
    private boolean restored;

    /** Before the session's first welcome, an action's ID is not final. A save with it could run it under two. */
    private boolean idsAreFinal;

    /** No action is due before this. An answer leaves it early, which costs one idle scan instead of a timer each. */
    private long dueMs = Connection.NEVER;

    private long resends;
    private long lookups;

    Actions(ClientOptions options, Connection connection, Notices notices, LongSupplier clockMs, Executor byHand) {
        this.options = options;
        this.connection = connection;
        this.notices = notices;
        this.clockMs = clockMs;
        this.byHand = byHand;
    }

    void restore(SavedSession saved) {
        for (SavedSession.Action old : saved.unanswered()) {
            PendingAction action = start(old.payload(), old.revision());
            action.session = saved.session();
            action.sequence = old.sequence();
            action.after = old.after();
            // It may have left after the save, so it must never move to another session.
            action.sent = true;
            unanswered.put(old.sequence(), action);
        }
        nextSequence = saved.nextSequence();
        restored = true;
    }

    PendingAction act(Payload payload, long revision, Aim aim) {
        if (unanswered.size() - window >= options.maxQueuedActions()) {
            throw new ActionQueueFullException(options.maxQueuedActions());
        }
        PendingAction action = start(payload, revision);
        action.aim = aim;
        number(action);
        send(action);
        return action;
    }

    void welcomed(ServerFrame.Welcome welcome) {
        window = welcome.actionWindow();
        if (restored && connection.attempt() < FrameCodec.MAX_NUMBER >> SEQUENCE_BITS) {
            // The save may be old, and a used ID would give a new action the answer of an earlier one. But the server
            // welcomes each attempt once, and in rising order, so no other client has used this attempt's sequences.
            renumberUnsent(Math.max(nextSequence, connection.attempt() << SEQUENCE_BITS));
            restored = false;
        }
        idsAreFinal = !restored;
        for (PendingAction action : unanswered.values()) {
            action.session = welcome.session();
            send(action);
        }
    }

    /** Whether the welcomed session has no sequences left for this client, which only settles the saved actions. */
    boolean isSettling() {
        return restored && connection.isWelcomed();
    }

    boolean hasSettled() {
        return isSettling() && unanswered.values().stream().noneMatch(action -> action.sent);
    }

    /** The token is another player's. The session may be intact, so nothing is known of the actions made in it. */
    void disown(String reason) {
        for (PendingAction action : unanswered()) {
            if (action.sent || !restored) {
                unanswered.remove(action.sequence);
                action.disowned = true;
                notices.tell(unused ->
                        action.future().completeExceptionally(new OutcomeUnknownException(action, reason, null)));
            }
        }
    }

    void answered(ServerFrame.Answer answer) {
        settle(answer.sequence(), action -> finish(action, new ActionResult(answer.outcome(), answer.detail())));
    }

    /** No result could be given for it that a game would not take for applied or for refused. */
    void answered(ServerFrame.UnknownAnswer answer) {
        settle(answer.sequence(), action -> {
            action.state = PendingAction.State.ANSWERED;
            OutcomeUnknownException unknown = new OutcomeUnknownException(action, answer);
            LOG.error("{}", unknown.getMessage());
            notices.tell(unused -> action.future().completeExceptionally(unknown));
        });
    }

    private void settle(long sequence, Consumer<PendingAction> end) {
        PendingAction action = unanswered.get(sequence);
        if (action == null || !action.sent) {
            return;
        }
        long oldWindowEnd = windowEnd();
        unanswered.remove(sequence);
        end.accept(action);
        if (oldWindowEnd < nextSequence) {
            unanswered.subMap(oldWindowEnd, windowEnd()).values().forEach(this::send);
        }
    }

    void sessionEnded() {
        for (PendingAction action : unanswered()) {
            if (action.sent) {
                unanswered.remove(action.sequence);
                finish(action, EXPIRED);
            } else {
                // Its input belongs to the old session.
                action.aim = Aim.NONE;
            }
        }
        renumberUnsent(1);
        restored = false;
        idsAreFinal = false;
    }

    private void renumberUnsent(long firstSequence) {
        List<PendingAction> unsent =
                unanswered.values().stream().filter(action -> !action.sent).toList();
        unanswered.values().removeIf(action -> !action.sent);
        nextSequence = firstSequence;
        unsent.forEach(this::number);
    }

    /** Fails the futures, but keeps the actions, so that a save after the close still holds them. */
    void closed(ClientClosedException cause) {
        dueMs = Connection.NEVER;
        for (PendingAction action : unanswered.values()) {
            notices.tell(unused -> action.future()
                    .completeExceptionally(new OutcomeUnknownException(action, cause.getMessage(), cause)));
        }
    }

    void poll(long nowMs) {
        if (nowMs < dueMs) {
            return;
        }
        dueMs = Connection.NEVER;
        for (PendingAction action : unanswered.values()) {
            if (nowMs >= action.dueMs) {
                tryAgain(action, nowMs);
            }
            dueMs = Math.min(dueMs, action.dueMs);
        }
    }

    void resendByHand(PendingAction action) {
        byHand.execute(() -> send(action));
    }

    void lookUpByHand(PendingAction action) {
        byHand.execute(() -> lookUp(action));
    }

    long dueMs() {
        return dueMs;
    }

    long answeredBelow() {
        return unanswered.isEmpty() ? nextSequence : unanswered.firstKey();
    }

    long nextSequence() {
        return nextSequence;
    }

    List<PendingAction> unanswered() {
        return List.copyOf(unanswered.values());
    }

    List<SavedSession.Action> save() {
        return unanswered.values().stream()
                .filter(each -> idsAreFinal || each.sent)
                .map(each -> new SavedSession.Action(each.sequence, each.after, each.revision(), each.payload()))
                .toList();
    }

    long resends() {
        return resends;
    }

    long lookups() {
        return lookups;
    }

    private PendingAction start(Payload payload, long revision) {
        PendingAction action = new PendingAction(this, payload, revision);
        action.waitMs = options.firstResendMs();
        action.dueMs = clockMs.getAsLong() + action.waitMs;
        dueMs = Math.min(dueMs, action.dueMs);
        return action;
    }

    private void number(PendingAction action) {
        action.session = connection.session();
        action.sequence = nextSequence;
        action.after = lastUnansweredOf(action.payload().type());
        unanswered.put(nextSequence++, action);
    }

    private long lastUnansweredOf(String type) {
        for (PendingAction earlier : unanswered.descendingMap().values()) {
            if (earlier.payload().type().equals(type)) {
                return earlier.sequence;
            }
        }
        return 0;
    }

    private void tryAgain(PendingAction action, long nowMs) {
        if (action.tries < options.maxTries()) {
            action.tries++;
            action.waitMs = Math.min(action.waitMs * 2, options.maxResendMs());
        } else if (action.state == PendingAction.State.PENDING) {
            action.state = PendingAction.State.CHECKING;
            action.waitMs = options.maxResendMs();
            notices.tell(listener -> listener.onChecking(action));
        }
        action.dueMs = nowMs + action.waitMs;
        if (action.state == PendingAction.State.CHECKING && options.checking() == ClientOptions.Checking.LOOKUP) {
            lookUp(action);
        } else {
            send(action);
        }
    }

    private void send(PendingAction action) {
        if (mayGoOnTheWire(action)) {
            if (action.sent) {
                resends++;
            }
            if (action.tries >= options.maxTries()) {
                // A lookup that came right behind it could end the action before the server has run it.
                action.dueMs = clockMs.getAsLong() + action.waitMs;
            }
            action.sent = true;
            connection.send(new ClientFrame.Act(
                    action.sequence, answeredBelow(), action.after, action.revision(), action.aim, action.payload()));
        }
    }

    private void lookUp(PendingAction action) {
        if (mayGoOnTheWire(action)) {
            lookups++;
            connection.send(new ClientFrame.Lookup(action.sequence));
        }
    }

    private boolean mayGoOnTheWire(PendingAction action) {
        return connection.isWelcomed()
                && action.state != PendingAction.State.ANSWERED
                && !action.disowned
                && (action.sent || !restored)
                && action.sequence < windowEnd();
    }

    private long windowEnd() {
        return answeredBelow() + window;
    }

    private void finish(PendingAction action, ActionResult result) {
        action.state = PendingAction.State.ANSWERED;
        notices.tell(listener -> {
            action.future().complete(result);
            listener.onAnswer(action, result);
        });
    }
}
