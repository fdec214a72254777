package dev.seamline.core.store;

import org.jetbrains.annotations.ApiStatus;

/**
 * One publication of a game's content. It never changes and is never deleted. The highest number is the current one.
 *
 * @param digest the same for versions with the same files
 * @param shipped whether a starting server published it, from its build
 * @param atMs the store's time, which the store fills in
 */
@ApiStatus.Internal
public record ContentVersion(long number, String digest, boolean shipped, String note, long atMs) {}
