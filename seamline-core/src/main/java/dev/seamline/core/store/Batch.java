package dev.seamline.core.store;

import dev.seamline.api.EntityId;
import dev.seamline.core.model.HandlerId;
import dev.seamline.core.model.NodeId;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.jetbrains.annotations.ApiStatus;

/**
 * One transaction of one node.
 *
 * @param number 1 for a node's first batch, then rising by 1
 * @param load how busy the node is, kept in its row for its peers to see
 * @param reports of matches that were played elsewhere, by rising ID so that two nodes cannot deadlock. Such a match
 *     has no row and no owner: the first report to reach the store stands, and a later one is left out of its batch
 * @param suspects the handlers that the node is about to run, if crashes have made it wary. They replace those in its row
 */
@ApiStatus.Internal
public record Batch(
        NodeId node,
        long number,
        Load load,
        Writes writes,
        List<SettlementRows> reports,
        Reads reads,
        List<HandlerId> suspects) {
    /** With no suspects. */
    public Batch(NodeId node, long number, Load load, Writes writes, List<SettlementRows> reports, Reads reads) {
        this(node, number, load, writes, reports, reads, List.of());
    }

    /** All that it writes, once it is known which of the reported matches have a result already. */
    public Writes writesUnless(Predicate<EntityId> hasResult) {
        if (reports.isEmpty()) {
            return writes;
        }
        Writes all = new Writes(
                writes.created(),
                writes.updated(),
                writes.deleted(),
                new ArrayList<>(writes.transfers()),
                new ArrayList<>(writes.sent()),
                writes.consumed(),
                writes.keys(),
                new ArrayList<>(writes.results()),
                new ArrayList<>(writes.outbox()),
                writes.pages());
        for (SettlementRows report : reports) {
            if (!hasResult.test(report.match())) {
                report.book(all);
                all.sent().addAll(report.rewards());
            }
        }
        return all;
    }
}
