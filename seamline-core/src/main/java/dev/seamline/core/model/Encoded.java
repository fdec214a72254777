package dev.seamline.core.model;

/**
 * A part of an entity that has a column of its row: its state, its wallet or its runtime data. Rows get their text only
 * here, so each part alone decides when it is encoded.
 */
public interface Encoded {
    /** What is stored. */
    String json();
}
