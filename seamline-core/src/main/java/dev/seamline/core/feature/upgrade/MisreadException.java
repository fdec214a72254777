package dev.seamline.core.feature.upgrade;

/** A build may not start, since it would misread what its store holds. The message names each field and its cure. */
public final class MisreadException extends RuntimeException {
    private static final long serialVersionUID = 1;

    MisreadException(String message) {
        super(message);
    }
}
