package dev.seamline.core.feature.action;

import static java.util.Objects.requireNonNull;

import dev.seamline.api.ActionRules.Guards;
import dev.seamline.api.spec.Trigger;
import dev.seamline.core.config.Limit;
import dev.seamline.core.config.LimitExceeded;
import dev.seamline.core.engine.commit.BatchReads;
import dev.seamline.core.engine.entity.Resident;
import dev.seamline.core.engine.handler.AttackOrigin;
import dev.seamline.core.engine.handler.Envelope;
import dev.seamline.core.engine.handler.TimeSlices;
import dev.seamline.core.engine.handler.Verdict;
import dev.seamline.core.feature.Engine;
import dev.seamline.core.feature.Feature;
import dev.seamline.core.model.ConnectionRef;
import dev.seamline.core.model.Digest;
import dev.seamline.core.model.Operation;
import dev.seamline.core.model.OperationId;
import dev.seamline.core.port.Branch;
import dev.seamline.core.record.RecordCodec;
import dev.seamline.core.rules.HandlerCall;
import dev.seamline.core.state.Receipt;
import dev.seamline.core.state.Session;
import dev.seamline.core.state.WaitingAction;
import dev.seamline.protocol.ClientFrame;
import dev.seamline.protocol.Outcome;
import dev.seamline.protocol.Payload;
import dev.seamline.protocol.ServerFrame;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Runs each action at most once, and answers it from its receipt ever after. */
public final class Actions extends Feature {
    /** The size of all the actions that wait for their players' turns. */
    private static final int MAX_BUSY_CHARS = 4 << 20;

    /** Sends each answer to its client. */
    @FunctionalInterface
    public interface Answers {
        void send(Resident player, ConnectionRef connection, ServerFrame.Answer stored);
    }

    /** An action on its way to an answer. */
    record Request(Resident player, Session session, ClientFrame.Act act, long digest, long arrivedMs) {
        long sequence() {
            return act.sequence();
        }

        String type() {
            return act.payload().type();
        }

        int chars() {
            return act.payload().json().length();
        }

        String operation() {
            return OperationId.ACTION.of(player.id, session.number(), sequence());
        }

        Operation asOperation() {
            return new Operation(Trigger.ACTION, type(), this::operation);
        }

        /** False once the player is halted or another session has attached: the action is then sent again, or never. */
        boolean isCurrent() {
            return player.runsHandlers()
                    && player.connection() != null
                    && player.sessions().session() == session
                    && session.kickedFor() == null;
        }
    }

    private record ActionId(Session session, long sequence) {}

    private record Released(Request request, boolean mayWait) {}

    /** In-sequence actions that wait for the one before them. */
    private final Waiters gaps = new Waiters();
    /** Actions that wait for room among the receipts. */
    private final Waiters crowded = new Waiters();
    /** Attacks that wait for an input which was made before them. */
    private final Waiters early = new Waiters();
    /** Actions that look around a place which this node does not watch. */
    private final Waiters away = new Waiters();

    /** Actions of a player that waits for its turn. */
    private final Waiters busy = new Waiters();

    /** Actions that need goods from an inbox which waits for its turn. */
    private final Waiters unread = new Waiters();

    /** Actions that wait for the reply to another action's ask. */
    private final Waiters held = new Waiters();

    /** Actions whose wait is over. They run one at a time, since a window of slow handlers can outlast the lease. */
    private final Map<ActionId, Released> released = new LinkedHashMap<>();

    private final Set<ActionId> reading = new HashSet<>();

    private final Answers answers;
    private final WaitingActions waiting;

    public Actions(Engine engine, Answers answers) {
        super(engine);
        this.answers = answers;
        waiting = new WaitingActions(env, pipeline);
    }

    public void act(Resident player, ClientFrame.Act act) {
        Session session = player.sessions().session();
        answeredBelow(player, act.answeredBelow());
        consider(
                new Request(
                        player,
                        session,
                        act,
                        Digest.of(act.payload().type(), act.payload().json()),
                        env.nowMs()),
                null,
                true);
    }

    /** How many actions will run when a commit has read what they depend on. */
    public int awaitedReads() {
        return reading.size();
    }

    /** The client holds every answer below this sequence, so their receipts make room. */
    public void answeredBelow(Resident player, long sequence) {
        Session session = player.sessions().session();
        if (session.forgetBelow(sequence)) {
            pipeline.changed(player);
            release(crowded.take(session, request -> true), true);
        }
    }

    /** The player's input cursor has moved, so attacks that were early may run. */
    public void inputsApplied(Resident player) {
        Session session = player.sessions().session();
        release(early.take(session, request -> request.act().aim().input() <= session.appliedInput()), true);
    }

    /** The ask of an action has ended. That is the action's answer, if its session is still there to have one. */
    public void replied(Resident player, Envelope.Reply reply) {
        WaitingActions.Ended ended = waiting.end(player, reply);
        if (ended == null) {
            return;
        }
        Session session = player.sessions().find(ended.session(), 0);
        if (session == null || session.hasAnswered(ended.receipt().sequence())) {
            env.reached(Branch.REPLY_OUTLIVED_SESSION, player.id);
        } else if (player.connection() != null && session == player.sessions().session()) {
            answerFirst(player, session, ended.receipt());
        } else {
            session.remember(ended.receipt());
        }
        if (player.connection() != null) {
            release(held.take(player.sessions().session(), request -> true), true);
        }
    }

    /** "Not seen" is not final while the action may be on its way, so this leaves a receipt that it never runs. */
    public void lookup(Resident player, long sequence) {
        Session session = player.sessions().session();
        if (!answerAgain(player, session, sequence, null)
                && inWindow(session, sequence)
                && !isWaiting(player, session, sequence)) {
            env.reached(Branch.ACTION_TOMBSTONED, player.id);
            answerFirst(player, session, new Receipt(sequence, 0, Outcome.NOT_APPLIED, "The action never arrived."));
        }
    }

    /** Refuses the actions whose gap has lasted too long. One that found no room is left for its client to resend. */
    public void tick(long nowMs) {
        crowded.takeOverdue(nowMs);
        busy.takeOverdue(nowMs).forEach(request -> env.reached(Branch.WORK_SHED, null));
        release(unread.takeOverdue(nowMs), true);
        release(held.takeOverdue(nowMs), true);
        release(away.takeOverdue(nowMs), false);
        release(early.takeOverdue(nowMs), false);
        release(gaps.takeOverdue(nowMs), false);
    }

    public boolean hasReleased() {
        return !released.isEmpty();
    }

    /** Goes on with one action whose wait is over, if there is one. */
    public void runReleased() {
        if (hasReleased()) {
            Released next =
                    requireNonNull(released.remove(released.keySet().iterator().next()));
            consider(next.request(), null, next.mayWait());
        }
    }

    private void release(List<Request> requests, boolean mayWait) {
        for (int i = 0; i < requests.size(); i++) {
            Request request = requests.get(i);
            released.putIfAbsent(new ActionId(request.session(), request.sequence()), new Released(request, mayWait));
        }
    }

    /** Whether the action has arrived and is still to be answered, so that it must not be taken for lost. */
    private boolean isWaiting(Resident player, Session session, long sequence) {
        ActionId id = new ActionId(session, sequence);
        return reading.contains(id)
                || released.containsKey(id)
                || player.sessions().waiting(session, sequence) != null
                || Stream.of(gaps, crowded, early, away, busy, unread, held)
                        .anyMatch(waiters -> waiters.holds(session, sequence));
    }

    private void consider(Request request, @Nullable BatchReads found, boolean mayWait) {
        Resident player = request.player();
        Session session = request.session();
        if (!request.isCurrent()
                || answerAgain(player, session, request.sequence(), request)
                || !inWindow(session, request.sequence())
                || (!reading.isEmpty() && reading.contains(new ActionId(session, request.sequence())))) {
            return;
        }
        // No receipt that a client still needs is dropped for room. Its oldest action runs, so that room comes free.
        if (request.sequence() != session.floor()
                && player.sessions().receiptBytes() >= env.limit(Limit.RECEIPT_BYTES)) {
            env.reached(Branch.RECEIPTS_FULL, player.id);
            crowded.add(request, env.nowMs() + env.limit(Limit.LOGOUT_MS));
            return;
        }
        // One whose wait is over is released by itself. From the line, it would start that wait anew.
        boolean overdue = !mayWait && found == null;
        if (!overdue && !slices.hasTurn(player, Trigger.ACTION)) {
            if (busy.hasRoom(request, MAX_BUSY_CHARS)) {
                busy.add(request, request.arrivedMs() + TimeSlices.MAX_WAIT_MS);
            } else {
                env.reached(Branch.WORK_SHED, null);
            }
            slices.await(player, Trigger.ACTION, () -> resume(player));
            return;
        }
        Payload payload = request.act().payload();
        HandlerCall call;
        try {
            call = runner.decode(
                    player.id,
                    request.asOperation(),
                    request.chars(),
                    () -> HandlerCall.sent(env.rules(), player.kind, Trigger.ACTION, payload));
        } catch (LimitExceeded setAside) {
            env.ports().observer().threw(player.id, request.asOperation(), setAside);
            answerFirst(request, Verdict.failed(setAside, setAside.getMessage()));
            return;
        } catch (Throwable e) {
            answerFirst(request, Verdict.of(Outcome.INVALID, RecordCodec.reason(e)));
            return;
        }
        Guards guards = requireNonNull(player.kind.guards().get(call.argument().getClass()));
        if (!guards.inSequence() || isNext(request, mayWait)) {
            attempt(request, call, guards, found, mayWait);
        }
    }

    private void resume(Resident player) {
        if (player.connection() != null) {
            busy.take(player.sessions().session(), request -> true).forEach(request -> consider(request, null, true));
        }
    }

    private boolean isNext(Request request, boolean mayWait) {
        Session session = request.session();
        long after = request.act().after();
        boolean late = request.sequence() < session.lastInSequence(request.type());
        if (!late && session.hasAnswered(after)) {
            return true;
        }
        // Only an earlier action is waited for anew, or two could wait for each other forever.
        if (!late && (mayWait || (after < request.sequence() && isWaiting(request.player(), session, after)))) {
            env.reached(Branch.ACTION_GAP_AWAITED, request.player().id);
            gaps.add(request, env.nowMs() + env.limit(Limit.GAP_MS));
        } else {
            env.reached(Branch.ACTION_OUT_OF_SEQUENCE, request.player().id);
            String reason = late ? "A later action of this type has run." : "Action " + after + " never came.";
            answerFirst(request, Verdict.of(Outcome.OUT_OF_SEQUENCE, reason));
        }
        return false;
    }

    private void attempt(
            Request request, HandlerCall call, Guards guards, @Nullable BatchReads found, boolean mayWait) {
        Resident player = request.player();
        AttackOrigin origin = AttackOrigin.of(env, player, request.act().aim(), mayWait);
        Attempt attempt = new Attempt(env, pipeline, request, call, origin, guards, found);
        Verdict verdict =
                runner.attempt(player, request.asOperation(), found != null && found.emptiedInbox(player), attempt);
        if (verdict instanceof Verdict.Deferred deferred && defer(attempt, deferred.reason(), mayWait)) {
            return;
        }
        if (guards.inSequence()) {
            request.session().hadTurn(request.type(), request.sequence());
        }
        if (verdict.applied() && attempt.awaitReply()) {
            return;
        }
        switch (verdict.outcome()) {
            case APPLIED -> attempt.useKey();
            case KEY_USED, KEY_CONFLICT -> env.reached(Branch.KEY_REPEATED, player.id);
            case STALE_REVISION -> env.reached(Branch.ACTION_REVISION_STALE, player.id);
            default -> {}
        }
        answerFirst(request, verdict);
    }

    /** Returns false if the action has waited long enough, and is to be refused. Reads are always waited for. */
    private boolean defer(Attempt attempt, Verdict.Reason reason, boolean mayWait) {
        Request request = attempt.request();
        Resident player = request.player();
        if (reason instanceof Verdict.Unread needed && needed.inbox() && slices.holdsInbox(player)) {
            unread.add(request, env.nowMs() + env.limit(Limit.RETRY_MS));
        } else if (reason instanceof Verdict.Unread needed) {
            if (needed.inbox()) {
                env.reached(Branch.ACTION_AWAITED_INBOX, player.id);
            }
            ActionId id = new ActionId(request.session(), request.sequence());
            reading.add(id);
            if (attempt.otherForm() != null) {
                pipeline.open().readKey(attempt.otherForm());
            }
            needed.read(pipeline.open(), player, slices.finishing(player, Trigger.ACTION, found -> {
                reading.remove(id);
                consider(request, found, mayWait);
            }));
        } else if (reason == Verdict.Awaited.REPLY) {
            env.reached(Branch.ACTION_AWAITED_REPLY, player.id);
            held.add(request, env.nowMs() + env.limit(Limit.GAP_MS));
        } else if (!mayWait) {
            return false;
        } else if (reason == Verdict.Awaited.INPUT) {
            env.reached(Branch.ATTACK_AWAITED_INPUT, player.id);
            early.add(request, env.nowMs() + env.limit(Limit.GAP_MS));
        } else {
            // The player is about to be handed off, and its gateway then sends the action to the new owner.
            away.add(request, env.nowMs() + env.limit(Limit.GAP_MS));
        }
        return true;
    }

    private boolean inWindow(Session session, long sequence) {
        return sequence - session.floor() < env.limit(Limit.ACTION_WINDOW);
    }

    /** Deals with an ID that has run or been answered before, if this one has. A lookup has no request. */
    private boolean answerAgain(Resident player, Session session, long sequence, @Nullable Request request) {
        WaitingAction asking = player.sessions().waiting(session, sequence);
        if (asking != null) {
            env.reached(Branch.WAITING_ACTION_REPEATED, player.id);
            if (request != null && asking.digest() != request.digest()) {
                tell(player, sequence, Outcome.ID_REUSED, "Another action has this ID.", true);
            }
            return true;
        }
        if (!session.hasAnswered(sequence)) {
            return false;
        }
        Receipt receipt = session.receipt(sequence);
        if (receipt == null) {
            env.reached(Branch.ACTION_EXPIRED, player.id);
            tell(player, sequence, Outcome.EXPIRED, "The action is too old to remember.", true);
        } else if (request != null
                && receipt.outcome() != Outcome.NOT_APPLIED
                && receipt.digest() != request.digest()) {
            env.reached(Branch.ACTION_ID_REUSED, player.id);
            tell(player, sequence, Outcome.ID_REUSED, "Another action has this ID.", true);
        } else if (mayRepeat(player, receipt)) {
            env.reached(Branch.ACTION_REPEATED, player.id);
            tell(player, sequence, receipt.outcome(), receipt.detail(), true);
        }
        return true;
    }

    private boolean mayRepeat(Resident player, Receipt receipt) {
        return player.sessions()
                .resends()
                .takeAnswer(
                        receipt.detail().length(),
                        env.nowMs(),
                        env.limit(Limit.RETRY_MS),
                        env.limit(Limit.RECEIPT_BYTES));
    }

    private void answerFirst(Request request, Verdict verdict) {
        Receipt receipt = new Receipt(request.sequence(), request.digest(), verdict.outcome(), verdict.detail());
        answerFirst(request.player(), request.session(), receipt);
    }

    private void answerFirst(Resident player, Session session, Receipt receipt) {
        session.remember(receipt);
        tell(player, receipt.sequence(), receipt.outcome(), receipt.detail(), false);
        release(gaps.take(session, next -> next.act().after() == receipt.sequence()), true);
    }

    /** Every answer waits for a batch that holds the player: a repeat's receipt may not be stored yet either. */
    private void tell(Resident player, long sequence, Outcome outcome, String detail, boolean repeat) {
        ConnectionRef connection = requireNonNull(player.connection());
        env.probe().answered(player.id, player.sessions().session().number(), sequence, outcome, repeat);
        pipeline.open().join(player);
        ServerFrame.Answer answer = new ServerFrame.Answer(sequence, outcome, detail);
        pipeline.open().answer(() -> answers.send(player, connection, answer));
    }
}
