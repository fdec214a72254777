package dev.seamline.store.query;

import dev.seamline.api.EntityId;

/** Asks for at most {@code limit} of an account's ledger rows, with IDs below {@code before}. */
public record PageQuery(EntityId account, long before, int limit) {}
