package dev.seamline.core.feature.player;

import static java.util.Objects.requireNonNull;

import dev.seamline.api.spec.Trigger;
import dev.seamline.core.cluster.PeerMessage;
import dev.seamline.core.config.Limit;
import dev.seamline.core.engine.entity.Agenda;
import dev.seamline.core.engine.entity.Resident;
import dev.seamline.core.feature.Engine;
import dev.seamline.core.feature.Feature;
import dev.seamline.core.model.ClientRoute;
import dev.seamline.core.model.ConnectionRef;
import dev.seamline.core.port.Branch;
import dev.seamline.core.state.PlayerSessions;
import dev.seamline.core.state.Session;
import dev.seamline.protocol.CloseCode;
import dev.seamline.protocol.ServerFrame;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Decides which connection speaks for a player. Each verdict waits for a commit, so a fenced node gives none. */
public final class SessionBinder extends Feature {
    /** How long a kicked client waits for its close, while an action of its session waits for an ask. */
    private static final int LAST_ASKS_MS = 10_000;

    private final StatusSender statusSender;
    private final long logoutMs;

    public SessionBinder(Engine engine, StatusSender statusSender) {
        super(engine);
        this.statusSender = statusSender;
        logoutMs = Objects.requireNonNullElse(env.rules().logoutMs(), (long) env.limit(Limit.LOGOUT_MS));
    }

    public void attach(Resident player, PeerMessage.Attach attach) {
        PlayerSessions sessions = player.sessions();
        if (sessions.connection() != null && sessions.kicked() != null) {
            throwOut(player);
        }
        ConnectionRef connection = attach.ticket().connection();
        if (connection.equals(sessions.connection())) {
            welcome(player, connection);
            return;
        }
        if (player.id.isPseudonym()) {
            refuse(connection, CloseCode.UNAUTHORIZED, "That name stands for an erased player.");
            return;
        }
        forgetOldSessions(player);
        Session known = sessions.find(attach.session(), attach.secretDigest());
        if (known == null ? attach.session() != 0 : !known.hasSecret(attach.secretDigest())) {
            // Not UNAUTHORIZED, which tells a client to get another token and keep its session.
            refuse(connection, CloseCode.SESSION_EXPIRED, player.id.text());
        } else if (known != null && known.kickedFor() != null) {
            tellKicked(player, connection, known);
        } else if (attach.ticket().generation() != sessions.generation()
                || (known != null && attach.attempt() <= known.attempt())) {
            env.reached(Branch.STALE_ATTACH_REFUSED, player.id);
            refuse(connection, CloseCode.RETRY, "A newer connection came first.");
        } else if (!runner.bringToLife(player)) {
            refuse(
                    connection,
                    CloseCode.UNAVAILABLE,
                    "The game could not make the player. The server's log has the cause.");
        } else if (isAllowed(player, connection, known)) {
            boolean entering = sessions.connection() == null;
            sessions.attach(
                    known == null ? sessions.start(attach.secretDigest()) : known,
                    attach.attempt(),
                    connection,
                    env.nowMs());
            if (known == null || (entering && !sessions.credit().isCutOff())) {
                CatchUp.restart(env, sessions);
            } else {
                CatchUp.lapse(env, sessions);
            }
            forgetOldSessions(player);
            pipeline.open().join(player);
            if (known == null) {
                player.inputHistory = null;
            }
            if (entering) {
                runner.hook(player, Trigger.CONNECT, sessions.generation());
            }
            welcome(player, connection);
        }
    }

    /** If not, the connection is ended, and the one that the player has stays. */
    private boolean isAllowed(Resident player, ConnectionRef connection, @Nullable Session known) {
        ServerFrame.Close objection = LoginCheck.objection(runner, player);
        if (objection != null) {
            // The reason may show a state that only a checkpoint would have stored.
            pipeline.open().join(player);
            farewell(connection, known, objection);
        }
        return objection == null;
    }

    /** Whether a frame comes from the player's current connection. If not, its own connection is ended. */
    public boolean admits(Resident player, ClientRoute ticket) {
        PlayerSessions sessions = player.sessions();
        Session kicked = sessions.kicked();
        if (kicked != null && ticket.generation() == sessions.generation()) {
            if (sessions.connection() == null) {
                tellKicked(player, ticket.connection(), kicked);
            }
            return false;
        }
        if (ticket.generation() == sessions.generation() && ticket.connection().equals(sessions.connection())) {
            sessions.heard(env.nowMs());
            sessions.inputPath().heardMs = sessions.heardMs();
            return true;
        }
        env.reached(Branch.STALE_CONNECTION_REFUSED, player.id);
        if (sessions.connection() == null) {
            refuse(ticket.connection(), CloseCode.RETRY, "The connection was silent for too long.");
        } else {
            refuse(ticket.connection(), CloseCode.REPLACED, "The player logged in elsewhere.");
        }
        return false;
    }

    /** Logs out a player whose client has gone silent. Returns when it is next due: each tick, while it is logged in. */
    public long upkeep(Resident player, long nowMs) {
        PlayerSessions sessions = player.runtime.sessions;
        if (sessions == null) {
            return Agenda.NEVER;
        }
        CatchUp.upkeep(env, player, nowMs);
        if (sessions.connection() != null && sessions.session().kickStored()) {
            // Not sooner, so that the client has been sent the status and the events of that commit.
            throwOut(player);
        } else if (sessions.connection() != null && nowMs - sessions.heardMs() > logoutMs) {
            logOut(player);
        }
        forgetOldSessions(player);
        return sessions.connection() == null ? sessions.expiryMs(env.limit(Limit.SESSION_MS)) : nowMs;
    }

    /** Takes a player that is logged in out of the world. */
    public void logOut(Resident player) {
        runner.hook(player, Trigger.DISCONNECT, player.sessions().generation());
        player.sessions().detach(env.nowMs());
        pipeline.open().join(player);
    }

    private void throwOut(Resident player) {
        ConnectionRef connection = requireNonNull(player.connection());
        logOut(player);
        tellKicked(player, connection, player.sessions().session());
    }

    /** If it says nothing yet, the client's next heartbeat or attach comes here again. */
    private void tellKicked(Resident player, ConnectionRef connection, Session session) {
        if (env.nowMs() - session.usedMs() < LAST_ASKS_MS
                && player.sessions().waiting().stream().anyMatch(action -> action.session() == session.number())) {
            return;
        }
        farewell(connection, session, new ServerFrame.Close(CloseCode.KICKED, requireNonNull(session.kickedFor())));
    }

    /** The client will not come back for the answers that it lacks, so it gets all that it has not acknowledged. */
    private void farewell(ConnectionRef connection, @Nullable Session session, ServerFrame.Close close) {
        List<ServerFrame.Answer> answers = session == null
                ? List.of()
                : session.receipts().stream()
                        .map(receipt -> new ServerFrame.Answer(receipt.sequence(), receipt.outcome(), receipt.detail()))
                        .toList();
        pipeline.tell(connection.gateway(), new PeerMessage.Farewell(connection.number(), answers, close));
    }

    private void forgetOldSessions(Resident player) {
        long usedBeforeMs = env.nowMs() - env.limit(Limit.SESSION_MS);
        if (player.sessions().forget(usedBeforeMs, env.limit(Limit.SESSIONS), env.limit(Limit.RECEIPT_BYTES))) {
            env.reached(Branch.SESSION_FORGOTTEN, player.id);
            pipeline.open().join(player);
        }
    }

    private void welcome(Resident player, ConnectionRef connection) {
        PlayerSessions sessions = player.sessions();
        long generation = sessions.generation();
        Session session = sessions.session();
        pipeline.open().afterCommit(found -> {
            ServerFrame.Welcome welcome = new ServerFrame.Welcome(
                    player.id.text(),
                    session.number(),
                    session.storedInput(),
                    sessions.events().acked(),
                    sessions.events().stored(),
                    env.rules().tickMs(),
                    env.limit(Limit.ACTION_WINDOW),
                    env.limit(Limit.INPUT_WINDOW));
            env.send(connection.gateway(), new PeerMessage.Attached(connection.number(), generation, welcome));
            statusSender.tellAll(player);
        });
    }

    private void refuse(ConnectionRef connection, CloseCode code, String reason) {
        pipeline.tell(connection.gateway(), PeerMessage.ToClient.closing(connection, code, reason));
    }
}
