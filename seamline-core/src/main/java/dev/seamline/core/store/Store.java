package dev.seamline.core.store;

import dev.seamline.core.model.NodeId;
import java.util.List;
import org.jetbrains.annotations.ApiStatus;

/**
 * The cluster's only arbiter. Each method is one transaction, blocks, and may be called from any thread.
 *
 * <p>A method that throws {@link StoreException} may or may not have taken effect, and may still take effect later.
 */
@ApiStatus.Internal
public interface Store {
    /** How long a dead node is remembered, at least. */
    long FORGET_DEAD_AFTER_MS = 24 * 60 * 60 * 1000L;

    /**
     * Adds a live node with a fresh lease and no batches. It also clears every row's {@code problem}, since the new
     * node may be a build that can read it, and forgets nodes that have been dead for a day and own nothing.
     *
     * @throws StoreRefusedException if the store belongs to another game
     */
    Joined join(JoinRequest joinRequest);

    /**
     * Applies a batch, all or nothing, and then does its reads.
     *
     * <ol>
     *   <li>The node's own row goes from batch {@code number - 1} to {@code number} if the node is alive, which renews
     *       its lease. If the row is alive and already there or beyond, the batch is in: the writes are skipped, and
     *       the reads are done again, once that earlier commit is durable. A repeat claims and creates nothing, since
     *       it may be a late one whose result nobody hears. Otherwise the node is fenced.
     *   <li>The writes. The node is fenced, and nothing remains, if an updated or deleted entity is not its own at the
     *       stated epoch, if a consumed message is missing, or if a created entity, message, key, result or outbox
     *       event exists. Only a {@linkplain Batch#reports() report} may come second without harm.
     *   <li>The reads, which see the writes.
     * </ol>
     */
    CommitResult commit(Batch batch);

    /**
     * Looks for work. It takes no lock, and what it returns is only a hint.
     *
     * @param limit the most IDs in each list
     */
    ClusterScan survey(NodeId node, int limit);

    /**
     * Marks a node dead, which fences it, even if it is frozen in mid-transaction. Nothing happens unless {@code by} is
     * alive and the victim's lease was last renewed at least {@code silentMs} ago by the store's clock. A node leaves
     * by evicting itself with 0. Like a join, it clears every row's {@code problem}: the victim may have been the last
     * node that could not read it.
     *
     * @return whether the victim is dead now
     */
    boolean evict(NodeId by, NodeId victim, long silentMs);

    /**
     * Sets a handler aside for the code that a node runs, unless it is so already. The node may be dead by now.
     *
     * @param stack where the handler was, as text for an operator
     * @param evict whether the node leaves in the same transaction, as if it had {@linkplain #evict evicted} itself
     */
    void setAside(NodeId node, SetAside work, String stack, boolean evict);

    /**
     * Every shape that a record has had, by rising number.
     *
     * @throws StoreRefusedException if the store belongs to another game
     */
    List<ShapeRow> shapes(String game);

    /**
     * Adds shapes, or none and returns false if one of their numbers is taken: the caller then decided without a row
     * that it must read first.
     *
     * @throws StoreRefusedException if the store belongs to another game
     */
    boolean addShapes(String game, List<ShapeRow> rows);

    ContentStore content();

    /** Shows every row, from one consistent snapshot, in the order of the visitor's methods. It blocks no writer. */
    void scan(RowVisitor visitor);
}
