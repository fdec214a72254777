package dev.seamline.server.base.net;

import dev.seamline.server.base.time.Monotonic;
import io.netty.channel.Channel;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Bounds the sockets of a port that have not said who they are. If only new ones were refused, a few idle sockets would
 * shut the port; if only old ones were closed, none would get through a storm. Any thread may call it.
 */
public final class AnonymousSockets {
    /** Time for a handshake and a login, in which a socket keeps its place. */
    private static final int GRACE_MS = 1_000;

    private final int most;
    private final Runnable refused;
    private final Map<Channel, Long> sinceMs = new LinkedHashMap<>();

    /** {@code refused} hears of each socket that finds no place, or loses it. */
    public AnonymousSockets(int most, Runnable refused) {
        this.most = most;
        this.refused = refused;
    }

    /** Whether a new socket may stay. The oldest may be closed for it. */
    public boolean admit(Channel channel) {
        Channel loser = makeRoom(channel);
        if (loser != null) {
            refused.run();
            if (loser.equals(channel)) {
                return false;
            }
            var unused = loser.close();
        }
        channel.closeFuture().addListener(closed -> remove(channel));
        return true;
    }

    private synchronized @Nullable Channel makeRoom(Channel channel) {
        long nowMs = Monotonic.nowMs();
        sinceMs.put(channel, nowMs);
        if (sinceMs.size() <= most) {
            return null;
        }
        Map.Entry<Channel, Long> oldest = sinceMs.entrySet().iterator().next();
        Channel loser = nowMs - oldest.getValue() >= GRACE_MS ? oldest.getKey() : channel;
        sinceMs.remove(loser);
        return loser;
    }

    /** The socket has said who it is. */
    public synchronized void remove(Channel channel) {
        sinceMs.remove(channel);
    }
}
