package dev.seamline.core.store;

import dev.seamline.api.EntityId;

/** One page of a recorded match's log, with the whole of it as JSON. */
public record PageRow(EntityId match, long epoch, long stepsBefore, String json) {}
