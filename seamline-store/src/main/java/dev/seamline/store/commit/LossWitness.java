package dev.seamline.store.commit;

import dev.seamline.core.model.NodeId;
import dev.seamline.core.store.StoreRefusedException;
import dev.seamline.store.query.Losses;
import dev.seamline.store.sql.Script;
import dev.seamline.store.sql.Script.Once;
import dev.seamline.store.sql.Sql;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentSkipListMap;

/**
 * Remembers what the store has acknowledged to one server, and holds the store to it. A database loses commits from the
 * end of its log, so each node's last batch stands for all that came before.
 */
public final class LossWitness {
    /** {@code batch} is 0 after the join. {@code reissued} says that a later join was given the same ID. */
    private record Acknowledged(NodeId node, long server, long batch, boolean reissued) {}

    private static final String OWN_ROW = "FROM node n WHERE n.id = :node AND n.server = :server AND :reissued = 0";

    /**
     * A node that has no row, though its ID was issued, has been forgotten, which is no loss. All servers that ran when
     * a loss happened give it the same number, since all have started after the one before.
     */
    private static final Sql<Acknowledged> RECORD = new Sql<Acknowledged>("""
                    INSERT INTO lost_commits (number, node, server, acknowledged_batch, stored_batch, stored_at_ms, found_at_ms)
                    SELECT :acceptedLoss + 1, :node, :server, :batch, (SELECT n.last_batch $own), (SELECT n.renewed_at_ms $own),
                        {now} {from}
                    WHERE :reissued = 1 OR :node > (SELECT last_node FROM world)
                        OR (SELECT n.server <> :server OR n.last_batch < :batch FROM node n WHERE n.id = :node)
                    ON CONFLICT DO NOTHING""".replace("$own", OWN_ROW))
            .number("node", known -> known.node().value())
            .number("server", Acknowledged::server)
            .number("batch", Acknowledged::batch)
            .number("reissued", known -> known.reissued() ? 1L : 0L);

    /** A loss counts only if a write is acknowledged with it. A deposed primary is behind too, but cannot do that. */
    private static final Sql<Once> CONFIRM = new Sql<>("""
            UPDATE world SET last_node = last_node WHERE EXISTS (SELECT 1 FROM lost_commits WHERE number > :acceptedLoss)""");

    private final Losses losses;
    private final long ownServer;
    private final Map<NodeId, Acknowledged> nodes = new ConcurrentSkipListMap<>();
    private volatile long acceptedLoss;

    public LossWitness(Losses losses, long server) {
        this.losses = losses;
        ownServer = server;
    }

    /**
     * Takes the store as it is now.
     *
     * @throws StoreRefusedException if it has a loss that nobody has accepted
     */
    public void start() {
        Optional<Losses.Loss> last = lastOf(losses.all());
        if (last.isPresent() && last.get().acceptedAtMs() == null) {
            throw new StoreRefusedException(last.get().refusal());
        }
        acceptedLoss = last.map(Losses.Loss::number).orElse(0L);
    }

    /** The number of the last loss before the start, or 0. Any later one fences this server for good. */
    public long acceptedLoss() {
        return acceptedLoss;
    }

    public long serverOf(NodeId node) {
        Acknowledged known = nodes.get(node);
        return known == null ? ownServer : known.server();
    }

    public void joined(NodeId node, long server) {
        nodes.merge(
                node,
                new Acknowledged(node, server, 0, false),
                (first, second) -> new Acknowledged(node, first.server(), first.batch(), true));
    }

    public void acknowledged(NodeId node, long batch) {
        nodes.merge(
                node,
                new Acknowledged(node, ownServer, batch, false),
                (known, next) ->
                        new Acknowledged(node, known.server(), Math.max(known.batch(), batch), known.reissued()));
    }

    /** Puts on record what the store has lost. If this server or another has found a loss, it says why this must stop. */
    public Optional<String> check() {
        Script script = new Script()
                .set("acceptedLoss", acceptedLoss)
                .run(RECORD, List.copyOf(nodes.values()))
                .run(CONFIRM);
        return lastOf(losses.after(script))
                .filter(loss -> loss.number() > acceptedLoss)
                .map(Losses.Loss::refusal);
    }

    private static Optional<Losses.Loss> lastOf(List<Losses.Loss> all) {
        return all.stream().reduce((earlier, later) -> later);
    }
}
