package dev.seamline.core.port;

import dev.seamline.core.cluster.PeerMessage;
import dev.seamline.core.model.Address;
import dev.seamline.core.store.ClusterScan;
import java.util.List;

/** Carries peer messages. It may lose, repeat, reorder or delay any of them, and never blocks. */
@FunctionalInterface
public interface Network {
    void send(Address to, PeerMessage message);

    /** Lets what has been sent so far leave, if the network gathers messages. */
    default void flush() {}

    /** Tells the network who is in the cluster, after each survey. */
    default void members(List<ClusterScan.Member> members) {}
}
