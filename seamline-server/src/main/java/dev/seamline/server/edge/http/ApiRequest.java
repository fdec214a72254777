package dev.seamline.server.edge.http;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNull;

import dev.seamline.api.EntityId;
import dev.seamline.api.EntityId.Names;
import dev.seamline.core.backend.Order;
import dev.seamline.store.query.LedgerPage;
import java.net.URLDecoder;
import java.util.Map;
import java.util.regex.Pattern;

/**
 * A request that has found its route.
 *
 * @param parts of the path, by their names in the route, and still percent-encoded
 */
@SuppressWarnings("ArrayRecordComponent") // It is never compared, and its body has one reader.
record ApiRequest(Map<String, String> parts, Map<String, String> query, byte[] bytes) {
    private static final String PLAYER_PREFIX = EntityId.PLAYER + '/';
    private static final int DEFAULT_PAGE = 100;
    private static final int MAX_PAGE = 1_000;
    private static final Pattern STRAY_PERCENT = Pattern.compile("%(?!\\p{XDigit}{2})");

    /** A part of the path. A plus sign in it is a plus sign. */
    String text(String name) {
        String raw = requireNonNull(parts.get(name));
        if (STRAY_PERCENT.matcher(raw).find()) {
            throw Problem.malformed(name, "It has a % without two hex digits, so write a percent sign as %25.");
        }
        // To bytes first, since the JDK would replace those that are not UTF-8.
        byte[] decoded = URLDecoder.decode(raw.replace("+", "%2B"), ISO_8859_1).getBytes(ISO_8859_1);
        return Problem.checked(name, () -> Names.check("It", Field.utf8(name, decoded)));
    }

    EntityId id(String kind) {
        return Bodies.entity("id", kind, text("id"));
    }

    EntityId player() {
        return player("id", text("id"));
    }

    /**
     * A login can be named {@code player/ada}, which is also Ada's whole ID, so the caller says in the query which it
     * means. A guess would let that login spend her goods.
     */
    EntityId player(String field, String text) {
        boolean whole = query.containsKey("ids");
        if (whole && !"whole".equals(query.get("ids"))) {
            throw Problem.malformed("ids", "It must be 'whole', or be left out.");
        }
        if (text.startsWith(PLAYER_PREFIX) != whole) {
            throw Problem.malformed(
                    field,
                    whole
                            ? "The call has ?ids=whole, so it must be a player's whole ID, such as player/ada."
                            : "It looks like a whole ID. Give the player's name without 'player/', or add ?ids=whole to"
                                    + " the call and give whole IDs.");
        }
        return Bodies.entity(field, EntityId.PLAYER, whole ? text.substring(PLAYER_PREFIX.length()) : text);
    }

    String key() {
        String key = text("key");
        if (key.length() > Order.MAX_KEY_CHARS) {
            throw Problem.malformed(
                    "key", "It has " + key.length() + " characters, and the most is " + Order.MAX_KEY_CHARS + ".");
        }
        return key;
    }

    Field body() {
        return Field.parse(bytes);
    }

    /** A body that is ignored could be taken to limit what the call does. */
    void requireNoBody() {
        if (bytes.length > 0 && !body().names().isEmpty()) {
            throw body().wrong("This call takes no fields, so send it without a body.");
        }
    }

    long before() {
        return number("before", LedgerPage.NEWEST, LedgerPage.NEWEST);
    }

    int limit() {
        return (int) number("limit", MAX_PAGE, DEFAULT_PAGE);
    }

    private long number(String name, long most, long ifAbsent) {
        String text = query.get(name);
        if (text == null) {
            return ifAbsent;
        }
        if (!text.matches("[1-9][0-9]{0,17}") || Long.parseLong(text) > most) {
            throw Problem.malformed(name, "It must be a whole number from 1 to " + most + ".");
        }
        return Long.parseLong(text);
    }
}
