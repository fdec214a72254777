package dev.seamline.core.store;

import dev.seamline.api.EntityId;
import org.jetbrains.annotations.ApiStatus;

/** One page of a recorded match's log, with the whole of it as JSON. */
@ApiStatus.Internal
public record PageRow(EntityId match, long epoch, long stepsBefore, String json) {}
