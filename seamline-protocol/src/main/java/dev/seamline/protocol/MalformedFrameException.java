package dev.seamline.protocol;

import org.jetbrains.annotations.ApiStatus;

/** A message is not a run of valid frames. The reason quotes none of the peer's text, so it is safe to log. */
@ApiStatus.Internal
public final class MalformedFrameException extends RuntimeException {
    private static final long serialVersionUID = 1;

    public MalformedFrameException(String reason) {
        super(reason);
    }
}
