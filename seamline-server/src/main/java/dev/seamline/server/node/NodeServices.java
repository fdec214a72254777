package dev.seamline.server.node;

import dev.seamline.api.EntityId;
import dev.seamline.core.config.Limits;
import dev.seamline.core.port.Observer;
import dev.seamline.core.rules.Rulebook;
import dev.seamline.core.store.Store;
import dev.seamline.server.base.bus.MailboxRegistry;
import dev.seamline.server.base.metrics.Metrics;
import java.util.Set;
import java.util.concurrent.atomic.LongAdder;

/**
 * What all the nodes of a server share.
 *
 * @param followed the entities whose steps are logged at debug level, or none for all
 * @param storedRows rises with each commit but those that only renew a lease
 */
public record NodeServices(
        Store store,
        Rulebook rules,
        Limits limits,
        Observer observer,
        MailboxRegistry mailboxes,
        Metrics metrics,
        int slowHandlerMs,
        Set<EntityId> followed,
        LongAdder storedRows) {}
