package dev.seamline.server.edge.gateway;

import dev.seamline.api.EntityId;
import dev.seamline.protocol.CloseCode;
import dev.seamline.protocol.ServerFrame;
import dev.seamline.server.base.net.ServerLimit;
import dev.seamline.server.base.time.Daemons;
import dev.seamline.server.base.time.Throttle;
import dev.seamline.server.edge.login.KeysUnavailableException;
import dev.seamline.server.edge.login.TokenRefusedException;
import java.util.Arrays;
import java.util.Optional;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.function.Consumer;
import java.util.function.LongSupplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Checks tokens away from the socket threads. */
final class Logins implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Logins.class);
    private static final int THREADS = 16;
    private static final int WAITING = 4_096;
    /** A client gives up soon after this, and a queue of checks for clients that have left would never get shorter. */
    private static final int MAX_WAIT_MS = 1_500;

    private static final ServerFrame.Close LATER =
            new ServerFrame.Close(CloseCode.UNAVAILABLE, "The server cannot check tokens now.");

    private final GatewayRules rules;
    private final LongSupplier clockMs;
    private final Consumer<ServerLimit> counted;
    private final Throttle throttle = new Throttle();
    private final ThreadPoolExecutor threads = Daemons.pool("seamline-login", THREADS, WAITING);

    Logins(GatewayRules rules, LongSupplier clockMs, Consumer<ServerLimit> counted) {
        this.counted = counted;
        this.clockMs = clockMs;
        this.rules = rules;
        // Starting a thread blocks its starter, which would be a gateway just when a dead server's clients all come.
        threads.prestartAllCoreThreads();
    }

    /** Calls one of the two, on any thread. */
    void check(String token, boolean local, Consumer<EntityId> accepted, Consumer<ServerFrame.Close> refused) {
        if (rules.localOnly() && !local) {
            refused.accept(unauthorized(
                    "Guests may log in only from the server's own machine, unless it is started with --guests."));
            return;
        }
        try {
            long queuedMs = clockMs.getAsLong();
            threads.execute(() -> {
                if (clockMs.getAsLong() - queuedMs > MAX_WAIT_MS) {
                    putOff(refused);
                } else {
                    ask(token, accepted, refused);
                }
            });
        } catch (RejectedExecutionException full) {
            putOff(refused);
        }
    }

    private void putOff(Consumer<ServerFrame.Close> refused) {
        counted.accept(ServerLimit.WAITING_LOGINS);
        refused.accept(LATER);
    }

    private void ask(String token, Consumer<EntityId> accepted, Consumer<ServerFrame.Close> refused) {
        Optional<EntityId> player;
        try {
            player = rules.login().apply(token).map(EntityId::player);
        } catch (TokenRefusedException e) {
            String reason = String.valueOf(e.getMessage());
            if (throttle.allows(reason)) {
                LOG.info("A login was refused. {}", reason);
            }
            refused.accept(unauthorized(reason));
            return;
        } catch (KeysUnavailableException e) {
            refused.accept(LATER);
            return;
        } catch (RuntimeException e) {
            if (throttle.allows("login")) {
                // Without its message, which may quote the token.
                LOG.error(
                        "The authenticator failed, or gave a name that cannot be stored: {} at {}.",
                        e.getClass().getName(),
                        Arrays.stream(e.getStackTrace()).limit(5).toList());
            }
            refused.accept(LATER);
            return;
        }
        player.ifPresentOrElse(accepted, () -> refused.accept(unauthorized("The token is not valid.")));
    }

    private ServerFrame.Close unauthorized(String reason) {
        counted.accept(ServerLimit.BAD_TOKEN);
        return new ServerFrame.Close(CloseCode.UNAUTHORIZED, reason);
    }

    @Override
    public void close() {
        threads.shutdownNow();
    }
}
