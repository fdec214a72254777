package dev.seamline.core.store;

import org.jetbrains.annotations.ApiStatus;
import org.jspecify.annotations.Nullable;

/** The store did not answer. Whether the call took effect is unknown. */
@ApiStatus.Internal
public class StoreException extends RuntimeException {
    private static final long serialVersionUID = 1;

    public StoreException(String message, @Nullable Throwable cause) {
        super(message, cause);
    }
}
