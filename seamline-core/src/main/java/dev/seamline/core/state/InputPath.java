package dev.seamline.core.state;

import org.jetbrains.annotations.ApiStatus;

/** What a player's owner knows of the way that inputs take from the gateway of its connection. None of it is stored. */
@ApiStatus.Internal
public final class InputPath {
    /** When the gateway was last heard from, be it only to say that the client is silent. */
    public long heardMs;

    /** The gateway is not asked again before then. */
    public long askAtMs;

    /** The last input that the gateway has said it holds. */
    public long heldInput;
}
