package dev.seamline.core.state;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonProperty;
import dev.seamline.core.model.Invariant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jetbrains.annotations.ApiStatus;
import org.jspecify.annotations.Nullable;

/** One client's numbering of actions and inputs, across its connections. The annotated fields are stored. */
@JsonInclude(JsonInclude.Include.NON_DEFAULT)
@ApiStatus.Internal
public final class Session extends Extensible {
    @JsonProperty
    private long number;

    @JsonProperty
    private long secretDigest;

    @JsonProperty
    private long attempt;

    @JsonProperty
    private long usedMs;
    /** Actions below it are forgotten, for good. */
    @JsonProperty
    private long floor = 1;

    @JsonProperty
    private List<Receipt> receipts = new ArrayList<>();
    /** For each in-sequence type, the last action that had its turn. */
    @JsonProperty
    private Map<String, Long> lastInSequence = new TreeMap<>();

    @JsonProperty
    private long appliedInput;

    /** Why the game has ended it, for good. Whoever resumes it is told so. */
    @JsonProperty
    private @Nullable String kickedFor;

    private boolean kickSealed;
    private boolean kickStored;
    private long sealedInput;
    private long storedInput;

    private Session() {}

    Session(long number, long secretDigest) {
        this.number = number;
        this.secretDigest = secretDigest;
    }

    public long number() {
        return number;
    }

    public boolean hasSecret(long digest) {
        return secretDigest == digest;
    }

    public long attempt() {
        return attempt;
    }

    void attach(long newAttempt) {
        attempt = newAttempt;
    }

    public long usedMs() {
        return usedMs;
    }

    void use(long nowMs) {
        usedMs = nowMs;
    }

    public long floor() {
        return floor;
    }

    /** Drops the receipts that the client no longer needs. Returns whether the floor rose. */
    public boolean forgetBelow(long sequence) {
        if (sequence <= floor) {
            return false;
        }
        floor = sequence;
        receipts.removeIf(receipt -> receipt.sequence() < sequence);
        return true;
    }

    public @Nullable Receipt receipt(long sequence) {
        for (Receipt receipt : receipts) {
            if (receipt.sequence() == sequence) {
                return receipt;
            }
        }
        return null;
    }

    public List<Receipt> receipts() {
        return List.copyOf(receipts);
    }

    public boolean hasAnswered(long sequence) {
        return sequence < floor || receipt(sequence) != null;
    }

    public void remember(Receipt receipt) {
        Invariant.check(!hasAnswered(receipt.sequence()), "an action has one answer");
        receipts.add(receipt);
    }

    int receiptBytes() {
        int bytes = 0;
        for (Receipt receipt : receipts) {
            bytes += receipt.bytes();
        }
        return bytes;
    }

    public long lastInSequence(String type) {
        return lastInSequence.getOrDefault(type, 0L);
    }

    public void hadTurn(String type, long sequence) {
        lastInSequence.put(type, sequence);
    }

    public long appliedInput() {
        return appliedInput;
    }

    public void appliedInput(long sequence) {
        Invariant.check(sequence > appliedInput, "no input is applied twice");
        appliedInput = sequence;
    }

    /** The last input that is in a batch, committed or not. */
    public long sealedInput() {
        return sealedInput;
    }

    public long storedInput() {
        return storedInput;
    }

    /** From now on it runs no action and no input. The first reason stands. */
    public void kick(String reason) {
        kickedFor = kickedFor == null ? reason : kickedFor;
    }

    public @Nullable String kickedFor() {
        return kickedFor;
    }

    /** Whether it was kicked in a batch that has committed. */
    public boolean kickStored() {
        return kickStored;
    }

    void seal() {
        kickSealed = kickedFor != null;
        sealedInput = appliedInput;
    }

    void commit() {
        kickStored = kickSealed;
        storedInput = sealedInput;
    }
}
