package dev.seamline.core.model;

/** A check that always runs. A failure is a bug in Seamline, and stops the node before it can store anything. */
public final class Invariant {
    private Invariant() {}

    public static void check(boolean condition, String promise) {
        if (!condition) {
            throw new IllegalStateException("Broken invariant: " + promise);
        }
    }
}
