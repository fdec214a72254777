package dev.seamline.server;

import dev.seamline.core.model.Digest;
import java.util.HexFormat;
import java.util.Optional;

/** Login without accounts: any token is a player, and whoever knows the token is that player. */
public final class Guests {
    private Guests() {}

    /** The name of the token's player. It is a hash, because other players see it. */
    public static String nameOf(String token) {
        HexFormat hex = HexFormat.of();
        return "guest-" + hex.toHexDigits(Digest.of("guest", token)) + hex.toHexDigits(Digest.of("guest 2", token));
    }

    static Optional<String> playerOf(String token) {
        return token.isEmpty() ? Optional.empty() : Optional.of(nameOf(token));
    }
}
