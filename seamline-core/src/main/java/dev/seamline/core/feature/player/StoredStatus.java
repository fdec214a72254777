package dev.seamline.core.feature.player;

import dev.seamline.core.state.WalletState;
import dev.seamline.core.text.Leaf;
import dev.seamline.core.text.Rope;

/**
 * A player's state and wallet at one version. It shares all but what has changed with its other versions.
 *
 * @param state as a client is told it, with the components that it is shown
 */
public record StoredStatus(long version, long revision, Rope state, WalletState wallet) {
    /** The base of a status that is sent whole. */
    static final StoredStatus NOTHING = new StoredStatus(0, 0, Leaf.NOTHING, WalletState.EMPTY);

    /** What is no longer than this is sent whole, which costs about as much as a patch and needs no base. */
    public static final int SMALL_CHARS = 256;

    boolean isSmall() {
        return state.length()
                        + wallet.balancesText().length()
                        + wallet.itemsText().length()
                <= SMALL_CHARS;
    }
}
