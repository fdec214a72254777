package dev.seamline.testkit;

import dev.seamline.testkit.check.Violation;
import org.jetbrains.annotations.ApiStatus;
import org.jspecify.annotations.Nullable;

/** A broken promise or invariant, with the seed and the story of the entity concerned. */
public final class SimulationFailure extends AssertionError {
    private static final long serialVersionUID = 1;

    private final transient Violation violation;

    SimulationFailure(long seed, Violation violation, String story, @Nullable Throwable cause) {
        super("Seed " + seed + ": " + violation + System.lineSeparator() + story.stripTrailing(), cause);
        this.violation = violation;
    }

    @ApiStatus.Internal
    public Violation violation() {
        return violation;
    }
}
