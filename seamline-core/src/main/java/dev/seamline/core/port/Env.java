package dev.seamline.core.port;

import dev.seamline.api.EntityId;
import dev.seamline.api.KindRules.KindSpec;
import dev.seamline.core.cluster.PeerMessage;
import dev.seamline.core.config.Limit;
import dev.seamline.core.config.LimitExceeded;
import dev.seamline.core.config.Limits;
import dev.seamline.core.config.WorkLimit;
import dev.seamline.core.content.Content;
import dev.seamline.core.model.Address;
import dev.seamline.core.model.Digest;
import dev.seamline.core.model.NodeId;
import dev.seamline.core.path.Pathfinder;
import dev.seamline.core.rules.Rulebook;
import dev.seamline.core.store.Joined;
import java.util.SplittableRandom;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/** One node's surroundings. */
public final class Env {
    private final NodeId self;
    private final Rulebook rules;
    private final Limits limits;
    private final Ports ports;
    private final ClusterClock clock;
    private final SplittableRandom random;
    private final Pathfinder paths;
    private final long secret;
    private long lastNumber;
    private Content content = Content.NONE;

    public Env(Joined joined, Rulebook rules, Limits limits, long seed, Ports ports) {
        self = joined.node();
        this.rules = rules;
        this.limits = limits;
        this.ports = ports;
        clock = new ClusterClock(ports.clockMs(), joined.storeNowMs());
        // Hashed, so that the numbers which a game shows its players say nothing of the secret.
        random = new SplittableRandom(Digest.of("random", Long.toString(seed)));
        paths = new Pathfinder(limits.get(Limit.PATH_STEPS), limits.get(Limit.PATH_BYTES));
        secret = seed;
    }

    public NodeId self() {
        return self;
    }

    public Rulebook rules() {
        return rules;
    }

    /** What this node's handlers read now. */
    public Content content() {
        return content;
    }

    public void content(Content next) {
        content = next;
    }

    public int walletAssets(KindSpec kind) {
        return limits.walletAssets(kind);
    }

    public int limit(Limit limit) {
        return limits.get(limit);
    }

    public Ports ports() {
        return ports;
    }

    public ClusterClock clock() {
        return clock;
    }

    public long nowMs() {
        return clock.nowMs();
    }

    /** The current tick, on the one timeline that all nodes share. */
    public long tick() {
        return nowMs() / rules.tickMs();
    }

    public Pathfinder paths() {
        return paths;
    }

    public RandomGenerator random() {
        return random;
    }

    /** A number that this node never gives again. */
    public long nextNumber() {
        return ++lastNumber;
    }

    /**
     * A name that no node ever gives again. It cannot be guessed either: see {@link dev.seamline.core.engine.commit.UncommittedSpawns}. */
    public String nextName() {
        String unique = namePrefix() + Long.toString(nextNumber(), 36);
        return unique + '-' + Long.toString(Digest.of(unique, Long.toString(secret)) >>> 16, 36);
    }

    public String namePrefix() {
        return Long.toString(self.value(), 36) + '-';
    }

    public void send(Address to, PeerMessage message) {
        ports.network().send(to, message);
    }

    public void reached(Branch branch, @Nullable EntityId entity) {
        ports.observer().reached(branch, entity);
    }

    /** The branch is a step of a handoff. */
    public void reached(Branch branch, EntityId entity, String handoff, NodeId target) {
        reached(branch, entity);
        probe().handoffStep(branch, entity, handoff, target);
    }

    public Probe probe() {
        return ports.probe();
    }

    public void failed(EntityId entity, String what, Throwable cause) {
        ports.observer().failed(entity, what, cause);
    }

    /** Work outside a handler has met a limit. {@code what} names it, as in "showing signals". */
    public void exceeded(EntityId entity, String what, WorkLimit limit, String problem) {
        failed(entity, what, new LimitExceeded(limit, problem));
    }
}
