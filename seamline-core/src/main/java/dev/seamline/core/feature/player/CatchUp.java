package dev.seamline.core.feature.player;

import dev.seamline.core.cluster.PeerMessage;
import dev.seamline.core.config.Limit;
import dev.seamline.core.engine.entity.Resident;
import dev.seamline.core.model.ConnectionRef;
import dev.seamline.core.port.Env;
import dev.seamline.core.state.InputPath;
import dev.seamline.core.state.MoveCredit;
import dev.seamline.core.state.PlayerSessions;

/**
 * Tells the time that the server has cost a player from the time that its client has let pass.
 *
 * <p>Unused time lapses at each tick in which an input would have got through: the player runs, and its gateway is heard
 * from and holds nothing back. A gateway answers for a client that is silent or gone, so no client can hold that up.
 * Whatever is overdue when it goes on is therefore an outage, of any kind, and is owed to the inputs that it delayed.
 */
final class CatchUp {
    /** A little more than the time between two heartbeats, so that the gateway of an idle client need not be asked. */
    private static final int SILENT_MS = 600;

    /** An outage below this share of the burst is not worth a question, since the burst covers it. */
    private static final int SHORT_OUTAGES_PER_BURST = 4;

    private CatchUp() {}

    /** At each tick of a player. */
    static void upkeep(Env env, Resident player, long nowMs) {
        ConnectionRef connection = player.connection();
        if (connection == null || player.position() == null) {
            return;
        }
        PlayerSessions sessions = player.sessions();
        InputPath path = sessions.inputPath();
        boolean silent = nowMs - path.heardMs > SILENT_MS;
        sessions.credit().cutOff(nowMs - path.heardMs > 2 * SILENT_MS);
        if (!silent) {
            lapse(env, sessions);
        }
        if ((silent || sessions.credit().isOwed()) && nowMs >= path.askAtMs) {
            path.askAtMs = nowMs + env.limit(Limit.RETRY_MS);
            env.send(
                    connection.gateway(), new PeerMessage.AskInputs(connection.number(), player.id, env.self(), nowMs));
        }
    }

    static void reported(Env env, Resident player, PeerMessage.InputsHeld report) {
        PlayerSessions sessions = player.sessions();
        if (!report.connection().equals(sessions.connection())) {
            return;
        }
        sessions.inputPath().heardMs = env.nowMs();
        sessions.inputPath().heldInput = report.last();
        lapse(env, sessions);
        if (report.complete()
                && report.last() <= sessions.session().appliedInput()
                && report.askedMs() >= sessions.credit().owedSinceMs()) {
            restart(env, sessions);
        }
    }

    /** Nothing is left to catch up on, as in a new visit or session. */
    static void restart(Env env, PlayerSessions sessions) {
        sessions.credit().settle();
        sessions.credit().lapse(env.nowMs(), env.limit(Limit.INPUT_BURST_MS));
    }

    /** The gateway has just been heard from, and the player runs. */
    static void lapse(Env env, PlayerSessions sessions) {
        if (sessions.inputPath().heldInput > sessions.session().appliedInput()) {
            return;
        }
        MoveCredit credit = sessions.credit();
        long nowMs = env.nowMs();
        int tickMs = env.rules().tickMs();
        int burstMs = env.limit(Limit.INPUT_BURST_MS);
        long overdueMs = credit.overdueMs(nowMs, burstMs);
        if (overdueMs > tickMs + burstMs / SHORT_OUTAGES_PER_BURST) {
            credit.owe(overdueMs, (long) env.limit(Limit.INPUT_WINDOW) * tickMs, nowMs);
            sessions.inputPath().askAtMs = nowMs;
        } else if (credit.isOwed() && nowMs - credit.owedSinceMs() > 2L * env.limit(Limit.GAP_MS)) {
            // A client that lost its connection has had the time to make another, and to send its inputs again.
            credit.settle();
        }
        credit.lapse(nowMs, burstMs);
    }
}
