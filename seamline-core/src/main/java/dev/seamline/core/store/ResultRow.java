package dev.seamline.core.store;

import dev.seamline.api.EntityId;
import dev.seamline.core.model.Digest;
import org.jetbrains.annotations.ApiStatus;

/**
 * The one result of a match.
 *
 * @param json a {@link dev.seamline.api.MatchResult}
 * @param digest of that JSON as it was first stored, so that a repeat is still known after a player's erasure
 */
@ApiStatus.Internal
public record ResultRow(EntityId match, String json, long digest, long atMs) {
    public ResultRow(EntityId match, String json, long atMs) {
        this(match, json, Digest.of("result", json), atMs);
    }
}
