package dev.seamline.commands.play;

import dev.seamline.client.ClientClosedException;
import dev.seamline.client.ClientListener;
import dev.seamline.commands.terminal.CommandFailedException;
import dev.seamline.commands.terminal.Interruption;
import dev.seamline.protocol.CloseCode;
import java.net.URI;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Waits for a swarm's bots to log in, and says why they do not. */
final class Logins implements ClientListener {
    private static final long PATIENCE_S = 20;
    private static final long LOOK_MS = 10;

    /** More than one, since a server that has just started may be slow to answer. */
    private static final int FIRST_TRIES = 4;

    private static final Pattern NETTY_WORDS = Pattern.compile("(\\S+Exception|finishConnect\\S* failed[^:]*): ");

    private final Swarm swarm;
    private final String servers;
    private final Interruption interruption;
    private final AtomicInteger losses = new AtomicInteger();
    private volatile String lostBecause = "no answer";
    private volatile @Nullable ClientClosedException closed;

    Logins(Swarm swarm, List<URI> servers, Interruption interruption) {
        this.swarm = swarm;
        this.servers = servers.stream().map(URI::toString).collect(Collectors.joining(", "));
        this.interruption = interruption;
    }

    @Override
    public void onDisconnected(String reason) {
        lostBecause = NETTY_WORDS.matcher(reason).replaceAll("");
        losses.incrementAndGet();
    }

    @Override
    public void onClosed(ClientClosedException cause) {
        closed = cause;
    }

    /** Waits until this many are in, or else ends the command. A first bot that cannot connect soon ends it. */
    void await(int wanted) {
        long deadlineNanos = System.nanoTime() + TimeUnit.SECONDS.toNanos(PATIENCE_S);
        while (swarm.playing() < wanted) {
            ClientClosedException cause = closed;
            if (cause != null) {
                throw new CommandFailedException(
                        cause.code().equals(Optional.of(CloseCode.UNAUTHORIZED))
                                ? "The server refused a bot's token, so give valid ones with --tokens FILE."
                                : "The server sent a bot away. " + cause.getMessage());
            }
            boolean late = System.nanoTime() - deadlineNanos > 0;

            if (swarm.playing() == 0 && (late || losses.get() >= FIRST_TRIES)) {
                throw new CommandFailedException("No server let a bot in at " + servers + " (" + lostBecause
                        + "), so start the game or name a server with --url.");
            }
            if (late) {
                throw new CommandFailedException("Only " + swarm.playing() + " bots got in (" + lostBecause
                        + "), so use fewer --bots or raise the server's limits on connections.");
            }
            if (interruption.await(LOOK_MS)) {
                throw new CommandFailedException("Stopped while the bots logged in.");
            }
        }
    }
}
