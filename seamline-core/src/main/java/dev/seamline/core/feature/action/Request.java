package dev.seamline.core.feature.action;

import dev.seamline.core.engine.entity.Resident;
import dev.seamline.core.model.Operation;
import dev.seamline.core.state.Session;
import dev.seamline.protocol.ClientFrame;

/** An action on its way to an answer. */
record Request(Resident player, Session session, ClientFrame.Act act, long digest) {
    long sequence() {
        return act.sequence();
    }

    String type() {
        return act.payload().type();
    }

    String operation() {
        return Operation.idOfAction(player.id, session.number(), sequence());
    }

    /** False once the player is halted or another session has attached: the action is then sent again, or never. */
    boolean isCurrent() {
        return player.runsHandlers() && player.link() != null && player.seat().session() == session;
    }
}
