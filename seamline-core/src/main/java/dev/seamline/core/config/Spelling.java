package dev.seamline.core.config;

import java.util.Collection;
import java.util.Comparator;
import java.util.Locale;
import java.util.Optional;
import java.util.function.ToIntFunction;
import java.util.stream.IntStream;
import org.jetbrains.annotations.ApiStatus;

/** Guesses which key was meant. */
@ApiStatus.Internal
public final class Spelling {
    private Spelling() {}

    /** The key that differs least, in more than case, unless all differ much. */
    public static Optional<String> nearest(String wrong, Collection<String> keys) {
        ToIntFunction<String> distance = key -> distance(key.toLowerCase(Locale.ROOT), wrong.toLowerCase(Locale.ROOT));
        return keys.stream().filter(key -> distance.applyAsInt(key) <= 2).min(Comparator.comparingInt(distance));
    }

    /** The letters to add, drop or change. */
    private static int distance(String one, String other) {
        int[] row = IntStream.rangeClosed(0, other.length()).toArray();
        for (int i = 0; i < one.length(); i++) {
            int diagonal = row[0]++;
            for (int j = 0; j < other.length(); j++) {
                int changed = diagonal + (one.charAt(i) == other.charAt(j) ? 0 : 1);
                diagonal = row[j + 1];
                row[j + 1] = Math.min(changed, Math.min(row[j], row[j + 1]) + 1);
            }
        }
        return row[other.length()];
    }
}
