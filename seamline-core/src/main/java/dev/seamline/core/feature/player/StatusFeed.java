package dev.seamline.core.feature.player;

import dev.seamline.core.config.Limit;
import dev.seamline.core.port.Branch;
import dev.seamline.core.port.Env;
import dev.seamline.protocol.ClientFrame;
import dev.seamline.protocol.ServerFrame;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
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

    /** While this much is unacknowledged no status starts, so a slow client is sent fewer, each with more changes. */
    private static final int WINDOW_CHARS = 256 * 1024;

    private static final int MOST_REMEMBERED = 256;

    private static final long NO_ACK = -1;

    /** How a client is getting on. */
    enum Progress {
        FINE,
        /** It is in the middle of a large status. */
        TAKING_PARTS,
        /** It needs a {@link #resend}. */
        STUCK
    }

    /** A status, and the size of all that was sent up to its end. */
    private record Sent(StoredStatus status, long chars) {}

    /** What is to be done once a version has been sent. */
    private record Sequel(long version, Runnable step) {}

    private final Env env;
    private final Consumer<ServerFrame> client;

    /** What was sent since the last ack, the oldest first. */
    private final Deque<Sent> remembered = new ArrayDeque<>(1);

    private final Map<Long, Sequel> sequels = new LinkedHashMap<>(0);
    private long sentChars;
    private long ackedChars;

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
        return told.version() == 0 || isUnderWay() ? null : told;
    }

    /** Whether some parts of a status are still to be sent. */
    boolean isUnderWay() {
        return sentParts < series.size();
    }

    boolean hasSent(StoredStatus status) {
        return told.version() >= status.version() && !isUnderWay();
    }

    /** At most this much is on its way. */
    long charsUnderWay() {
        return Math.min(WINDOW_CHARS, sentChars - ackedChars);
    }

    /** Takes a step once a status has been sent, unless one with this key waits already, or too many do. */
    void after(StoredStatus status, long key, Runnable step) {
        if (sequels.size() <= 2 * env.limit(Limit.ACTION_WINDOW)) {
            sequels.putIfAbsent(key, new Sequel(status.version(), step));
        }
    }

    private void runSequels() {
        while (!sequels.isEmpty() && !isUnderWay()) {
            Map.Entry<Long, Sequel> first = sequels.entrySet().iterator().next();
            if (first.getValue().version > told.version()) {
                return;
            }
            sequels.remove(first.getKey());
            first.getValue().step.run();
        }
    }

    void tell(StoredStatus stored) {
        if (stored.version() <= told.version() || isUnderWay() || charsUnderWay() == WINDOW_CHARS) {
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
        sentChars += stored.isSmall() ? 0 : difference.chars();
        told = stored;
        remember(stored);
        if (frames.size() == 1) {
            client.accept(frames.get(0));
            runSequels();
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
            remembered.add(new Sent(status, sentChars));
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
        runSequels();
    }

    /** Sends what the ack has made room for. Returns what it says of the client. {@code otherChars} share the line. */
    Progress acknowledge(ClientFrame.Ack ack, StoredStatus stored, long otherChars) {
        boolean moreParts = isAboutSeries(ack) && ack.parts() > ackedParts;
        boolean progress = moreParts || (ackedVersion != NO_ACK && ack.statusVersion() > ackedVersion);
        ackedVersion = Math.max(ackedVersion, ack.statusVersion());
        while (!remembered.isEmpty() && remembered.element().status.version() <= ackedVersion) {
            ackedChars = remembered.element().chars;
            if (remembered.element().status.version() == ackedVersion) {
                break;
            }
            remembered.remove();
        }
        if (!series.isEmpty() && series.get(0).version() <= ackedVersion) {
            startSeries(List.of());
            runSequels();
        } else if (moreParts) {
            ackedParts = Math.min(ack.parts(), sentParts);
            sendParts();
        }
        if (progress) {
            patience.restart(env.nowMs());
        }
        boolean stuck =
                !progress && ackedVersion < told.version() && patience.isOver(env.nowMs(), charsUnderWay(), otherChars);
        if (ackedVersion >= told.version()) {
            ackedChars = sentChars;
        }
        tell(stored);
        return stuck ? Progress.STUCK : moreParts && isUnderWay() ? Progress.TAKING_PARTS : Progress.FINE;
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
        Sent oldest = remembered.peek();
        told = oldest != null && oldest.status.version() == ackedVersion ? oldest.status : StoredStatus.NOTHING;
        ackedChars = sentChars;
        if (told.version() != 0) {
            env.reached(Branch.STATUS_REBASED, null);
        }
        remembered.clear();
        remember(told);
        startSeries(List.of());
        tell(stored);
    }
}
