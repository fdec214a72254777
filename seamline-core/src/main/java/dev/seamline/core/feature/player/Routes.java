package dev.seamline.core.feature.player;

import dev.seamline.core.cluster.PeerMessage;
import dev.seamline.core.engine.entity.Lifecycle;
import dev.seamline.core.engine.entity.Resident;
import dev.seamline.core.model.ConnectionRef;
import dev.seamline.core.port.Env;
import dev.seamline.core.state.PlayerSessions;

/** Tells gateways where a player runs. */
public final class Routes implements Lifecycle {
    private final Env env;
    private final StatusSender statusSender;

    public Routes(Env env, StatusSender statusSender) {
        this.env = env;
        this.statusSender = statusSender;
    }

    @Override
    public void activated(Resident leader) {
        if (leader.isPlayer()) {
            statusSender.loaded(leader);
            resumed(leader);
        }
    }

    /** A player runs here, after a time in which it did not. Its gateway resends all that it has held meanwhile. */
    @Override
    public void resumed(Resident player) {
        ConnectionRef connection = player.connection();
        if (connection != null) {
            player.sessions().heard(env.nowMs());
            tell(player, connection);
        }
    }

    void tell(Resident player, ConnectionRef connection) {
        PlayerSessions sessions = player.sessions();
        long appliedInput =
                sessions.connection() == null ? 0 : sessions.session().appliedInput();
        env.send(
                connection.gateway(),
                new PeerMessage.Route(
                        connection.number(), env.self(), player.epoch, sessions.generation(), appliedInput));
    }
}
