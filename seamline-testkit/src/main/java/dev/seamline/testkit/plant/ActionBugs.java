package dev.seamline.testkit.plant;

import dev.seamline.core.cluster.PeerMessage;
import dev.seamline.core.engine.entity.Residents;
import dev.seamline.core.node.Node;
import dev.seamline.protocol.ClientFrame;
import dev.seamline.protocol.Json;
import dev.seamline.testkit.sim.Cluster;
import dev.seamline.testkit.sim.SimNode;
import java.lang.reflect.Field;
import java.util.Map;

/** A bug in a node's memory, which only reflection can reach. */
final class ActionBugs {
    private ActionBugs() {}

    /** A session's floor gives way to any action that is below it. */
    static void expiredIdRunsAgain(Cluster cluster) {
        cluster.network().tamper(packet -> {
            if (packet.message() instanceof PeerMessage.FromClient client
                    && client.frame() instanceof ClientFrame.Act act) {
                cluster.node(packet.to())
                        .map(SimNode::node)
                        .map(node -> residentsOf(node).running(client.ticket().player()))
                        .filter(player -> client.ticket().connection().equals(player.connection()))
                        .map(player -> player.sessions().session())
                        .filter(session -> act.sequence() < session.floor())
                        .ifPresent(session -> Json.LENIENT.updateValue(session, Map.of("floor", act.sequence())));
            }
            return packet.message();
        });
    }

    private static Residents residentsOf(Node node) {
        try {
            Field field = Node.class.getDeclaredField("residents");
            field.setAccessible(true);
            return (Residents) field.get(node);
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("Node has changed, and this plant must follow.", e);
        }
    }
}
