package dev.seamline.core.store;

import org.jetbrains.annotations.ApiStatus;

/**
 * What a node tells its peers about itself.
 *
 * @param draining it is about to leave, and wants no cells
 * @param cells the load in each of its cells that has any, as JSON; opaque to the store
 * @param content the version of the content that it runs, or 0
 */
@ApiStatus.Internal
public record Load(boolean draining, String cells, long content) {
    public static final Load IDLE = new Load(false, "{}");

    public Load(boolean draining, String cells) {
        this(draining, cells, 0);
    }

    public Load withContent(long version) {
        return new Load(draining, cells, version);
    }
}
