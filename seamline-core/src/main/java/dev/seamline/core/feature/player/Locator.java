package dev.seamline.core.feature.player;

import dev.seamline.core.cluster.PeerMessage;
import dev.seamline.core.engine.entity.Resident;
import dev.seamline.core.feature.Engine;
import dev.seamline.core.feature.Feature;
import dev.seamline.core.model.ConnectionRef;
import dev.seamline.core.model.NodeId;
import dev.seamline.core.port.Branch;
import dev.seamline.protocol.CloseCode;

/** Finds a player's owner for a gateway, and becomes it if there is none. */
public final class Locator extends Feature {
    private final Routes routes;

    public Locator(Engine engine, Routes routes) {
        super(engine);
        this.routes = routes;
    }

    public void locate(PeerMessage.Locate locate) {
        if (!answer(locate)) {
            owners.findOrClaim(locate.player(), owner -> forward(locate, owner), found -> answer(locate));
        }
    }

    private void forward(PeerMessage.Locate locate, NodeId owner) {
        if (!locate.forwarded()) {
            env.reached(Branch.CLAIM_LOST, locate.player());
            env.send(owner, new PeerMessage.Locate(locate.player(), locate.connection(), true));
        }
    }

    private boolean answer(PeerMessage.Locate locate) {
        ConnectionRef connection = locate.connection();
        Resident player = residents.running(locate.player());
        if (player != null) {
            player.activity.busyMs = env.nowMs();
            routes.tell(player, connection);
            return true;
        }
        if (activator.isSetAside(locate.player())) {
            env.send(
                    connection.gateway(),
                    PeerMessage.ToClient.closing(
                            connection, CloseCode.UNAVAILABLE, "This server cannot read the player's stored state."));
            return true;
        }
        return false;
    }
}
