package dev.seamline.core.engine.entity;

/** Tells the features above the engine when a group starts to run on this node. Each method is given its leader. */
public interface Lifecycle {
    /** It has been loaded, or handed to this node. */
    void activated(Resident leader);

    /** It runs again, after a handoff that was given up. */
    void resumed(Resident leader);
}
