package dev.seamline.core.feature.upgrade;

/** A build may not start, since it would move stored bodies. The message names the first of them, and the cure. */
public final class SmallerWorldException extends RuntimeException {
    private static final long serialVersionUID = 1;

    SmallerWorldException(String message) {
        super(message);
    }
}
