package dev.seamline.testkit.check;

import dev.seamline.core.config.Limits;
import dev.seamline.core.model.HandlerId;
import dev.seamline.core.node.Watchdog;
import dev.seamline.core.store.SetAside;
import java.util.HashSet;
import java.util.Set;
import java.util.function.Consumer;

/** Nothing innocent is set aside. The simulator knows what each run of a handler has cost. */
public final class IsolationCheck {
    private final Consumer<Violation> violations;
    private final Set<HandlerId> guilty = new HashSet<>();
    private final long guiltyFromMs;

    IsolationCheck(Limits limits, Consumer<Violation> violations) {
        this.violations = violations;
        // A run is slow from a quarter of that time, and a sample after a freeze may count double.
        guiltyFromMs = Watchdog.stuckMs(limits) / 4 - Watchdog.SAMPLE_MS;
    }

    /** A handler runs for this long. One that hangs or kills its process counts as running for ever. */
    public void ran(HandlerId handler, long costMs) {
        if (costMs >= guiltyFromMs) {
            guilty.add(handler);
            guilty.add(handler.ofWholeKind());
            if (handler.entity() != null) {
                guilty.add(HandlerId.anyOf(handler.entity(), handler.trigger()));
            }
        }
    }

    /** The store has set a handler aside. */
    public void stored(SetAside work) {
        if (!guilty.contains(work.handler())) {
            violations.accept(new Violation(
                    Promise.P11,
                    work.handler().entity(),
                    work.handler().described() + " was set aside as " + work.reason() + ", but had done no harm"));
        }
    }
}
