package dev.seamline.core.engine.entity;

/** How far a resident is from leaving its node. */
public enum Phase {
    /** It runs handlers. */
    ACTIVE,
    /** It runs handlers, while another node prepares to take it. */
    PREPARING,
    /** Its final state is fixed. It runs nothing, but may yet become active again. */
    HALTED,
    /** A batch holds its cutover, release or deletion. It never runs here again. */
    LEAVING
}
