package dev.seamline.core.feature.replication;

import dev.seamline.core.cluster.PeerMessage;
import dev.seamline.core.config.Limit;
import dev.seamline.core.engine.commit.UncommittedSpawns;
import dev.seamline.core.engine.entity.Resident;
import dev.seamline.core.engine.entity.Slot;
import dev.seamline.core.engine.scene.Track;
import dev.seamline.core.feature.Engine;
import dev.seamline.core.feature.Feature;
import dev.seamline.core.feature.world.CellMap;
import dev.seamline.core.model.ClientRoute;
import dev.seamline.core.model.ConnectionRef;
import dev.seamline.core.port.Branch;
import dev.seamline.core.state.Session;
import dev.seamline.core.text.Rope;
import dev.seamline.protocol.ClientFrame;
import dev.seamline.protocol.DeltaWriter;
import dev.seamline.protocol.ServerFrame;
import java.nio.ByteBuffer;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Sends each connected player what it sees, once a tick. Nothing here waits for a commit, or is sent again. */
public final class Snapshots extends Feature {
    /** No body enters a view for less, so a view with too many newcomers need not be written to know that. */
    private static final int LEAST_NEWCOMER_BITS = 64;

    private static final Slot<Viewer> VIEWER = new Slot<>(Slot.Use.VIEWER);

    private final UncommittedSpawns uncommittedSpawns;
    private final @Nullable Ghosts ghosts;
    private final @Nullable Sampler sampler;
    private final double viewRadius;
    private final Interest interest;
    private final DeltaWriter writer = new DeltaWriter();
    private final SnapshotBudget budget = new SnapshotBudget(writer);

    /** {@code cells} is null in a game with no world. */
    public Snapshots(Engine engine, @Nullable CellMap cells) {
        super(engine);
        uncommittedSpawns = pipeline.uncommittedSpawns();
        ghosts = cells == null ? null : new Ghosts(engine, cells);
        sampler = ghosts == null ? null : new Sampler(engine, ghosts);
        viewRadius = cells == null ? 0 : cells.grid().world().viewRadius();
        interest = new Interest(
                scene, viewRadius, env.limit(Limit.SNAPSHOT_BODIES), env.rules().hasSleepers());
    }

    public void receive(PeerMessage.Ghosts message) {
        if (ghosts != null) {
            ghosts.receive(message);
        }
    }

    public void receive(PeerMessage.GhostsSeen seen) {
        if (ghosts != null) {
            ghosts.seen(seen);
        }
    }

    /** A client has a snapshot, so later ones can be written against it. Any doubt only costs bytes. */
    public void seen(ClientRoute ticket, ClientFrame.Seen seen) {
        Resident player = residents.get(ticket.player());
        Viewer viewer = player == null ? null : VIEWER.get(player);
        if (player != null
                && viewer != null
                && viewer.generation == ticket.generation()
                && seen.epoch() == player.epoch) {
            viewer.seen(seen.tick());
        }
    }

    /** A resident has left this node. What of it is still in the world lingers as a ghost. */
    public void departed(Resident resident) {
        VIEWER.set(resident, null);
        if (sampler != null) {
            sampler.departed(resident);
        }
    }

    public void tick(long tick, long nowMs) {
        List<Resident> touched = agenda.takeSamples();
        List<PeerMessage.PlacedSignal> signals = List.of();
        if (ghosts != null && sampler != null) {
            scene.open(tick);
            signals = ghosts.exchange(sampler.sample(touched, tick), tick, nowMs);
            scene.close();
            writer.startTick(
                    (int) Math.min(scene.size(), (long) residents.players().size() * env.limit(Limit.SNAPSHOT_BODIES)));
        }

        for (Resident player : residents.players()) {
            ConnectionRef connection = player.connection();
            if (connection != null && (ghosts != null || player.snapshotDue)) {

                show(player, connection, tick);
            }
        }
        if (!signals.isEmpty()) {
            Signals.show(signals, env, residents, scene, viewRadius);
        }
    }

    private void show(Resident player, ConnectionRef connection, long tick) {
        Viewer viewer = VIEWER.get(player);
        if (viewer == null || viewer.generation != player.sessions().generation()) {
            viewer = new Viewer(player.sessions().generation());
            VIEWER.set(player, viewer);
        }
        Shown base = viewer.baseAt(tick);
        OwnState own = viewer.wants(tick) ? OwnState.of(player, base.view.state(), uncommittedSpawns) : null;
        if (own == null) {
            return;
        }
        if (own.waiting()) {
            env.reached(Branch.SNAPSHOT_AWAITED_STATUS, null);
        } else if (own.patch() != null && own.patch().statusVersion() != 0) {
            env.reached(Branch.SNAPSHOT_AGAINST_STATUS, null);
        }
        if (own.waiting() && player.runsHandlers() && player.commit.checkpointMs != Long.MAX_VALUE) {
            pipeline.open().join(player);
        }
        Shown wanted = wanted(player, viewer, base, tick, own.state());
        int budgetBits =
                Byte.SIZE * env.limit(base.bodies.length == 0 ? Limit.FULL_SNAPSHOT_BYTES : Limit.SNAPSHOT_BYTES);
        boolean mayFit =
                !viewer.rationed && (wanted.bodies.length - base.bodies.length) * LEAST_NEWCOMER_BITS <= budgetBits;
        ByteBuffer delta = mayFit || wanted.bodies.length == 0
                ? writer.write(base.view, wanted.view, own.patch(), interest.slots())
                : null;
        Shown next = wanted;
        if (delta == null || (writer.bodyBits() > budgetBits && wanted.bodies.length > 0)) {
            env.reached(Branch.SNAPSHOT_RATIONED, null);
            next = budget.cut(base, wanted, interest.slots(), budgetBits);
            delta = writer.write(base.view, next.view, own.patch(), interest.slots());
        }
        viewer.rationed = next != wanted;
        viewer.sent(next);
        env.ports().observer().showed(player.id, player.epoch, next.view);
        Session session = player.sessions().session();
        player.activity.work++;
        player.snapshotDue = own.waiting() || session.storedInput() < session.appliedInput();
        int baseAge = base.view.tick() == 0 ? 0 : (int) (tick - base.view.tick());
        ServerFrame.Snapshot snapshot = new ServerFrame.Snapshot(
                player.epoch, tick, env.self().value(), session.appliedInput(), session.storedInput(), baseAge, delta);
        env.send(connection.gateway(), new PeerMessage.ToClient(connection.number(), snapshot));
    }

    private Shown wanted(Resident player, Viewer viewer, Shown base, long tick, Rope state) {
        Track self = scene.track(player);
        return self == null
                ? new Shown(tick, "", state, false, Shown.NOTHING.bodies, Shown.NOTHING.tracks)
                : interest.of(viewer, self, base, tick, state);
    }
}
