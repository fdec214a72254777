package dev.seamline.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.seamline.protocol.Payload;
import dev.seamline.protocol.WireLimits;

/** Refuses payloads for which a server would close the connection. */
final class Payloads {
    private static final int MAX_BYTES_PER_CHAR = 3;

    private Payloads() {}

    static void requireFits(Payload payload, int maxJsonBytes) {
        requireFits("The record's name", payload.type(), WireLimits.NAME_BYTES);
        requireFits("The record's JSON", payload.json(), maxJsonBytes);
    }

    static void requireFits(String what, String text, int maxBytes) {
        if (text.length() > maxBytes / MAX_BYTES_PER_CHAR) {
            int bytes = text.getBytes(UTF_8).length;
            if (bytes > maxBytes) {
                throw new IllegalArgumentException(what + " has " + bytes + " bytes; shorten it to " + maxBytes);
            }
        }
    }
}
