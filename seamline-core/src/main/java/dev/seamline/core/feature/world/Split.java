package dev.seamline.core.feature.world;

import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * Shares a path of cells among nodes, in connected stretches. Every node works out the same split from the same
 * survey, so none has to lead.
 */
final class Split {
    /** A busy world is split again once a node carries this much more than the mean... */
    private static final double TOLERATED = 1.4;
    /** ...and a new split would leave the busiest node at most this share of its load. */
    private static final double WORTHWHILE = 0.9;
    /** The share of the weight that goes by area, which spreads the empty cells too. */
    private static final double AREA_SHARE = 0.02;

    private Split() {}

    /**
     * The node, by rank, that should have each step of the path.
     *
     * @param owners the rank that has each step now, or -1
     * @param loads the load at each step
     * @param quietLoad the mean load per node below which only area counts, and no load moves a cell
     */
    static int[] of(int[] owners, double[] loads, int nodes, double quietLoad) {
        double total = Arrays.stream(loads).sum();
        boolean busy = total >= quietLoad * nodes;
        double[] weights = Arrays.stream(loads)
                .map(load -> busy ? load + total * AREA_SHARE / loads.length : 1)
                .toArray();
        int[] wanted = even(weights, nodes);
        if (!isInOrder(owners)
                || Arrays.stream(wanted).distinct().count()
                        > Arrays.stream(owners).distinct().count()) {
            return wanted;
        }
        double worst = busiest(owners, loads, nodes);
        return busy && worst > TOLERATED * total / nodes && busiest(wanted, loads, nodes) < WORTHWHILE * worst
                ? wanted
                : owners;
    }

    private static int[] even(double[] weights, int nodes) {
        double share = Arrays.stream(weights).sum() / nodes;
        int[] ranks = new int[weights.length];
        double before = 0;
        for (int step = 0; step < weights.length; step++) {
            ranks[step] = Math.min(nodes - 1, (int) ((before + weights[step] / 2) / share));
            before += weights[step];
        }
        return ranks;
    }

    private static boolean isInOrder(int[] owners) {
        return IntStream.range(0, owners.length).allMatch(step -> owners[step] >= (step == 0 ? 0 : owners[step - 1]));
    }

    private static double busiest(int[] owners, double[] loads, int nodes) {
        double[] sums = new double[nodes];
        for (int step = 0; step < owners.length; step++) {
            sums[owners[step]] += loads[step];
        }
        return Arrays.stream(sums).max().orElse(0);
    }
}
