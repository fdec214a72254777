package dev.seamline.server.edge.login;

/** A token cannot be judged now, because its key may be one that the server has not been able to fetch. */
public final class KeysUnavailableException extends RuntimeException {
    private static final long serialVersionUID = 1;

    KeysUnavailableException() {
        super(
                "The token's key is not known yet.",
                null,
                /* enableSuppression= */ false,
                /* writableStackTrace= */ false);
    }
}
