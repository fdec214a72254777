package dev.seamline.testkit.sim;

import dev.seamline.core.model.NodeId;
import dev.seamline.core.store.Batch;
import dev.seamline.core.store.Chunk;
import dev.seamline.core.store.ClusterScan;
import dev.seamline.core.store.CommitResult;
import dev.seamline.core.store.ContentStore;
import dev.seamline.core.store.EntityRow;
import dev.seamline.core.store.Fenced;
import dev.seamline.core.store.JoinRequest;
import dev.seamline.core.store.Joined;
import dev.seamline.core.store.RowVisitor;
import dev.seamline.core.store.SetAside;
import dev.seamline.core.store.ShapeRow;
import dev.seamline.core.store.Store;
import dev.seamline.core.store.StoreException;
import dev.seamline.core.store.Transfer;
import dev.seamline.core.store.Writes;
import dev.seamline.testkit.store.MemoryStore;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.random.RandomGenerator;
import org.jetbrains.annotations.ApiStatus;

/** The store as the servers reach it: slow at times, away at times, and unsure of what it did. */
public final class SimStore {
    private static final long FIRST_DAY_MS =
            Instant.parse("2030-01-01T00:00:00Z").toEpochMilli();

    private final Cluster cluster;
    private final RandomGenerator random;
    private final SimClock clock;
    private final MemoryStore rows;
    private final List<Hold<Batch>> heldCommits = new ArrayList<>();
    private final List<Hold<Batch>> lostReplies = new ArrayList<>();
    private final Map<SimServer, Long> awayUntilMs = new HashMap<>();
    private Function<Batch, CommitResult> committer;
    private long slowUntilMs;
    private long slowByMs;

    SimStore(Cluster cluster, RandomGenerator random) {
        this.cluster = cluster;
        this.random = random;
        clock = new SimClock(cluster.scheduler(), FIRST_DAY_MS);
        rows = new MemoryStore(clock);
        rows.beforeWrite(this::writing);
        committer = rows::commit;
    }

    /** What it holds, with no fault in the way. */
    @ApiStatus.Internal
    public MemoryStore rows() {
        return rows;
    }

    public long nowMs() {
        return clock.getAsLong();
    }

    /** Sets the database's wall clock forward or back. */
    public void stepClock(long byMs) {
        cluster.trace().note("the store's clock steps by " + byMs + " ms");
        clock.step(byMs);
    }

    /** Makes every call of one server fail, for a time. */
    public void awayFrom(SimServer server, long forMs) {
        cluster.trace().note(server + " cannot reach the store for " + forMs + " ms");
        awayUntilMs.merge(server, cluster.scheduler().nowMs() + forMs, Math::max);
    }

    /** Makes every call take longer, for a time. */
    public void slow(long byMs, long forMs) {
        cluster.trace().note("the store is " + byMs + " ms slower for " + forMs + " ms");
        slowByMs = byMs;
        slowUntilMs = cluster.scheduler().nowMs() + forMs;
    }

    /** Makes the matching commits time out. They reach the store only if they are released. */
    public Hold<Batch> holdCommits(Predicate<Batch> condition) {
        return Hold.addTo(heldCommits, condition);
    }

    /** Lets the matching commits take effect, but tells their node that they failed. */
    public Hold<Batch> loseReplies(Predicate<Batch> condition) {
        return Hold.addTo(lostReplies, condition);
    }

    /** Has another function do each commit, to plant a bug. */
    @ApiStatus.Internal
    public void tamper(Function<Batch, CommitResult> replacement) {
        committer = replacement;
    }

    void heal() {
        awayUntilMs.clear();
        slowUntilMs = 0;
        heldCommits.forEach(Hold::release);
        heldCommits.clear();
        lostReplies.clear();
    }

    /** A call that has left still reaches the store if its caller dies. */
    <R> void call(SimNode caller, Function<Store, R> call, Consumer<R> onResult, Consumer<StoreException> onFailure) {
        long extraMs = cluster.scheduler().nowMs() < slowUntilMs ? slowByMs : 0;
        cluster.scheduler().after(cluster.weather().delayMs(random) + extraMs, () -> {
            try {
                R result = call.apply(new Link(caller.server()));
                reply(caller, () -> onResult.accept(result));
            } catch (StoreException e) {
                reply(caller, () -> onFailure.accept(e));
            }
        });
    }

    private void reply(Actor caller, Runnable callback) {
        cluster.network().signal(caller, () -> {
            callback.run();
            caller.pollSoon();
        });
    }

    /** Shows a commit to the live checks, the trace and the backend. */
    private void writing(NodeId node, Writes writes) {
        Trace trace = cluster.trace();
        cluster.liveCheck().writing(node, writes, rows);
        writes.created().forEach(row -> note(row, node + " creates it"));
        for (Writes.Update update : writes.updated()) {
            EntityRow row = update.row();
            if (row.owner() == null) {
                note(row, node + " lets it go dormant");
            } else if (!node.equals(row.owner())) {
                note(row, node + " cuts over to " + row.owner());
            } else {
                trace.addToHash(contentHash(row));
                trace.note(
                        row.id(),
                        () -> node + " stores version " + row.content().version() + " at epoch " + row.epoch());
            }
        }
        writes.deleted().forEach(fence -> trace.note(fence.entity(), () -> node + " deletes its row"));
        for (Transfer transfer : writes.transfers()) {
            trace.addToHash(transfer.hashCode());
            if (transfer.to() != null) {
                trace.note(
                        transfer.to(),
                        () -> "gains " + transfer.amount() + " " + transfer.asset() + " by "
                                + transfer.cause().operation());
            }
        }
        writes.outbox().forEach(cluster.backend()::announced);
    }

    /** An enum's own hash differs from run to run. */
    private static int contentHash(EntityRow row) {
        int hash = row.content().hashCode();
        for (Chunk chunk : row.chunks()) {
            hash = Objects.hash(hash, chunk.column().name(), chunk.place(), chunk.text());
        }
        return hash;
    }

    private void note(EntityRow row, String what) {
        cluster.trace().addToHash(Objects.hash(row.withChunks(List.of()), contentHash(row)));
        cluster.trace().note(row.id(), () -> what + ", version " + row.content().version() + ", epoch " + row.epoch());
    }

    private final class Link implements Store {
        private final SimServer server;

        Link(SimServer server) {
            this.server = server;
        }

        @Override
        public Joined join(JoinRequest joinRequest) {
            return attempt(() -> rows.join(joinRequest));
        }

        @Override
        public CommitResult commit(Batch batch) {
            if (Hold.takes(heldCommits, batch, () -> land(batch))) {
                throw new StoreException("The commit timed out.", null);
            }
            CommitResult result = attempt(() -> land(batch));
            if (Hold.takes(lostReplies, batch, () -> {})) {
                throw new StoreException("The reply was lost.", null);
            }
            return result;
        }

        private CommitResult land(Batch batch) {
            CommitResult result = committer.apply(batch);
            if (result instanceof Fenced fenced) {
                cluster.trace()
                        .note("the store refuses batch " + batch.number() + " of " + batch.node() + ". "
                                + fenced.reason());
                cluster.liveCheck().refused(batch, fenced);
            }
            return result;
        }

        @Override
        public ClusterScan survey(NodeId node, int limit) {
            return attempt(() -> rows.survey(node, limit));
        }

        @Override
        public boolean evict(NodeId by, NodeId victim, long silentMs) {
            return attempt(() -> {
                boolean wasAlive = rows.alive(victim);
                boolean dead = rows.evict(by, victim, silentMs);
                if (wasAlive && dead) {
                    cluster.trace().note(by + " evicts " + victim);
                }
                return dead;
            });
        }

        @Override
        public void setAside(NodeId node, SetAside work, String stack, boolean evict) {
            attempt(() -> {
                rows.setAside(node, work, stack, evict);
                cluster.trace().note(node + " sets aside " + work.handler().described());
                cluster.liveCheck().isolation().stored(work);
                return work;
            });
        }

        @Override
        public List<ShapeRow> shapes(String game) {
            return attempt(() -> rows.shapes(game));
        }

        @Override
        public boolean addShapes(String game, List<ShapeRow> added) {
            return attempt(() -> rows.addShapes(game, added));
        }

        @Override
        public ContentStore content() {
            if (server.isContentDelayed()) {
                throw new StoreException("The call timed out.", null);
            }
            return attempt(rows::content);
        }

        @Override
        public void scan(RowVisitor visitor) {
            rows.scan(visitor);
        }

        private <R> R attempt(Supplier<R> transaction) {
            if (cluster.scheduler().nowMs() < awayUntilMs.getOrDefault(server, 0L)) {
                throw new StoreException("The store is away.", null);
            }
            if (!Weather.happens(cluster.weather().storeFaults(), random)) {
                return transaction.get();
            }
            Runnable unheard = () -> {
                R unused = transaction.get();
            };
            switch (random.nextInt(3)) {
                case 0 -> unheard.run();
                case 1 -> cluster.scheduler().after(Weather.lateMs(random) * 2, unheard);
                default -> {}
            }
            throw new StoreException("The call failed, lost its reply or timed out.", null);
        }
    }
}
