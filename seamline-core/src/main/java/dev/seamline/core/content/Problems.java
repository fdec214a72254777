package dev.seamline.core.content;

import dev.seamline.api.InvalidContentException;
import java.util.ArrayList;
import java.util.List;

/** Gathers what is wrong with a version, so that a designer can mend it all at once. */
final class Problems {
    private static final int MAX_LISTED = 50;
    private static final int MAX_CHARS = 500;
    private static final int MAX_QUOTED_CHARS = 40;

    private final List<String> listed = new ArrayList<>();
    private int count;

    /** {@code place} is the file, and the line or row and the field if there is one. */
    void add(String place, String problem) {
        if (++count <= MAX_LISTED) {
            listed.add(cut(place + ": " + problem, MAX_CHARS));
        }
    }

    /**
     * Runs the game's code. Even an error must end as a refusal: a server that never finished trying a version would keep
     * the entities that have read it waiting for ever.
     */
    void catching(String place, Runnable gameCode) {
        try {
            gameCode.run();
        } catch (Throwable e) {
            add(place, saidBy(e));
        }
    }

    int count() {
        return count;
    }

    void throwIfAny() {
        if (count > MAX_LISTED) {
            listed.add("And " + (count - MAX_LISTED) + " more.");
        }
        if (count > 0) {
            throw new InvalidContentException(listed);
        }
    }

    static String quoted(String value) {
        return "'" + cut(value, MAX_QUOTED_CHARS) + "'";
    }

    /** What the game's own code said, in a constructor or a check. */
    static String saidBy(Throwable thrown) {
        return thrown instanceof IllegalArgumentException && thrown.getMessage() != null
                ? thrown.getMessage()
                : "The game's code threw " + thrown + ".";
    }

    private static String cut(String text, int chars) {
        return text.length() <= chars ? text : text.substring(0, chars) + "...";
    }
}
