package dev.seamline.client;

import dev.seamline.protocol.Aim;
import dev.seamline.protocol.Payload;
import java.util.concurrent.CompletableFuture;

/** An action on its way to its one answer. It is as thread-safe as the client that made it. */
public final class PendingAction {
    /** How far an action has come. None fails for lack of an answer. */
    public enum State {
        /** Waiting for its turn or its answer, and sent again with backoff. */
        PENDING,
        /** Past its last try. It may have run or not, and the client goes on asking. */
        CHECKING,
        /** It has its answer. */
        ANSWERED
    }

    private final Actions owner;
    private final Payload payload;
    private final long revision;
    private final CompletableFuture<ActionResult> future = new CompletableFuture<>();

    // Written by Actions alone.
    volatile long session;
    volatile long sequence;
    volatile State state = State.PENDING;
    long after;
    Aim aim = Aim.NONE;
    boolean sent;
    boolean disowned;
    int tries = 1;
    long waitMs;
    long dueMs;

    PendingAction(Actions owner, Payload payload, long revision) {
        this.owner = owner;
        this.payload = payload;
        this.revision = revision;
    }

    /** With the sequence, the action's ID. It is 0 until the session's first welcome. */
    public long session() {
        return session;
    }

    /** The action's number in its session. It can change until the action is first sent. */
    public long sequence() {
        return sequence;
    }

    public Payload payload() {
        return payload;
    }

    /** The revision that the player saw when making the action. */
    public long revision() {
        return revision;
    }

    public State state() {
        return state;
    }

    /**
     * Completes with the answer, a refusal too. It fails only if the client closes first, has another player's
     * token or does not know a newer server's answer, with an {@link OutcomeUnknownException}. Cancelling it does not stop the action.
     */
    public CompletableFuture<ActionResult> future() {
        return future;
    }

    /** Sends the action again now, unless it is answered or queued, or the client is offline. */
    public void resend() {
        owner.resendByHand(this);
    }

    /** Asks for the answer now, when {@link #resend} would send. If the server has not seen it, it never runs. */
    public void lookup() {
        owner.lookUpByHand(this);
    }

    @Override
    public String toString() {
        return "action " + session + ":" + sequence + " (" + payload.type() + ")";
    }
}
