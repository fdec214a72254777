package dev.seamline.core.feature.player;

import dev.seamline.api.KindRules.Handler;
import dev.seamline.api.spec.Trigger;
import dev.seamline.core.engine.entity.Resident;
import dev.seamline.core.engine.handler.HandlerRunner;
import dev.seamline.core.engine.handler.Refusal;
import dev.seamline.core.engine.handler.Verdict;
import dev.seamline.core.model.Operation;
import dev.seamline.core.model.OperationId;
import dev.seamline.protocol.CloseCode;
import dev.seamline.protocol.Outcome;
import dev.seamline.protocol.ServerFrame;
import org.jspecify.annotations.Nullable;

/** Asks the game whether a connection may speak for a player. */
final class LoginCheck {
    private LoginCheck() {}

    /** Returns what ends the connection, or null if it may. Either way the checks change nothing. */
    static ServerFrame.@Nullable Close objection(HandlerRunner runner, Resident player) {
        Handler checks = player.kind.handler(Trigger.LOGIN, player.kind.state());
        if (checks == null) {
            return null;
        }
        long generation = player.sessions().generation() + 1;
        Operation operation =
                new Operation(Trigger.LOGIN, player.kind.name(), () -> OperationId.CONNECT.of(player.id, generation));
        Verdict verdict = runner.run(player, operation, transaction -> {
            transaction.call(checks);
            throw new Refusal(Verdict.of(Outcome.APPLIED, ""));
        });
        return switch (verdict.outcome()) {
            case APPLIED -> null;
            case REJECTED -> new ServerFrame.Close(CloseCode.LOGIN_REFUSED, verdict.detail());
            default ->
                new ServerFrame.Close(
                        CloseCode.UNAVAILABLE, "The game's check of the login failed. The server's log has the cause.");
        };
    }
}
