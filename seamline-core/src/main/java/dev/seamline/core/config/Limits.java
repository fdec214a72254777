package dev.seamline.core.config;

import dev.seamline.api.KindRules.KindSpec;
import java.util.Arrays;
import java.util.stream.Collectors;
import org.jetbrains.annotations.ApiStatus;
import org.jspecify.annotations.Nullable;

/** A value for each {@link Limit}. */
@ApiStatus.Internal
public final class Limits {
    public static final Limits DEFAULTS =
            new Limits(Arrays.stream(Limit.values()).mapToInt(Limit::byDefault).toArray());

    private final int[] values;

    private Limits(int[] values) {
        this.values = values;
    }

    @SuppressWarnings("EnumOrdinal") // Every handler reads several.
    public int get(Limit limit) {
        return values[limit.ordinal()];
    }

    /** The most assets in a wallet of this kind, which is null if its rules are not at hand. */
    public int walletAssets(@Nullable KindSpec kind) {
        return Math.min(get(Limit.WALLET_ASSETS), kind == null ? Integer.MAX_VALUE : kind.bagSlots());
    }

    /** These limits, with one changed. */
    @SuppressWarnings("EnumOrdinal")
    public Limits with(Limit limit, int value) {
        if (value < 1) {
            throw new IllegalArgumentException(limit + " must be at least 1, but is " + value + ".");
        }
        int[] next = values.clone();
        next[limit.ordinal()] = value;
        return new Limits(next);
    }

    @Override
    public String toString() {
        return Arrays.stream(Limit.values())
                .filter(limit -> get(limit) != limit.byDefault())
                .map(limit -> limit + "=" + get(limit))
                .collect(Collectors.joining(", ", "{", "}"));
    }
}
