package dev.seamline.core.store;

import dev.seamline.api.EntityId;
import dev.seamline.core.model.NodeId;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jetbrains.annotations.ApiStatus;

/**
 * The cluster as the store sees it.
 *
 * @param members the live nodes, by rising ID
 * @param cells the live owner of each cell of the world that has one
 * @param stranded entities whose owner is dead, dormant ones whose wake time has come, and dormant ones with
 *     a failed timer that was last tried by a node older than every live one
 * @param addressed other dormant or missing entities, with a message whose wake time has come. A row with a {@code
 *     problem}, or a cell without a live owner, is listed only here and only for an ask. The limit counts both lists
 * @param waiting the asking node's own entities that have messages
 * @param more whether it stopped short. Among very many messages, a node's next survey goes on from there
 */
@ApiStatus.Internal
public record ClusterScan(
        long storeNowMs,
        List<Member> members,
        Map<EntityId, NodeId> cells,
        List<EntityId> stranded,
        List<EntityId> addressed,
        List<EntityId> waiting,
        boolean more) {
    /** All that need an owner, the most urgent first. */
    public List<EntityId> unowned() {
        return Stream.concat(stranded.stream(), addressed.stream()).toList();
    }

    /**
     * A live node.
     *
     * @param lastBatch the number of its last committed batch
     * @param silentMs since it last renewed its lease, by the store's clock
     * @param connected whether its server still has a connection to the store
     */
    public record Member(
            NodeId node, long server, String address, long lastBatch, long silentMs, boolean connected, Load load) {}
}
