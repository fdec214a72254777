package dev.seamline.testkit.check;

import dev.seamline.api.EntityId;
import dev.seamline.client.ActionResult;
import dev.seamline.client.ClientListener;
import dev.seamline.client.GameEvent;
import dev.seamline.client.PendingAction;
import dev.seamline.client.PlayerStatus;

/** Writes what one client is told into the history. */
final class HistoryRecorder implements ClientListener {
    private final History history;
    private final EntityId player;
    private long lastEvent;

    HistoryRecorder(History history, EntityId player) {
        this.history = history;
        this.player = player;
    }

    @Override
    public void onAnswer(PendingAction action, ActionResult result) {
        history.answered(new History.Answered(
                new ActionId(player, action.session(), action.sequence()), action.payload(), result));
    }

    @Override
    public void onEvent(GameEvent event) {
        if (event.number() <= lastEvent) {
            history.report(Promise.P4, player, "event " + event.number() + " was shown after event " + lastEvent);
        }
        lastEvent = event.number();
        history.shown(player, event);
    }

    @Override
    public void onStatus(PlayerStatus status) {
        history.shown(player, status);
    }
}
