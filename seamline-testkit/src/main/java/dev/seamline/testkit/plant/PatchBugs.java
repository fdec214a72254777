package dev.seamline.testkit.plant;

import dev.seamline.api.EntityId;
import dev.seamline.core.cluster.PeerMessage;
import dev.seamline.core.model.Address;
import dev.seamline.core.store.Chunk;
import dev.seamline.core.store.EntityRow;
import dev.seamline.protocol.ServerFrame;
import dev.seamline.testkit.sim.Cluster;
import dev.seamline.testkit.store.MemoryStore;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Bugs in what is sent or written as a difference. */
final class PatchBugs {
    private record Line(Address gateway, long connection) {}

    private PatchBugs() {}

    /** A status names the base of the one before it as its own, where the two are as long. A client refuses any other. */
    static void patchOnWrongBase(Cluster cluster) {
        Map<Line, ServerFrame.Status> last = new HashMap<>();
        cluster.network().tamper(packet -> {
            if (packet.message() instanceof PeerMessage.ToClient sent
                    && sent.frame() instanceof ServerFrame.Status status) {
                ServerFrame.Status before = last.put(new Line(packet.to(), sent.connection()), status);
                if (before != null
                        && before.baseVersion() != 0
                        && before.version() == status.baseVersion()
                        && before.state().baseLength() == status.state().baseLength()) {
                    return new PeerMessage.ToClient(
                            sent.connection(),
                            new ServerFrame.Status(
                                    status.version(),
                                    status.revision(),
                                    before.baseVersion(),
                                    status.part(),
                                    status.state(),
                                    status.balances(),
                                    status.items()));
                }
            }
            return packet.message();
        });
    }

    /** The store passes over a changed chunk of a state, where the old one is as long, so that the state can still be read. */
    static void chunkWriteLost(Cluster cluster) {
        MemoryStore rows = cluster.store().rows();
        StoreBugs.editRows(cluster, row -> {
            EntityRow lacking = withoutAChunk(row);
            return rows.afterWriting(lacking).chars() == rows.afterWriting(row).chars() ? lacking : row;
        });
    }

    /** The target of a handoff is not sent one of the chunks that changed since its copy was prepared. */
    static void finalStateLacksChunk(Cluster cluster) {
        cluster.network()
                .tamper(packet -> packet.message() instanceof PeerMessage.FinalState state
                        ? new PeerMessage.FinalState(
                                state.handoff(),
                                state.source(),
                                state.rows().stream()
                                        .map(PatchBugs::withoutAChunk)
                                        .toList())
                        : packet.message());
    }

    private static EntityRow withoutAChunk(EntityRow row) {
        List<Chunk> ofState = row.chunksOf(Chunk.Column.STATE);
        if (ofState.isEmpty() || !row.id().kind().equals(EntityId.PLAYER)) {
            return row;
        }
        List<Chunk> rest = new ArrayList<>(row.chunks());
        rest.remove(ofState.get(ofState.size() - 1));
        return row.withChunks(rest);
    }
}
