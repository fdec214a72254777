package dev.seamline.core.node;

import dev.seamline.core.cluster.PeerMessage;
import dev.seamline.core.engine.entity.Resident;
import dev.seamline.core.feature.Engine;
import dev.seamline.core.feature.Feature;
import dev.seamline.core.feature.action.Actions;
import dev.seamline.core.feature.player.Inputs;
import dev.seamline.core.feature.player.Locator;
import dev.seamline.core.feature.player.SessionBinder;
import dev.seamline.core.feature.player.StatusSender;
import dev.seamline.core.model.ClientRoute;
import dev.seamline.core.port.Branch;
import dev.seamline.protocol.ClientFrame;
import org.jspecify.annotations.Nullable;

/** Checks the epoch and the connection of all that gateways send, once, and passes on what is in order. */
final class ClientFrameRouter extends Feature {
    private final Locator locator;
    private final SessionBinder sessionBinder;
    private final StatusSender statusSender;
    private final Inputs inputs;
    private final Actions actions;

    ClientFrameRouter(
            Engine engine,
            Locator locator,
            SessionBinder sessionBinder,
            StatusSender statusSender,
            Inputs inputs,
            Actions actions) {
        super(engine);
        this.locator = locator;
        this.sessionBinder = sessionBinder;
        this.statusSender = statusSender;
        this.inputs = inputs;
        this.actions = actions;
    }

    void receive(PeerMessage.FromGateway message) {
        if (message instanceof PeerMessage.FromClient client) {
            Resident player = admitted(client.ticket());
            if (player != null) {
                receive(player, client.frame());
            }
        } else if (message instanceof PeerMessage.Locate locate) {
            locator.locate(locate);
        } else if (message instanceof PeerMessage.Attach attach) {
            Resident player = held(attach.ticket());
            if (player != null) {
                sessionBinder.attach(player, attach);
            }
        } else if (message instanceof PeerMessage.SkipInputs skip) {
            Resident player = admitted(skip.ticket());
            if (player != null) {
                inputs.skip(player, skip);
            }
        } else if (message instanceof PeerMessage.InputsHeld report) {
            // It is the gateway's word and not the client's, so it keeps nobody logged in.
            Resident player = residents.get(report.player());
            if (player != null && player.runsHandlers()) {
                inputs.held(player, report);
            }
        }
    }

    private void receive(Resident player, ClientFrame frame) {
        if (frame instanceof ClientFrame.Inputs run) {
            inputs.apply(player, run.firstSequence(), run.inputs());
        } else if (frame instanceof ClientFrame.Act act) {
            actions.act(player, act);
        } else if (frame instanceof ClientFrame.Lookup lookup) {
            actions.lookup(player, lookup.sequence());
        } else if (frame instanceof ClientFrame.Ack ack) {
            actions.answeredBelow(player, ack.answeredBelow());
            statusSender.ack(player, ack);
        }
    }

    private @Nullable Resident admitted(ClientRoute ticket) {
        Resident player = held(ticket);
        return player != null && sessionBinder.admits(player, ticket) ? player : null;
    }

    /** A frame for a draining player is dropped. The gateway still has it, and resends it to whoever runs it next. */
    private @Nullable Resident held(ClientRoute ticket) {
        Resident player = residents.get(ticket.player());
        if (player == null || player.epoch != ticket.epoch()) {
            env.reached(Branch.STALE_ROUTE_REFUSED, ticket.player());
            env.send(
                    ticket.connection().gateway(),
                    new PeerMessage.NotOwner(ticket.connection().number(), ticket.epoch()));
            return null;
        }
        return player.runsHandlers() ? player : null;
    }
}
