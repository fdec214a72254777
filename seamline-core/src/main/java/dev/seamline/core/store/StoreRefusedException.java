package dev.seamline.core.store;

import org.jetbrains.annotations.ApiStatus;

/** The store cannot be used, and trying again will not help. The message names the cause and the cure. */
@ApiStatus.Internal
public final class StoreRefusedException extends StoreException {
    private static final long serialVersionUID = 1;

    public StoreRefusedException(String message) {
        super(message, null);
    }

    public static StoreRefusedException otherGame(String stored, String applying) {
        return new StoreRefusedException(
                "The store belongs to the game \"" + stored + "\", so give \"" + applying + "\" a store of its own.");
    }
}
