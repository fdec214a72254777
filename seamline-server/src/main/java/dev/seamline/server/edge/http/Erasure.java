package dev.seamline.server.edge.http;

import dev.seamline.api.EntityId;
import dev.seamline.core.backend.Order;
import dev.seamline.core.backend.Reply;
import dev.seamline.store.privacy.Privacy;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.TreeMap;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/** Erases one player. Each step leaves the store sound and can be done again, so a crash only calls for a repeat. */
final class Erasure {
    /** Each round finds what the one before it missed, because that was on its way somewhere. */
    private static final int ROUNDS = 8;

    private static final int ORDERS_AT_ONCE = 256;
    private static final int PAGE_GRACE_MS = 2_000;

    /**
     * What a call did. A player that the store does not know has zeros.
     *
     * @param unreached entities that still hold the ID, each with the reason why it cannot be changed
     */
    record Report(long rowsRenamed, long entitiesRenamed, Map<String, String> unreached) {}

    private final Orders orders;
    private final Privacy privacy;
    private final EntityId player;
    private final EntityId pseudonym = EntityId.pseudonym(UUID.randomUUID());
    private final Map<String, String> unreached = new TreeMap<>();
    private long rowsRenamed;
    private long entitiesRenamed;

    Erasure(Orders orders, Privacy privacy, EntityId player) {
        this.orders = orders;
        this.privacy = privacy;
        this.player = player;
    }

    /** It blocks, and returns once a whole round has found nothing. */
    Report run() {
        for (int round = 0; round < ROUNDS; round++) {
            Map<EntityId, String> setAside = privacy.setAside();
            if (setAside.containsKey(player)) {
                throw new Problem(
                        409, "The player's row cannot be read, so run a build that can. " + setAside.get(player));
            }
            // An order would bring a player that is gone to life again.
            if (privacy.isHeld(player)
                    && orders.place(Order.erase(player)).join().status() != Reply.Status.DONE) {
                break;
            }
            boolean named = forget(setAside);
            if (named) {
                // A recorded match that is renamed gives up its open replay page, which takes a moment to be stored.
                new CompletableFuture<Boolean>()
                        .completeOnTimeout(true, PAGE_GRACE_MS, TimeUnit.MILLISECONDS)
                        .join();
            }
            OptionalLong rows = privacy.rename(player, pseudonym);
            rowsRenamed += rows.orElse(0);
            if (!named && rows.equals(OptionalLong.of(0))) {
                return new Report(rowsRenamed, entitiesRenamed, unreached);
            }
        }
        throw new Problem(
                503,
                "The erasure is not complete, so make sure that the player cannot log in, and send the same call again.");
    }

    /** Returns whether any entity that can be reached held the ID. */
    private boolean forget(Map<EntityId, String> setAside) {
        List<EntityId> naming = new ArrayList<>();
        for (EntityId id : privacy.entitiesNaming(player)) {
            String problem = setAside.get(id);
            if (problem != null) {
                unreached.put(id.text(), problem);
            } else if (!unreached.containsKey(id.text())) {
                naming.add(id);
            }
        }
        for (int from = 0; from < naming.size(); from += ORDERS_AT_ONCE) {
            Map<EntityId, CompletableFuture<Reply>> replies = new HashMap<>();
            naming.subList(from, Math.min(naming.size(), from + ORDERS_AT_ONCE))
                    .forEach(id -> replies.put(id, orders.place(Order.forget(id, player, pseudonym))));
            replies.forEach((id, reply) -> {
                Reply.Status status = reply.join().status();
                entitiesRenamed += status == Reply.Status.DONE ? 1 : 0;
                if (status == Reply.Status.NOT_FOUND) {
                    unreached.put(id.text(), "This build has no such kind.");
                }
            });
        }
        return !naming.isEmpty();
    }
}
