package dev.seamline.server.edge.login;

/** A token is wrong. The message is for the client and the log, and quotes nothing of the token. */
public final class TokenRefusedException extends RuntimeException {
    private static final long serialVersionUID = 1;

    TokenRefusedException(String reason) {
        super(reason, null, /* enableSuppression= */ false, /* writableStackTrace= */ false);
    }
}
