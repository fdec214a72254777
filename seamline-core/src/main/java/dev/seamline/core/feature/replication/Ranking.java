package dev.seamline.core.feature.replication;

import java.util.Arrays;

/** Sorts a crowd in linear time, and without making an object for each of it. Scores within 6% count as equal. */
final class Ranking {
    /** Leaves a float's exponent and the four bits after it, which sort as the float does. */
    private static final int STEP_SHIFT = 19;

    /** A score under a millionth of the highest counts as 0. */
    private static final int STEPS = 20 * 16;

    private final int[] starts = new int[STEPS + 1];
    private int[] steps = new int[0];
    private int[] order = new int[0];
    private int count;
    private int highest;

    /** Starts a ranking of at most so many. */
    void start(int most) {
        if (steps.length < most) {
            steps = new int[2 * most];
            order = new int[2 * most];
        }
        count = 0;
        highest = 0;
    }

    /** Adds the next one, whose score must not be negative. */
    void add(float score) {
        int step = Float.floatToRawIntBits(score) >>> STEP_SHIFT;
        steps[count++] = step;
        highest = Math.max(highest, step);
    }

    /** Starts with the numbers of those added, from 0, by rising score. It is valid until the next ranking. */
    int[] lowestFirst() {
        Arrays.fill(starts, 0);
        for (int i = 0; i < count; i++) {
            steps[i] = Math.max(0, steps[i] - highest + STEPS - 1);
            starts[steps[i] + 1]++;
        }
        for (int step = 1; step < STEPS; step++) {
            starts[step] += starts[step - 1];
        }
        for (int i = 0; i < count; i++) {
            order[starts[steps[i]]++] = i;
        }
        return order;
    }
}
