package dev.seamline.client;

import dev.seamline.protocol.CloseCode;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The client has stopped for good, because the game closed it or the server told it not to come back. */
public final class ClientClosedException extends IllegalStateException {
    private static final long serialVersionUID = 1;

    private final @Nullable CloseCode code;
    private final String summary;
    private final String reason;

    ClientClosedException(@Nullable CloseCode code, String reason) {
        this(code, reason, reason);
    }

    ClientClosedException(@Nullable CloseCode code, String summary, String reason) {
        super("The client is closed: " + summary);
        this.summary = summary;
        this.code = code;
        this.reason = reason;
    }

    /** The same cause, with the stack of the call that met it. */
    ClientClosedException again() {
        return new ClientClosedException(code, summary, reason);
    }

    /** Why the server ended it, or empty if the game did. */
    public Optional<CloseCode> code() {
        return Optional.ofNullable(code);
    }

    /** The cause in words. With {@link CloseCode#KICKED} and {@link CloseCode#LOGIN_REFUSED} they are the game's own. */
    public String reason() {
        return reason;
    }
}
