package dev.seamline.core.state;

import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonProperty;
import org.jetbrains.annotations.ApiStatus;

/**
 * Pays for a player's movement with elapsed time, so that sending inputs faster gains no speed. Time that is not used
 * lapses after a while. Only the time of an outage, in which the server took no inputs, is kept for longer.
 */
@ApiStatus.Internal
@JsonIgnoreProperties(value = "owed", allowGetters = true)
public final class MoveCredit extends Extensible {
    /** Time up to here is spent. It is stored with the input cursor, so replayed inputs find their time unspent. */
    @JsonProperty
    private long spentUntilMs;

    /** Its gateway has stopped answering. If it is logged out so, its session may yet bring what the server lost. */
    @JsonProperty
    @JsonInclude(JsonInclude.Include.NON_DEFAULT)
    private boolean cutOff;

    /** What outages have added to the time that may be saved up. */
    private long owedMs;

    private long owedSinceMs;

    private long lapsedMs;

    /** For how long no time has lapsed. A new owner can tell that only by what is left unspent. */
    public long overdueMs(long nowMs, int burstMs) {
        return lapsedMs == 0 ? nowMs - burstMs - spentUntilMs : nowMs - lapsedMs;
    }

    /** Keeps the time of an outage from lapsing, up to a total. */
    public void owe(long outageMs, long mostMs, long nowMs) {
        owedMs = Math.min(mostMs, owedMs + outageMs);
        owedSinceMs = nowMs;
    }

    public void cutOff(boolean gatewayIsLost) {
        cutOff = gatewayIsLost;
    }

    public boolean isCutOff() {
        return cutOff;
    }

    public boolean isOwed() {
        return owedMs > 0;
    }

    /** When the last outage was found to be over. */
    public long owedSinceMs() {
        return owedSinceMs;
    }

    /** No inputs of an outage are left to come. */
    public void settle() {
        owedMs = 0;
    }

    /** Lets time that was not used for a while lapse, so that it cannot be saved up for a sprint. */
    public void lapse(long nowMs, int burstMs) {
        // The last owner's clock may have been ahead, which must not keep the player from moving.
        spentUntilMs = Math.min(nowMs, Math.max(spentUntilMs, nowMs - burstMs - owedMs));
        lapsedMs = nowMs;
    }

    public long availableMs(long nowMs) {
        return Math.max(0, nowMs - spentUntilMs);
    }

    public void spend(long ms) {
        spentUntilMs += ms;
    }
}
