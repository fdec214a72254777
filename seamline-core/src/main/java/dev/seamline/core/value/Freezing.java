package dev.seamline.core.value;

import dev.seamline.protocol.Json;
import dev.seamline.protocol.WireLimits;
import tools.jackson.databind.JsonNode;

/** What one call of {@link Binding#freeze} has met. */
public final class Freezing {
    private int depth;
    private long encodedChars;
    private boolean mayBeNonFinite;

    public Freezing() {}

    /** For a value that is stored this many levels deep in other JSON. */
    public Freezing(int outerLevels) {
        depth = outerLevels;
    }

    /** How much new text it has made. */
    public long encodedChars() {
        return encodedChars;
    }

    /** Whether that text may hold a NaN or an infinity. */
    public boolean mayBeNonFinite() {
        return mayBeNonFinite;
    }

    void enter() {
        requireDepth(++depth);
    }

    void leave() {
        depth--;
    }

    void encoded(int chars) {
        encodedChars += chars;
    }

    void encoded(String json) {
        encoded(json.length());
        mayBeNonFinite |= Json.mayBeNonFinite(json);
        // Each level takes two characters, so few texts need measuring.
        if (depth + json.length() / 2 > WireLimits.JSON_DEPTH && depth + openings(json) > WireLimits.JSON_DEPTH) {
            requireDepth(depth + depthOf(Json.LENIENT.readTree(json)));
        }
    }

    private static long openings(String json) {
        int count = 0;
        for (int i = 0; i < json.length(); i++) {
            count += json.charAt(i) == '{' || json.charAt(i) == '[' ? 1 : 0;
        }
        return count;
    }

    private static int depthOf(JsonNode node) {
        return node.isContainer()
                ? 1 + node.valueStream().mapToInt(Freezing::depthOf).max().orElse(0)
                : 0;
    }

    private static void requireDepth(int levels) {
        if (levels > WireLimits.JSON_DEPTH) {
            throw new IllegalArgumentException("The record's nesting depth is over " + WireLimits.JSON_DEPTH
                    + ", or it holds itself. Keep the parts in a flat list or map.");
        }
    }
}
