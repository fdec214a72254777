package dev.seamline.core.feature.action;

import static java.util.Objects.requireNonNull;

import dev.seamline.api.spec.Guards;
import dev.seamline.api.spec.Trigger;
import dev.seamline.core.config.Limit;
import dev.seamline.core.engine.commit.BatchReads;
import dev.seamline.core.engine.commit.OpenBatch;
import dev.seamline.core.engine.commit.Pipeline;
import dev.seamline.core.engine.entity.Resident;
import dev.seamline.core.engine.handler.AttackOrigin;
import dev.seamline.core.engine.handler.HandlerRunner;
import dev.seamline.core.engine.handler.Verdict;
import dev.seamline.core.model.ConnectionRef;
import dev.seamline.core.model.Digest;
import dev.seamline.core.model.Operation;
import dev.seamline.core.peer.PeerMessage;
import dev.seamline.core.port.Branch;
import dev.seamline.core.port.Env;
import dev.seamline.core.record.RecordCodec;
import dev.seamline.core.rules.HandlerCall;
import dev.seamline.core.state.Receipt;
import dev.seamline.core.state.Session;
import dev.seamline.core.store.UsedKey;
import dev.seamline.protocol.ClientFrame;
import dev.seamline.protocol.Outcome;
import dev.seamline.protocol.ServerFrame;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Runs each action at most once, and answers it from its receipt ever after. */
public final class Actions {
    private record Slot(Session session, long sequence) {}

    private record Released(Request request, boolean mayWait) {}

    private final Env env;
    private final Pipeline pipeline;
    private final HandlerRunner runner;
    /** In-sequence actions that wait for the one before them. */
    private final Waiters gaps = new Waiters();
    /** Actions that wait for room among the receipts. */
    private final Waiters crowded = new Waiters();
    /** Attacks that wait for an input which was made before them. */
    private final Waiters early = new Waiters();
    /** Actions that look around a place which this node does not watch. */
    private final Waiters away = new Waiters();

    /** Actions whose wait is over. They run one at a time, since a window of slow handlers can outlast the lease. */
    private final Map<Slot, Released> released = new LinkedHashMap<>();

    private final Set<Slot> reading = new HashSet<>();

    public Actions(Env env, Pipeline pipeline, HandlerRunner runner) {
        this.env = env;
        this.pipeline = pipeline;
        this.runner = runner;
    }

    public void act(Resident player, ClientFrame.Act act) {
        Session session = player.seat().session();
        answeredBelow(player, act.answeredBelow());
        consider(
                new Request(
                        player,
                        session,
                        act,
                        Digest.of(act.payload().type(), act.payload().json())),
                null,
                true);
    }

    /** How many actions will run when a commit has read what they depend on. */
    public int awaitedReads() {
        return reading.size();
    }

    /** The client holds every answer below this sequence, so their receipts make room. */
    public void answeredBelow(Resident player, long sequence) {
        Session session = player.seat().session();
        if (session.forgetBelow(sequence)) {
            pipeline.changed(player);
            release(crowded.take(session, request -> true), true);
        }
    }

    /** The player's input cursor has moved, so attacks that were early may run. */
    public void inputsApplied(Resident player) {
        Session session = player.seat().session();
        release(early.take(session, request -> request.act().aim().input() <= session.appliedInput()), true);
    }

    /** "Not seen" is not final while the action may be on its way, so this leaves a receipt that it never runs. */
    public void lookup(Resident player, long sequence) {
        Session session = player.seat().session();
        if (!answerAgain(player, session, sequence, null)
                && inWindow(session, sequence)
                && !isWaiting(session, sequence)) {
            env.reached(Branch.ACTION_TOMBSTONED, player.id);
            answerFirst(player, session, new Receipt(sequence, 0, Outcome.NOT_APPLIED, "The action never arrived."));
        }
    }

    /** Refuses the actions whose gap has lasted too long. One that found no room is left for its client to resend. */
    public void tick(long nowMs) {
        crowded.takeOverdue(nowMs);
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
            released.putIfAbsent(new Slot(request.session(), request.sequence()), new Released(request, mayWait));
        }
    }

    /** Whether the action has arrived and is still to run, so that it must not be taken for lost. */
    private boolean isWaiting(Session session, long sequence) {
        Slot slot = new Slot(session, sequence);
        return reading.contains(slot)
                || released.containsKey(slot)
                || Stream.of(gaps, crowded, early, away).anyMatch(waiters -> waiters.holds(session, sequence));
    }

    private void consider(Request request, @Nullable BatchReads found, boolean mayWait) {
        Resident player = request.player();
        Session session = request.session();
        if (!request.isCurrent()
                || answerAgain(player, session, request.sequence(), request)
                || !inWindow(session, request.sequence())
                || (!reading.isEmpty() && reading.contains(new Slot(session, request.sequence())))) {
            return;
        }
        // No receipt that a client still needs is dropped for room. Its oldest action runs, so that room comes free.
        if (request.sequence() != session.floor() && player.seat().receiptBytes() >= env.limit(Limit.RECEIPT_BYTES)) {
            env.reached(Branch.RECEIPTS_FULL, player.id);
            crowded.add(request, env.nowMs() + env.limit(Limit.LOGOUT_MS));
            return;
        }
        HandlerCall call;
        try {
            call = HandlerCall.sent(
                    env.rules(), player.kind, Trigger.ACTION, request.act().payload());
        } catch (Throwable e) {
            answerFirst(request, Verdict.of(Outcome.INVALID, RecordCodec.reason(e)));
            return;
        }
        Guards guards = requireNonNull(player.kind.guards().get(call.argument().getClass()));
        if (!guards.inSequence() || hasTurn(request, mayWait)) {
            AttackOrigin attackOrigin =
                    AttackOrigin.of(env, player, request.act().aim(), mayWait);
            attempt(request, new Attempt(request, call, attackOrigin, guards, found), guards, found, mayWait);
        }
    }

    private boolean hasTurn(Request request, boolean mayWait) {
        Session session = request.session();
        long after = request.act().after();
        boolean late = request.sequence() < session.lastInSequence(request.type());
        if (!late && session.hasAnswered(after)) {
            return true;
        }
        // Only an earlier action is waited for anew, or two could wait for each other forever.
        if (!late && (mayWait || (after < request.sequence() && isWaiting(session, after)))) {
            env.reached(Branch.ACTION_GAP_AWAITED, request.player().id);
            gaps.add(request, env.nowMs() + env.limit(Limit.GAP_MS));
        } else {
            env.reached(Branch.ACTION_OUT_OF_SEQUENCE, request.player().id);
            String reason = late ? "A later action of this type has run." : "Action " + after + " never came.";
            answerFirst(request, Verdict.of(Outcome.OUT_OF_SEQUENCE, reason));
        }
        return false;
    }

    private void attempt(Request request, Attempt attempt, Guards guards, @Nullable BatchReads found, boolean mayWait) {
        Resident player = request.player();
        Verdict verdict =
                runner.run(player, new Operation(Trigger.ACTION, request.type(), request::operation), attempt);
        if (verdict.equals(AttackOrigin.TOO_EARLY)) {
            env.reached(Branch.ATTACK_AWAITED_INPUT, player.id);
            early.add(request, env.nowMs() + env.limit(Limit.GAP_MS));
            return;
        }
        if (verdict.equals(AttackOrigin.AWAY) && mayWait) {
            // The player is about to be handed off, and its gateway then sends the action to the new owner.
            away.add(request, env.nowMs() + env.limit(Limit.GAP_MS));
            return;
        }
        // A wallet read counts the inbox, so goods that are there must not be missed here.
        boolean inboxUnread = verdict.shortOfGoods() && (found == null || !found.emptiedInbox(player));
        if (attempt.keyUnread() || inboxUnread) {
            awaitReads(request, attempt.key(), inboxUnread, mayWait);
            return;
        }
        switch (verdict.outcome()) {
            case APPLIED -> attempt.useKey(pipeline.open(), verdict.detail());
            case KEY_USED, KEY_CONFLICT -> env.reached(Branch.KEY_REPEATED, player.id);
            case STALE_REVISION -> env.reached(Branch.ACTION_REVISION_STALE, player.id);
            default -> {}
        }
        if (guards.inSequence()) {
            request.session().hadTurn(request.type(), request.sequence());
        }
        answerFirst(request, verdict);
    }

    /**
     * Reads go through the pipeline, behind all of this node's writes, and only the owner writes an entity's keys. So
     * what they find is still true when the action resumes, unless the player has left, which drops the action.
     */
    private void awaitReads(Request request, UsedKey.@Nullable Name key, boolean inbox, boolean mayWait) {
        OpenBatch batch = pipeline.open();
        if (key != null) {
            batch.readKey(key);
        }
        if (inbox) {
            env.reached(Branch.ACTION_AWAITED_INBOX, request.player().id);
            batch.readInbox(request.player());
        }
        Slot slot = new Slot(request.session(), request.sequence());
        reading.add(slot);
        batch.afterCommit(found -> {
            reading.remove(slot);
            consider(request, found, mayWait);
        });
    }

    private boolean inWindow(Session session, long sequence) {
        return sequence - session.floor() < env.limit(Limit.ACTION_WINDOW);
    }

    /** Answers an ID that has been answered before, if this one has. A lookup has no request. */
    private boolean answerAgain(Resident player, Session session, long sequence, @Nullable Request request) {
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
        return player.seat()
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
        ConnectionRef link = requireNonNull(player.link());
        env.probe().answered(player.id, player.seat().session().number(), sequence, outcome, repeat);
        pipeline.open().join(player);
        pipeline.tell(
                link.gateway(),
                new PeerMessage.ToClient(link.connection(), new ServerFrame.Answer(sequence, outcome, detail)));
    }
}
