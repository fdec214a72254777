package dev.seamline.core.engine.handler;

import dev.seamline.api.ReturnCause;
import dev.seamline.core.config.LimitExceeded;
import dev.seamline.core.engine.commit.BatchReads;
import dev.seamline.core.engine.commit.OpenBatch;
import dev.seamline.core.engine.entity.Resident;
import dev.seamline.core.model.Sizes;
import dev.seamline.core.store.UsedKey;
import dev.seamline.protocol.Outcome;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** How a handler ended. Unless it was applied, it has changed nothing. */
public sealed interface Verdict {
    Outcome outcome();

    /** The result as JSON if it was applied, else the reason. */
    String detail();

    /** What a sender is told if the handler was not applied. */
    default ReturnCause cause() {
        return ReturnCause.REJECTED;
    }

    /** For an operator, if the handler threw or met a limit. */
    default @Nullable String failure() {
        return null;
    }

    /** It stands. */
    record Decided(
            Outcome outcome,
            String detail,
            ReturnCause cause,
            @Nullable String failure) implements Verdict {}

    /** The handler is to run again once the reason has passed. To work that cannot wait, it is a rejection. */
    record Deferred(Reason reason) implements Verdict {
        @Override
        public Outcome outcome() {
            return Outcome.REJECTED;
        }

        @Override
        public String detail() {
            return reason == Awaited.HANDOFF
                    ? "The body has just come here, and is still on its way to the node of this place."
                    : "The handler had to wait, and could not.";
        }
    }

    /** Why a handler cannot be decided yet. */
    sealed interface Reason {}

    /** Something that is on its way. */
    enum Awaited implements Reason {
        /** An attack has overtaken an input that was made before it. */
        INPUT,
        /** It looks around a body that is far from this node's cells, where ghosts would be missing. */
        HANDOFF,
        /** Another action waits for its ask, whose reply may use the key or change the revision. */
        REPLY
    }

    /** The store must first say what is in the entity's inbox, whether a once-only key is used, or both. */
    record Unread(boolean inbox, UsedKey.@Nullable Name key) implements Reason {
        /**
         * Reads go through the pipeline, behind all of this node's writes, and only the owner writes an entity's keys.
         * So what they find is still true when {@code runAgain} is called, unless the entity has left.
         */
        public void read(OpenBatch batch, Resident resident, Consumer<BatchReads> runAgain) {
            if (key != null) {
                batch.readKey(key);
            }
            if (inbox) {
                batch.readInbox(resident);
            }
            batch.afterCommit(runAgain);
        }
    }

    static Verdict of(Outcome outcome, String detail) {
        return new Decided(outcome, detail, ReturnCause.REJECTED, null);
    }

    static Verdict rejected(ReturnCause cause, String reason) {
        return new Decided(Outcome.REJECTED, reason, cause, null);
    }

    /** {@code message} is for an operator alone, since the game's own code may have put anything in it. */
    static Verdict failed(Throwable cause, @Nullable String message) {
        String detail = cause instanceof LimitExceeded met
                ? Sizes.brief(met.problem())
                : "The rule failed. The server's log has the cause.";
        return new Decided(Outcome.FAILED, detail, ReturnCause.FAILED, describe(cause, message));
    }

    /** A failure in one line, with as much of its message as may be shown to an operator. */
    static String describe(Throwable cause, @Nullable String message) {
        String name = cause.getClass().getSimpleName();
        if (message == null) {
            return name;
        }
        return Sizes.brief(cause instanceof LimitExceeded ? message : name + ": " + message);
    }

    default boolean applied() {
        return outcome() == Outcome.APPLIED;
    }
}
