package dev.seamline.core.feature.player;

import dev.seamline.core.engine.entity.Lifecycle;
import dev.seamline.core.engine.entity.Resident;
import dev.seamline.core.model.ConnectionRef;
import dev.seamline.core.peer.PeerMessage;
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
        ConnectionRef link = player.link();
        if (link != null) {
            player.seat().heard(env.nowMs());
            tell(player, link);
        }
    }

    void tell(Resident player, ConnectionRef link) {
        PlayerSessions seat = player.seat();
        long appliedInput = seat.link() == null ? 0 : seat.session().appliedInput();
        env.send(
                link.gateway(),
                new PeerMessage.Route(link.connection(), env.self(), player.epoch, seat.generation(), appliedInput));
    }
}
