package dev.seamline.core.store;

import org.jetbrains.annotations.ApiStatus;

/**
 * What a node tells its peers about itself.
 *
 * @param draining it is about to leave, and wants no cells
 * @param cells the load in each of its cells that has any, as JSON; opaque to the store
 */
@ApiStatus.Internal
public record Load(boolean draining, String cells) {
    public static final Load IDLE = new Load(false, "{}");
}
