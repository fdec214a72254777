package dev.seamline.core.feature.upgrade;

import dev.seamline.core.rules.Rulebook;
import dev.seamline.core.store.ShapeRow;
import dev.seamline.core.store.Store;
import java.util.List;
import java.util.function.LongConsumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What would become of a store's data under a build.
 *
 * @param problems what the build would misread, each with its cure. It does not start while there is one
 * @param warnings what it cannot read, and would leave as it is
 * @param rows the entities and messages that were tried
 */
public record BuildCheck(List<String> problems, List<String> warnings, long rows) {
    private static final int MAX_SHOWN = 20;

    /** Compares the shapes, and then tries every entity and message. It changes nothing in the store. */
    public static BuildCheck of(Store store, Rulebook rules, LongConsumer progress) {
        return check(store, rules, new ShapeComparison(rules, store.shapes(rules.gameName())), true, progress);
    }

    /**
     * Lets a build start: tells the store its shapes, and teaches it the earlier ones. Rows are tried only on a store
     * that has no shapes yet, unless they have just passed {@link #of}.
     *
     * @throws MisreadException if it would misread something
     */
    public static BuildCheck admit(Store store, Rulebook rules, boolean rowsTried, LongConsumer progress) {
        while (true) {
            ShapeComparison comparison = new ShapeComparison(rules, store.shapes(rules.gameName()));
            BuildCheck check = check(store, rules, comparison, comparison.isFirst() && !rowsTried, progress)
                    .requirePassed();
            List<ShapeRow> added = comparison.added();
            if (added.isEmpty() || store.addShapes(rules.gameName(), added)) {
                return check;
            }
        }
    }

    private static BuildCheck check(
            Store store, Rulebook rules, ShapeComparison comparison, boolean tryRows, LongConsumer progress) {

        if (!comparison.problems().isEmpty()) {
            return new BuildCheck(comparison.problems(), comparison.warnings(), 0);
        }
        comparison.teach(rules);
        RowTrial trial = new RowTrial(rules, comparison.isFirst(), progress);
        if (tryRows) {
            store.scan(trial);
        }
        return new BuildCheck(
                trial.problems(),
                Stream.concat(comparison.warnings().stream(), trial.warnings().stream())
                        .toList(),
                trial.rows());
    }

    /** Throws a {@link MisreadException} if there is a problem. */
    public BuildCheck requirePassed() {
        if (!problems.isEmpty()) {
            throw new MisreadException(refusal());
        }
        return this;
    }

    private String refusal() {
        return problems.stream()
                        .limit(MAX_SHOWN)
                        .collect(Collectors.joining(
                                "\n- ",
                                "This build would misread what the store holds, so it has not started.\n- ",
                                ""))
                + (problems.size() > MAX_SHOWN ? "\n- And " + (problems.size() - MAX_SHOWN) + " more." : "");
    }
}
