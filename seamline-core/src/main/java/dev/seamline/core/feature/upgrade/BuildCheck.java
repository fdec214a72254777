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
 * @param moved how many bodies its smaller world would move. It starts then only if an operator means that
 * @param moves the first of those
 * @param rows the entities and messages that were tried
 */
public record BuildCheck(List<String> problems, List<String> warnings, long moved, List<String> moves, long rows) {
    private static final int MAX_SHOWN = 20;

    /** Compares the shapes, and then tries every entity and message. It changes nothing in the store. */
    public static BuildCheck of(Store store, Rulebook rules, LongConsumer progress) {
        List<ShapeRow> stored = store.shapes(rules.gameName());
        return check(store, rules, new ShapeComparison(rules, stored), new WorldExtent(rules, stored), true, progress);
    }

    /**
     * Lets a build start: tells the store its shapes, and teaches it the earlier ones. Rows are tried only on a store
     * that has no shapes yet or whose world may have been larger, unless they have just passed {@link #of}.
     *
     * @throws MisreadException if it would misread something
     * @throws SmallerWorldException if it would move a body, and may not
     */
    public static BuildCheck admit(
            Store store, Rulebook rules, boolean rowsTried, boolean mayMove, LongConsumer progress) {
        while (true) {
            List<ShapeRow> stored = store.shapes(rules.gameName());
            ShapeComparison comparison = new ShapeComparison(rules, stored);
            WorldExtent extent = new WorldExtent(rules, stored);
            boolean tryRows = (comparison.isFirst() || extent.mayMoveBodies()) && !rowsTried;
            BuildCheck check =
                    check(store, rules, comparison, extent, tryRows, progress).requirePassed(mayMove);
            List<ShapeRow> added = comparison.added();
            if (added.isEmpty() || store.addShapes(rules.gameName(), added)) {
                return check;
            }
        }
    }

    /**
     * Tells the store the size of an admitted build's world. It must come before the build's nodes run, but only once
     * it is known that they will: servers with a larger world may still be running, and keep them out.
     */
    public static void recordWorld(Store store, Rulebook rules) {
        ShapeRow row;
        do {
            row = new WorldExtent(rules, store.shapes(rules.gameName())).row();
        } while (row != null && !store.addShapes(rules.gameName(), List.of(row)));
    }

    private static BuildCheck check(
            Store store,
            Rulebook rules,
            ShapeComparison comparison,
            WorldExtent extent,
            boolean tryRows,
            LongConsumer progress) {
        if (!comparison.problems().isEmpty()) {
            return new BuildCheck(comparison.problems(), comparison.warnings(), 0, List.of(), 0);
        }
        comparison.teach(rules);
        BodyMoves moves = new BodyMoves(rules);
        RowTrial trial = new RowTrial(rules, comparison.isFirst(), moves, progress);
        if (tryRows) {
            store.scan(trial);
        }
        // A body moves only when it is next loaded, so moves that were agreed to can still be found.
        boolean shrinks = extent.mayMoveBodies();
        return new BuildCheck(
                trial.problems(),
                Stream.concat(comparison.warnings().stream(), trial.warnings().stream())
                        .toList(),
                shrinks ? moves.count() : 0,
                shrinks ? moves.listed() : List.of(),
                trial.rows());
    }

    /** Throws a {@link MisreadException} if there is a problem, or a {@link SmallerWorldException}. */
    public BuildCheck requirePassed(boolean mayMove) {
        if (!problems.isEmpty()) {
            throw new MisreadException("This build would misread what the store holds, so it has not started."
                    + listOf(problems, problems.size()));
        }
        if (moved > 0 && !mayMove) {
            throw new SmallerWorldException(
                    "This build's world is too small for bodies that the store holds, so it has not started."
                            + " Make it as large as it was, or start once with --shrink-world, and then:"
                            + listOf(moves, moved));
        }
        return this;
    }

    private static String listOf(List<String> first, long count) {
        return first.stream().limit(MAX_SHOWN).collect(Collectors.joining("\n- ", "\n- ", ""))
                + (count > MAX_SHOWN ? "\n- And " + (count - MAX_SHOWN) + " more." : "");
    }
}
