package dev.seamline.server.edge.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.seamline.core.model.Digest;
import dev.seamline.server.base.config.SettingException;
import java.security.MessageDigest;
import org.jspecify.annotations.Nullable;

/** The secrets of the API. It keeps only their hashes. With none, every call is refused. */
public final class ApiTokens {
    public static final String WRITE_VARIABLE = "SEAMLINE_API_TOKEN";
    public static final String READ_VARIABLE = "SEAMLINE_API_READ_TOKEN";

    private static final String SCHEME = "Bearer ";

    private final byte @Nullable [] write;
    private final byte @Nullable [] read;
    private final byte @Nullable [] localConsole;

    /**
     * An empty token is none. {@code localToken} opens the console alone, and only for requests from this machine.
     *
     * @throws SettingException if no request could carry one of them, or the first two are the same
     */
    public ApiTokens(String writeToken, String readToken, String localToken) {
        localConsole = hashOf("The console's token", localToken);
        write = hashOf(WRITE_VARIABLE, writeToken);
        read = hashOf(READ_VARIABLE, readToken);
        if (write != null && writeToken.equals(readToken)) {
            throw new SettingException(
                    READ_VARIABLE + " is the same as " + WRITE_VARIABLE + " and could write, so choose another.");
        }
    }

    /** Returns whether the caller may write, and refuses one that may not even read. */
    boolean admit(@Nullable String authorization) {
        if (write == null && read == null) {
            throw new Problem(401, "This server has no API token, so start it with " + WRITE_VARIABLE + " set.");
        }
        byte[] given = hashIn(authorization);
        boolean writes = MessageDigest.isEqual(given, write);
        boolean reads = MessageDigest.isEqual(given, read);
        if (!writes && !reads) {
            throw new Problem(401, "The token is wrong, so send the one in the server's " + WRITE_VARIABLE + ".");
        }
        return writes;
    }

    /** The same for the console. */
    boolean admitToConsole(@Nullable String authorization, boolean local) {
        if (localConsole == null) {
            return admit(authorization);
        }
        if (!local || !MessageDigest.isEqual(hashIn(authorization), localConsole)) {
            throw new Problem(
                    401,
                    "Open the address that the server printed at its start, on its own machine, or start it with "
                            + WRITE_VARIABLE + " set.");
        }
        return true;
    }

    /** Hashes have one length, so the time that comparing them takes tells nothing of a token. */
    private static byte[] hashIn(@Nullable String authorization) {
        if (authorization == null || !authorization.regionMatches(true, 0, SCHEME, 0, SCHEME.length())) {
            throw new Problem(401, "The call has no token, so add the header 'Authorization: Bearer TOKEN'.");
        }
        return Digest.sha256(authorization.substring(SCHEME.length()).strip().getBytes(UTF_8));
    }

    /** Throws {@link SettingException} unless a header can carry the token. */
    public static String check(String variable, String token) {
        if (!token.matches("[!-~]+")) {
            throw new SettingException(
                    variable + " holds a space, a line break or a character outside ASCII, so take that out.");
        }
        return token;
    }

    private static byte @Nullable [] hashOf(String variable, String token) {
        return token.isEmpty() ? null : Digest.sha256(check(variable, token).getBytes(UTF_8));
    }
}
