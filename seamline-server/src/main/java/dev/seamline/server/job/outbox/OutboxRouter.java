package dev.seamline.server.job.outbox;

import dev.seamline.server.base.time.Monotonic;
import dev.seamline.store.outbox.Deliveries;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Gives each new event its deliveries. It goes by the targets in the store and not by this server's, so a server that
 * lacks a webhook, as during a rolling change, loses it no event.
 */
final class OutboxRouter {
    private static final Logger LOG = LoggerFactory.getLogger(OutboxRouter.class);
    private static final int CHUNK_ROWS = 500;

    /** A target is gone once no server has announced it for this many leases. */
    private static final int GONE_AFTER_LEASES = 4;

    private final Deliveries deliveries;
    private final List<String> served;
    private final long leaseMs;
    private final Set<String> warnedOf = new HashSet<>();
    private List<Deliveries.Target> targets = List.of();
    private long announceAtMs;

    OutboxRouter(Deliveries deliveries, List<String> served, long leaseMs) {
        this.deliveries = deliveries;
        this.served = served;
        this.leaseMs = leaseMs;
    }

    /** Says which targets this server has, and deals with those that none has. */
    void announce() {
        for (Deliveries.Target target : deliveries.announce(served)) {
            if (!isGone(target)) {
                continue;
            }
            if (target.name().startsWith(Deliveries.SERVICE)) {
                deliveries.abandon(target.name(), CHUNK_ROWS);
            } else if (warnedOf.add(target.name())) {
                LOG.warn(
                        "No server has {}, so its events pile up. Add it again, or run 'seamline outbox forget'.",
                        target.name());
            }
        }
        announceAtMs = Monotonic.nowMs() + leaseMs / 2;
    }

    /** Returns whether more events may be waiting. */
    boolean route() {
        if (Monotonic.nowMs() >= announceAtMs) {
            announce();
        }
        Deliveries.News news = deliveries.news(CHUNK_ROWS);
        targets = news.targets();
        if (news.events().isEmpty()) {
            return false;
        }
        List<Deliveries.Route> routes = new ArrayList<>();
        for (Deliveries.Unrouted event : news.events()) {
            if (event.call() != null) {
                routes.add(new Deliveries.Route(event.id(), targetOf(event.call())));
                continue;
            }
            targets.stream()
                    .filter(target -> target.name().startsWith(Deliveries.SINK))
                    .forEach(target -> routes.add(new Deliveries.Route(event.id(), target.name())));
        }
        deliveries.route(news, routes);
        return news.events().size() == CHUNK_ROWS;
    }

    /** Whether a target was to be left alone, as of the last routing. */
    boolean isPaused(String name) {
        return targets.stream().anyMatch(target -> target.name().equals(name) && target.pausedMs() > 0);
    }

    private String targetOf(String call) {
        try {
            String name = Deliveries.SERVICE + CallAttempt.read(call).service();
            return targets.stream().anyMatch(target -> target.name().equals(name) && !isGone(target))
                    ? name
                    : Deliveries.REPLIES;
        } catch (RuntimeException e) {
            // A row that was damaged by hand shows as failing there, and holds up no other.
            return Deliveries.REPLIES;
        }
    }

    private boolean isGone(Deliveries.Target target) {
        return target.silentMs() > GONE_AFTER_LEASES * leaseMs && !served.contains(target.name());
    }
}
