package dev.seamline.server.edge.gateway;

import dev.seamline.protocol.ClientFrame;
import dev.seamline.server.base.net.ServerLimit;
import org.jspecify.annotations.Nullable;

/** What one client has sent in this second. Any excess carries over, so large messages gain it nothing. */
final class RateLimiter {
    private static final int SECOND_MS = 1_000;

    private final Quotas quotas;
    private long secondEndsMs;
    private long frames;
    private long actions;
    private long inputs;

    RateLimiter(Quotas quotas) {
        this.quotas = quotas;
    }

    /** Moves on to the second that holds this time. */
    void advance(long nowMs) {
        if (nowMs >= secondEndsMs) {
            long seconds = 1 + (nowMs - secondEndsMs) / SECOND_MS;
            secondEndsMs = nowMs + SECOND_MS;
            frames = Math.max(0, frames - seconds * quotas.framesPerSecond());
            actions = Math.max(0, actions - seconds * quotas.actionsPerSecond());
            inputs = Math.max(0, inputs - seconds * quotas.inputsPerSecond());
        }
    }

    void addFrames(int count) {
        frames += count;
    }

    void addContent(ClientFrame frame) {
        if (frame instanceof ClientFrame.Inputs run) {
            inputs += run.inputs().size();
        } else if (frame instanceof ClientFrame.Act || frame instanceof ClientFrame.Lookup) {
            actions++;
        }
    }

    /** The limit that the client is past, if any. */
    @Nullable
    ServerLimit exceeded() {
        if (actions > quotas.actionsPerSecond()) {
            return ServerLimit.ACTIONS_PER_SECOND;
        }
        if (inputs > quotas.inputsPerSecond()) {
            return ServerLimit.INPUTS_PER_SECOND;
        }
        return frames > quotas.framesPerSecond() ? ServerLimit.FRAMES_PER_SECOND : null;
    }
}
