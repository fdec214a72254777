package dev.seamline.core.feature.player;

import dev.seamline.core.port.Branch;
import dev.seamline.core.port.Env;
import dev.seamline.protocol.ClientFrame;
import dev.seamline.protocol.ServerFrame;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Keeps one connection's status up to date. Each goes as a patch against the one sent before it. If the client's acks
 * show that it is stuck, the feed goes back to the status that it has, or to nothing.
 */
final class StatusFeed {
    /** The parts of a large status that may be on their way at once, so that they fit in a socket's buffer. */
    private static final int WINDOW_PARTS = 8;

    private static final int MOST_REMEMBERED = 256;

    private static final long NO_ACK = -1;

    private final Env env;
    private final Consumer<ServerFrame> client;

    /** What was sent since the last ack, the oldest first. */
    private final Deque<StoredStatus> remembered = new ArrayDeque<>(1);

    private final Patience patience = new Patience();
    private StoredStatus told;
    private long ackedVersion = NO_ACK;

    /** The last status that took several parts, until the client has it. */
    private List<ServerFrame.Status> series = List.of();

    private final LongSupplier nextSeries;
    private int sentParts;
    private int ackedParts;

    /** {@code told} is what the client is taken to have. */
    StatusFeed(Env env, LongSupplier nextSeries, Consumer<ServerFrame> client, StoredStatus told) {
        this.env = env;
        this.client = client;
        this.told = told;
        this.nextSeries = nextSeries;
        remember(told);
    }

    /** The last status that has been sent to its end, unless one is under way. */
    @Nullable
    StoredStatus told() {
        return told.version() == 0 || sentParts < series.size() ? null : told;
    }

    void tell(StoredStatus stored) {
        if (stored.version() <= told.version() || sentParts < series.size()) {
            return;
        }
        StatusFrames difference = new StatusFrames(
                stored.isSmall() ? StoredStatus.NOTHING : told,
                stored,
                env.rules().items());
        List<ServerFrame.Status> frames = difference.frames(nextSeries);
        if (ackedVersion >= told.version() || told.version() == 0) {
            patience.restart(env.nowMs());
        }
        patience.sent(difference.firstChars());
        told = stored;
        remember(stored);
        if (frames.size() == 1) {
            client.accept(frames.get(0));
        } else {
            env.reached(Branch.STATUS_IN_PARTS, null);
            if (frames.size() > WINDOW_PARTS) {
                env.reached(Branch.STATUS_AWAITED_ACK, null);
            }
            startSeries(frames);
            sendParts();
        }
    }

    private void remember(StoredStatus status) {
        if (!status.isSmall()) {
            if (remembered.size() == MOST_REMEMBERED) {
                remembered.remove();
            }
            remembered.add(status);
        }
    }

    private void startSeries(List<ServerFrame.Status> parts) {
        series = parts;
        sentParts = 0;
        ackedParts = 0;
    }

    private void sendParts() {
        while (sentParts < Math.min(series.size(), ackedParts + WINDOW_PARTS)) {
            client.accept(series.get(sentParts++));
        }
    }

    /** Sends what the ack has made room for. Returns whether the client is stuck, and needs a {@link #resend}. */
    boolean acknowledge(ClientFrame.Ack ack, StoredStatus stored) {
        boolean moreParts = isAboutSeries(ack) && ack.parts() > ackedParts;
        boolean progress = moreParts || (ackedVersion != NO_ACK && ack.statusVersion() > ackedVersion);
        ackedVersion = Math.max(ackedVersion, ack.statusVersion());
        while (!remembered.isEmpty() && remembered.element().version() < ackedVersion) {
            remembered.remove();
        }
        if (!series.isEmpty() && series.get(0).version() <= ackedVersion) {
            startSeries(List.of());
        } else if (moreParts) {
            ackedParts = Math.min(ack.parts(), sentParts);
            sendParts();
        }
        if (progress) {
            patience.restart(env.nowMs());
        }
        boolean stuck = !progress && ackedVersion < told.version() && patience.isOver(env.nowMs());
        if (ackedVersion >= told.version()) {
            patience.settled();
        }
        tell(stored);
        return stuck;
    }

    private boolean isAboutSeries(ClientFrame.Ack ack) {
        return !series.isEmpty() && ack.series() == series.get(0).part().series();
    }

    void resend(ClientFrame.Ack ack, StoredStatus stored) {
        patience.restart(env.nowMs());
        if (isAboutSeries(ack)) {
            env.reached(Branch.STATUS_PARTS_RESENT, null);
            sentParts = ackedParts;
            sendParts();
            return;
        }
        StoredStatus oldest = remembered.peek();
        told = oldest != null && oldest.version() == ackedVersion ? oldest : StoredStatus.NOTHING;
        if (told.version() != 0) {
            env.reached(Branch.STATUS_REBASED, null);
        }
        remembered.clear();
        remember(told);
        startSeries(List.of());
        tell(stored);
    }
}
