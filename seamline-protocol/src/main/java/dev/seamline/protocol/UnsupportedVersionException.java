package dev.seamline.protocol;

import org.jetbrains.annotations.ApiStatus;

/** A hello names another version of the protocol. What follows the version was not read. */
@ApiStatus.Internal
public final class UnsupportedVersionException extends MalformedFrameException {
    private static final long serialVersionUID = 1;

    private final long version;

    UnsupportedVersionException(long version) {
        super("the client speaks protocol version " + version + " and this server speaks " + ClientFrame.VERSION
                + "; use an SDK that matches the server");
        this.version = version;
    }

    /** The version that the client asked for. */
    public long version() {
        return version;
    }
}
