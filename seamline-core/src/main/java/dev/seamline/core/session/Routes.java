package dev.seamline.core.session;

import dev.seamline.core.cluster.PeerMessage;
import dev.seamline.core.entity.Resident;
import dev.seamline.core.env.Env;
import dev.seamline.core.seat.Link;
import dev.seamline.core.seat.Seat;

/** Tells gateways where a player runs. */
public final class Routes {
    private final Env env;
    private final Teller teller;

    public Routes(Env env, Teller teller) {
        this.env = env;
        this.teller = teller;
    }

    /** A player has come to this node. */
    public void activated(Resident player) {
        teller.loaded(player);
        resumed(player);
    }

    /** A player runs here, after a time in which it did not. Its gateway resends all that it has held meanwhile. */
    public void resumed(Resident player) {
        Link link = player.link();
        if (link != null) {
            player.seat().heard(env.nowMs());
            tell(player, link);
        }
    }

    void tell(Resident player, Link link) {
        Seat seat = player.seat();
        long appliedInput = seat.link() == null ? 0 : seat.session().appliedInput();
        env.send(
                link.gateway(),
                new PeerMessage.Route(link.connection(), env.self(), player.epoch, seat.generation(), appliedInput));
    }
}
