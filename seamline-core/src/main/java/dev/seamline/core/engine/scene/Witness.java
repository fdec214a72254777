package dev.seamline.core.engine.scene;

/** A node, this one or another, that vouches for its resting bodies: they are as they were, up to its last tick. */
public final class Witness {
    long tick;

    /** It has told of all that changed up to this tick. */
    public void reached(long newTick) {
        tick = newTick;
    }
}
