package dev.seamline.testkit;

import static dev.seamline.testkit.HandoffGame.carrying;

import dev.seamline.core.cluster.PeerMessage;
import dev.seamline.core.model.GatewayId;
import dev.seamline.core.model.NodeId;
import dev.seamline.testkit.sim.Hold;
import dev.seamline.testkit.sim.Packet;
import dev.seamline.testkit.sim.SimServer;

/** The points at which a story stops a handoff. */
enum HandoffStop {
    BEFORE_THE_PREPARE_ACK,
    WHILE_HALTED,
    AFTER_THE_CUTOVER,
    WHILE_THE_ROUTE_IS_OLD;

    /** Keeps back the packets that would take a handoff to this server any further. */
    Hold<Packet> hold(Simulation sim, SimServer target) {
        NodeId node = target.nodes().get(0).node().id();
        return sim.network()
                .hold(
                        switch (this) {
                            case BEFORE_THE_PREPARE_ACK -> carrying(PeerMessage.Prepared.class);
                            case WHILE_HALTED -> carrying(PeerMessage.Confirmed.class);
                            case AFTER_THE_CUTOVER -> carrying(PeerMessage.CutOver.class);
                            case WHILE_THE_ROUTE_IS_OLD ->
                                packet -> packet.from().equals(node) && packet.to() instanceof GatewayId;
                        });
    }

    boolean isAfterTheCutover() {
        return this == AFTER_THE_CUTOVER || this == WHILE_THE_ROUTE_IS_OLD;
    }
}
