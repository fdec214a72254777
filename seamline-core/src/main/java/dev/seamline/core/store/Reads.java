package dev.seamline.core.store;

import dev.seamline.api.EntityId;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.jetbrains.annotations.ApiStatus;

/**
 * What a batch asks for, done in this order after its writes. No list holds an element twice.
 *
 * @param claims entities to own if nobody does. A missing row is made {@linkplain EntityRow#blank blank}. A group (a
 *     leader and the rows that name it) is claimed whole, whichever member is listed. A claim takes a row whose owner
 *     is null or not a live node: it sets the owner, raises the epoch by 1, and clears the handoff, the wake time and
 *     the problem. Losing a claim does not fail the batch, and a claim may skip a row that another transaction holds.
 * @param owners entities whose live owner is wanted; each claim counts as one too
 * @param inboxes entities whose messages are wanted; so are those of each row in {@link CommitReads#rows}
 * @param inboxLimit the most messages read for each of {@code inboxes}, oldest first
 * @param claimLimit the same for each other row, and no more than {@code inboxLimit}
 * @param keys once-only keys to look for
 * @param claimBytes above 0. Claims are tried in their order, and once the groups so far hold about this much text, the
 *     others are skipped. A missing row is made even so
 * @param incidents whether the {@link Incidents} are wanted. They are read after the claims
 */
@ApiStatus.Internal
public record Reads(
        List<EntityId> claims,
        List<EntityId> owners,
        List<EntityId> inboxes,
        int inboxLimit,
        int claimLimit,
        List<UsedKey.Name> keys,
        int claimBytes,
        boolean incidents) {
    public static final Reads NONE = new Reads(List.of(), List.of(), List.of(), 1, 1, List.of(), 1, false);

    /** With no bound on the size of the claims. */
    public Reads(
            List<EntityId> claims,
            List<EntityId> owners,
            List<EntityId> inboxes,
            int inboxLimit,
            int claimLimit,
            List<UsedKey.Name> keys) {
        this(claims, owners, inboxes, inboxLimit, claimLimit, keys, Integer.MAX_VALUE, false);
    }

    public boolean isEmpty() {
        return claims.isEmpty() && owners.isEmpty() && inboxes.isEmpty() && keys.isEmpty() && !incidents;
    }

    /** Every entity whose live owner is wanted. */
    public Set<EntityId> ownersAndClaims() {
        return union(owners, claims);
    }

    /** Every entity whose messages are wanted, once it is known which rows were loaded. */
    public Set<EntityId> inboxesWith(Collection<EntityId> loaded) {
        return union(inboxes, loaded);
    }

    private static Set<EntityId> union(Collection<EntityId> some, Collection<EntityId> more) {
        Set<EntityId> all = new TreeSet<>(some);
        all.addAll(more);
        return all;
    }
}
