package dev.seamline.server.http;

import static java.util.Objects.requireNonNull;

import dev.seamline.api.EntityId;
import dev.seamline.api.spec.Names;
import dev.seamline.core.backend.Order;
import dev.seamline.store.LedgerPage;
import java.io.ByteArrayOutputStream;
import java.util.HexFormat;
import java.util.Map;

/**
 * A request that has found its route.
 *
 * @param parts of the path, by their names in the route, and still percent-encoded
 */
@SuppressWarnings("ArrayRecordComponent") // It is never compared, and its body has one reader.
record ApiRequest(Map<String, String> parts, Map<String, String> query, byte[] bytes) {
    private static final int DEFAULT_PAGE = 100;
    private static final int MAX_PAGE = 1_000;

    /** A part of the path. A plus sign in it is a plus sign. */
    String text(String name) {
        String raw = requireNonNull(parts.get(name));
        ByteArrayOutputStream decoded = new ByteArrayOutputStream();
        int at = 0;
        while (at < raw.length()) {
            if (raw.charAt(at) != '%') {
                decoded.write(raw.charAt(at++));
            } else if (at + 2 < raw.length()
                    && HexFormat.isHexDigit(raw.charAt(at + 1))
                    && HexFormat.isHexDigit(raw.charAt(at + 2))) {
                decoded.write(HexFormat.fromHexDigits(raw, at + 1, at + 3));
                at += 3;
            } else {
                throw Problem.malformed(name, "It has a % without two hex digits, so write a percent sign as %25.");
            }
        }
        return Problem.checked(name, () -> Names.check("It", Utf8.decode(name, decoded.toByteArray())));
    }

    EntityId id(String kind) {
        return Bodies.entity("id", kind, text("id"));
    }

    PlayerSpelling spelling() {
        return PlayerSpelling.of(query.get(PlayerSpelling.PARAMETER));
    }

    EntityId player() {
        return spelling().read("id", text("id"));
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
