package dev.seamline.core.model;

import java.nio.charset.StandardCharsets;

/** Measures text as the store and the wire will. */
public final class Sizes {
    private Sizes() {}

    public static int utf8(String text) {
        return text.getBytes(StandardCharsets.UTF_8).length;
    }

    /** The start of a text that may be long or hold anything, fit for a text column. */
    public static String brief(String text) {
        return text.codePoints()
                .limit(300)
                .map(point -> point == 0 || Character.getType(point) == Character.SURROGATE ? '?' : point)
                .collect(StringBuilder::new, StringBuilder::appendCodePoint, StringBuilder::append)
                .toString();
    }
}
