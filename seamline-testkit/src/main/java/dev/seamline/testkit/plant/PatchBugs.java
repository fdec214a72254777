package dev.seamline.testkit.plant;

import dev.seamline.api.EntityId;
import dev.seamline.core.cluster.PeerMessage;
import dev.seamline.core.model.Address;
import dev.seamline.core.store.Chunk;
import dev.seamline.core.store.EntityRow;
import dev.seamline.protocol.ServerFrame;
import dev.seamline.testkit.sim.Cluster;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Bugs in what is sent or written as a difference. */
final class PatchBugs {
    private record Line(Address gateway, long connection) {}

    private PatchBugs() {}

    /** A status names the base of the one before it as its own. If the two are as long, its client sees nothing wrong. */
    static void patchOnWrongBase(Cluster cluster) {
        Map<Line, ServerFrame.Status> last = new HashMap<>();
        cluster.network().tamper(packet -> {
            if (packet.message() instanceof PeerMessage.ToClient sent
                    && sent.frame() instanceof ServerFrame.Status status) {
                ServerFrame.Status before = last.put(new Line(packet.to(), sent.connection()), status);
                if (before != null && before.baseVersion() != 0 && before.version() == status.baseVersion()) {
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

    /** The store passes over one of the chunks of a state that an update changes. */
    static void chunkWriteLost(Cluster cluster) {
        StoreBugs.editRows(cluster, PatchBugs::withoutAChunk);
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
