package dev.seamline.server.node;

import dev.seamline.api.EntityId;
import dev.seamline.api.InvalidValueException;
import dev.seamline.core.cluster.PeerMessage;
import dev.seamline.core.model.Address;
import dev.seamline.core.model.Operation;
import dev.seamline.core.port.Branch;
import dev.seamline.core.port.Handoff;
import dev.seamline.core.port.Network;
import dev.seamline.core.port.Observer;
import dev.seamline.core.store.ClusterScan;
import dev.seamline.core.store.StoreException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A node's network and observer, which it can no longer reach once it has been given up. */
record GuardedPorts(NodeProbe probe, Network network, Observer observer) implements Network, Observer {
    @Override
    public void send(Address to, PeerMessage message) {
        probe.stopIfGivenUp();
        network.send(to, message);
    }

    @Override
    public void flush() {
        probe.stopIfGivenUp();
        network.flush();
    }

    @Override
    public void members(List<ClusterScan.Member> members) {
        probe.stopIfGivenUp();
        network.members(members);
    }

    @Override
    public void reached(Branch branch, @Nullable EntityId entity) {
        probe.stopIfGivenUp();
        observer.reached(branch, entity);
    }

    @Override
    public void failed(EntityId entity, String what, Throwable cause) {
        probe.stopIfGivenUp();
        observer.failed(entity, what, cause);
    }

    @Override
    public void threw(EntityId entity, Operation operation, Throwable cause) {
        probe.stopIfGivenUp();
        observer.threw(entity, operation, cause);
    }

    @Override
    public @Nullable String messageOf(Throwable cause) {
        return observer.messageOf(cause);
    }

    @Override
    public void refusedValue(EntityId entity, Operation operation, InvalidValueException cause) {
        probe.stopIfGivenUp();
        observer.refusedValue(entity, operation, cause);
    }

    @Override
    public void handedOff(Handoff handoff) {
        probe.stopIfGivenUp();
        observer.handedOff(handoff);
    }

    @Override
    public void storeFailed(StoreException cause) {
        probe.stopIfGivenUp();
        observer.storeFailed(cause);
    }
}
