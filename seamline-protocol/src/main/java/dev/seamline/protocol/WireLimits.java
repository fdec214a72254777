package dev.seamline.protocol;

import org.jetbrains.annotations.ApiStatus;

/** The sizes past which a frame is refused. */
@ApiStatus.Internal
public final class WireLimits {
    /** One message from a client. */
    public static final int CLIENT_MESSAGE_BYTES = 64 * 1024;

    /** One message from a server. */
    public static final int SERVER_MESSAGE_BYTES = 4 * 1024 * 1024;

    /** The UTF-16 units of a text that patches have made, such as a state. */
    public static final int PATCHED_CHARS = 64 * 1024 * 1024;

    /** The parts of one status. */
    public static final int STATUS_PARTS = 65_536;

    /** The JSON of one action. */
    public static final int ACTION_BYTES = 16 * 1024;

    /** The JSON of one input. */
    public static final int INPUT_BYTES = 512;

    /** The inputs in one frame. */
    public static final int INPUTS_PER_FRAME = 64;

    /** A record's name, and a session's secret. */
    public static final int NAME_BYTES = 128;

    /** A login token. A JWT with 200 groups fits. */
    public static final int TOKEN_BYTES = 16 * 1024;

    /** The depth of objects and arrays in a record's JSON. */
    public static final int JSON_DEPTH = 64;

    /** The most digits of a BigDecimal. */
    public static final int DECIMAL_DIGITS = 1_000;

    /** The largest scale of a BigDecimal, of either sign. */
    public static final int DECIMAL_SCALE = 10_000;

    private WireLimits() {}
}
