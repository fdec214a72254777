package dev.seamline.client;

import dev.seamline.protocol.ServerFrame;
import org.jspecify.annotations.Nullable;

/**
 * The client closed, or logged in as another player, before an action had its answer; or a newer server gave an answer
 * that this client does not know. The action ran once or not at all.
 */
public final class OutcomeUnknownException extends RuntimeException {
    private static final long serialVersionUID = 1;

    OutcomeUnknownException(PendingAction action, @Nullable String reason, @Nullable ClientClosedException cause) {
        super(
                "The outcome of " + action
                        + " is unknown: it may have run. Resume its save, as its player, to learn it. " + reason,
                cause);
    }

    OutcomeUnknownException(PendingAction action, ServerFrame.UnknownAnswer answer) {
        super("The outcome of " + action + " is unknown: it may have run. The server answered with outcome "
                + answer.outcome() + ", which only a newer SDK knows.");
    }
}
