package dev.seamline.core.engine.handler;

import dev.seamline.api.spec.Trigger;
import dev.seamline.core.engine.entity.Resident;

/** All that one entity has waiting of one kind: its ticks, timers, inbox, actions, inputs or view. */
record QueuedWork(Resident resident, Trigger queue) {}
