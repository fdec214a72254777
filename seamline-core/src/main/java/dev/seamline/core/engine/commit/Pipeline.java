package dev.seamline.core.engine.commit;

import dev.seamline.core.cluster.PeerMessage;
import dev.seamline.core.config.Limit;
import dev.seamline.core.engine.entity.Resident;
import dev.seamline.core.model.Address;
import dev.seamline.core.model.HandlerId;
import dev.seamline.core.model.Invariant;
import dev.seamline.core.port.Branch;
import dev.seamline.core.port.Env;
import dev.seamline.core.store.Batch;
import dev.seamline.core.store.CommitReads;
import dev.seamline.core.store.CommitResult;
import dev.seamline.core.store.Fenced;
import dev.seamline.core.store.Load;
import dev.seamline.core.store.StoreException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Keeps one batch in flight, and sends it again until the store says what became of it. */
public final class Pipeline {
    private static final int FIRST_RETRY_MS = 5;
    private static final int RENEWALS_PER_LEASE = 6;

    /** The rest of the node, as the pipeline calls it. */
    public interface Listener {
        /** The batch is about to be sent, and no entity joins it any more. */
        void sealed(OpenBatch batch);

        void committed(OpenBatch batch, BatchReads found);

        void fenced(String reason);
    }

    private final Env env;
    private final Listener listener;
    private final UncommittedSpawns uncommittedSpawns;
    private OpenBatch open = new OpenBatch(1);
    private Load load = Load.IDLE;
    private List<HandlerId> suspects = List.of();
    private @Nullable Flight flight;
    private long incidentsAtMs = Long.MIN_VALUE;

    private long committedMs;
    private long healthySinceMs;

    private static final class Flight {
        final OpenBatch source;
        final Batch batch;
        final long sealedMs;
        final long sealedNs;
        long retryAtMs = Long.MAX_VALUE;
        int backoffMs = FIRST_RETRY_MS;

        Flight(OpenBatch source, Batch batch, long sealedMs, long sealedNs) {
            this.source = source;
            this.batch = batch;
            this.sealedMs = sealedMs;
            this.sealedNs = sealedNs;
        }
    }

    public Pipeline(Env env, Listener listener) {
        this.env = env;
        this.listener = listener;
        uncommittedSpawns = new UncommittedSpawns(env.namePrefix());
        committedMs = env.clock().monotonicMs();
        healthySinceMs = committedMs;
    }

    public OpenBatch open() {
        return open;
    }

    /** Notes a change that only a tick or an input made. Checkpoints are staggered, so they do not all come at once. */
    public void changed(Resident resident) {
        resident.touch();
        resident.commit.version++;
        if (resident.commit.checkpointMs == Long.MAX_VALUE && resident.commit.batch != open.number()) {
            int periodMs = env.limit(Limit.CHECKPOINT_MS);
            resident.commit.checkpointMs = env.nowMs() + periodMs - env.random().nextInt(periodMs / 2 + 1);
        }
    }

    /** Sends a message once all that the node has done so far is stored. */
    public void tell(Address to, PeerMessage message) {
        open.afterCommit(found -> env.send(to, message));
    }

    /** Sets what the next batches say about this node. */
    public void load(Load newLoad) {
        load = newLoad;
    }

    /** Sets the {@linkplain Batch#suspects suspects} of the next batches, and sees to it that one is sent. */
    public void suspects(List<HandlerId> named) {
        suspects = named;
        open.afterCommit(found -> {});
    }

    /** Whether new work must wait for the next batch. */
    public boolean isFull() {
        return open.isFull(env.limit(Limit.BATCH_ROWS), env.limit(Limit.BATCH_BYTES));
    }

    /** Whether the store has been away for so long that the world must pause. */
    public boolean isStalled() {
        return flight != null && env.clock().monotonicMs() - flight.sealedMs > env.limit(Limit.STORE_AWAY_MS);
    }

    public UncommittedSpawns uncommittedSpawns() {
        return uncommittedSpawns;
    }

    /** For how long this node's commits have gone through without a failure or a long wait. */
    public long healthyMs() {
        long nowMs = env.clock().monotonicMs();
        return waitedLong(nowMs) ? 0 : nowMs - healthySinceMs;
    }

    private boolean waitedLong(long nowMs) {
        return nowMs - committedMs > env.limit(Limit.LEASE_MS) / 2;
    }

    /** Sends what is due. Returns the monotonic time at which to call again. */
    public long poll() {
        long nowMs = env.clock().monotonicMs();
        if (flight == null) {
            long renewAtMs = committedMs + env.limit(Limit.LEASE_MS) / RENEWALS_PER_LEASE;
            if (open.isEmpty() && nowMs < renewAtMs) {
                return renewAtMs;
            }
            if (nowMs >= incidentsAtMs) {
                incidentsAtMs = nowMs + env.limit(Limit.SURVEY_MS);
                open.readIncidents();
            }
            OpenBatch sealed = open;
            open = new OpenBatch(sealed.number() + 1);
            // What a batch reads is taken in by the next, which must have room for new work too.
            Batch batch = sealed.seal(
                    env.self(),
                    load.withContent(env.content().version()),
                    suspects,
                    env.limit(Limit.INBOX_MESSAGES),
                    env.limit(Limit.BATCH_ROWS) / 2,
                    Math.max(1, env.limit(Limit.BATCH_BYTES) / 2));
            flight = new Flight(sealed, batch, nowMs, env.probe().clockNs());
            env.probe().sealed();
            listener.sealed(sealed);
            send(flight);
        } else if (nowMs >= flight.retryAtMs) {
            env.reached(Branch.COMMIT_RESENT, null);
            send(flight);
        }
        return flight.retryAtMs;
    }

    private void send(Flight sent) {
        sent.retryAtMs = Long.MAX_VALUE;
        Batch batch = sent.batch;
        env.ports()
                .store()
                .call(store -> store.commit(batch), result -> landed(sent, result), cause -> failed(sent, cause));
    }

    private void landed(Flight sent, CommitResult result) {
        Invariant.check(flight == sent, "one batch is in flight, and it lands once");
        if (result instanceof Fenced fenced) {
            listener.fenced(fenced.reason());
            return;
        }
        long nowMs = env.clock().monotonicMs();
        if (waitedLong(nowMs)) {
            healthySinceMs = nowMs;
        }
        committedMs = nowMs;
        env.probe().committed(sent.batch, env.probe().clockNs() - sent.sealedNs);
        uncommittedSpawns.committed(sent.batch.number());
        flight = null;
        BatchReads found = sent.source.found(sent.batch.reads(), (CommitReads) result, open);
        listener.committed(sent.source, found);
        sent.source.runFollowUps(found);
    }

    // The batch may be in, or may yet land. Only the same batch, under the same number, can find out.
    private void failed(Flight sent, StoreException cause) {
        env.ports().observer().storeFailed(cause);
        healthySinceMs = env.clock().monotonicMs();
        sent.retryAtMs = healthySinceMs + sent.backoffMs;
        sent.backoffMs = Math.min(sent.backoffMs * 2, env.limit(Limit.RETRY_MS));
    }
}
