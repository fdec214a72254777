package dev.seamline.core.node;

import dev.seamline.api.EntityId;
import dev.seamline.core.cluster.PeerMessage;
import dev.seamline.core.config.Limits;
import dev.seamline.core.engine.commit.BatchReads;
import dev.seamline.core.engine.commit.OpenBatch;
import dev.seamline.core.engine.commit.Pipeline;
import dev.seamline.core.engine.entity.Resident;
import dev.seamline.core.engine.entity.Residents;
import dev.seamline.core.engine.handler.HandlerRunner;
import dev.seamline.core.engine.handler.TimeSlices;
import dev.seamline.core.engine.ownership.Activator;
import dev.seamline.core.engine.ownership.Membership;
import dev.seamline.core.engine.ownership.OwnerLookup;
import dev.seamline.core.engine.ownership.PreparedCopies;
import dev.seamline.core.engine.scene.Scene;
import dev.seamline.core.feature.Engine;
import dev.seamline.core.feature.action.Actions;
import dev.seamline.core.feature.handoff.Drain;
import dev.seamline.core.feature.handoff.HandoffSource;
import dev.seamline.core.feature.handoff.HandoffTarget;
import dev.seamline.core.feature.match.MatchPresence;
import dev.seamline.core.feature.match.MatchSupervisor;
import dev.seamline.core.feature.match.MatchTransaction;
import dev.seamline.core.feature.match.OutsideMatches;
import dev.seamline.core.feature.match.ReplayRecorder;
import dev.seamline.core.feature.message.MessageRouter;
import dev.seamline.core.feature.message.OrphanRecovery;
import dev.seamline.core.feature.order.OrderExecutor;
import dev.seamline.core.feature.order.OrderRouter;
import dev.seamline.core.feature.player.Inputs;
import dev.seamline.core.feature.player.Locator;
import dev.seamline.core.feature.player.Routes;
import dev.seamline.core.feature.player.SessionBinder;
import dev.seamline.core.feature.player.StatusSender;
import dev.seamline.core.feature.replication.Snapshots;
import dev.seamline.core.feature.upgrade.ShapeRecorder;
import dev.seamline.core.feature.world.CellMap;
import dev.seamline.core.feature.world.FirstStart;
import dev.seamline.core.feature.world.Placement;
import dev.seamline.core.feature.world.Sleep;
import dev.seamline.core.feature.world.Spawners;
import dev.seamline.core.model.NodeId;
import dev.seamline.core.port.Branch;
import dev.seamline.core.port.Env;
import dev.seamline.core.port.Ports;
import dev.seamline.core.rules.Grid;
import dev.seamline.core.rules.Rulebook;
import dev.seamline.core.store.ClusterScan;
import dev.seamline.core.store.Joined;
import dev.seamline.protocol.ClientFrame;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Owns entities, on one thread and under one lease. This class only wires the parts together and passes events to them.
 *
 * <p>A shell makes one from a {@link Store#join}, with the {@link NodeLoop} that runs it. Once {@link #stopReason} is set, or any call
 * throws, the node is over: the shell drops it, and may join a new one.
 */
public final class Node {
    private final Env env;
    private final Residents residents = new Residents();
    private final Pipeline pipeline;
    private final Membership membership;
    private final StatusSender statusSender;
    private final Activator activator;
    private final MessageRouter messageRouter;
    private final Actions actions;
    private final ClientFrameRouter frameRouter;
    private final Backlog backlog;
    private final HandoffSource handoffSource;
    private final HandoffTarget handoffTarget;
    private final OrphanRecovery orphanRecovery;
    private final @Nullable Placement placement;
    private final Snapshots snapshots;
    private final MatchPresence presence;
    private final Sleep sleep;
    private final FirstStart firstStart;
    private final TickPass tickPass;
    private final Drain drain;
    private final ShapeRecorder shapes;
    private final TimeSlices slices;
    private final IncidentWatch incidents;
    private long lastTick;
    private @Nullable String stopReason;

    /** {@code seed} is all the randomness that the node has. In production it must be secret. */
    Node(Joined joined, Rulebook rules, Limits limits, long seed, Ports ports) {
        env = new Env(joined, rules, limits, seed, ports);
        pipeline = new Pipeline(env, new Commits());
        membership = new Membership(env, pipeline, this::surveyed);
        statusSender = new StatusSender(env, pipeline);
        Grid grid = rules.grid();
        CellMap cells = grid == null ? null : new CellMap(env, residents, grid);
        Scene scene = new Scene(rules, place -> cells != null && cells.isWatched(place));
        HandlerRunner runner = new HandlerRunner(env, residents, pipeline, scene, MatchTransaction::start);
        Routes routes = new Routes(env, statusSender);
        PreparedCopies copies = new PreparedCopies();
        activator = new Activator(env, residents, pipeline, runner, routes, copies);
        OwnerLookup owners = new OwnerLookup(env, residents, pipeline, activator);
        Engine engine = new Engine(env, residents, pipeline, scene, runner, membership, activator, owners);
        slices = runner.slices();
        incidents = new IncidentWatch(engine);
        actions = new Actions(engine, statusSender::answer);
        messageRouter = new MessageRouter(engine, actions::replied);
        SessionBinder sessionBinder = new SessionBinder(engine, statusSender);
        Locator locator = new Locator(engine, routes);
        frameRouter = new ClientFrameRouter(
                engine, locator, sessionBinder, statusSender, new Inputs(engine, actions::inputsApplied), actions);
        MatchSupervisor supervisor = new MatchSupervisor(engine);
        handoffSource = new HandoffSource(engine, routes);
        presence = new MatchPresence(engine, handoffSource);
        OrderRouter orderRouter = new OrderRouter(
                engine,
                new OrderExecutor(engine, supervisor, player -> {
                    sessionBinder.logOut(player);
                    presence.upkeep(player, env.nowMs());
                }),
                new OutsideMatches(engine, messageRouter));
        backlog = new Backlog(engine, message -> {
            if (message instanceof PeerMessage.PlaceOrder order) {
                orderRouter.receive(order);
            } else {
                frameRouter.receive(message);
            }
        });
        handoffTarget = new HandoffTarget(engine, copies);
        orphanRecovery = new OrphanRecovery(engine, messageRouter);
        drain = new Drain(engine, handoffSource, () -> stop("It was drained."));

        placement = cells == null ? null : new Placement(engine, handoffSource, cells);
        snapshots = new Snapshots(engine, cells);
        shapes = new ShapeRecorder(engine);
        sleep = new Sleep(engine);
        firstStart = new FirstStart(engine);
        List<TickPass.Upkeep> features =
                new ArrayList<>(List.of(new Spawners(engine)::upkeep, sessionBinder::upkeep, supervisor::upkeep));
        if (placement != null) {
            features.add(presence::upkeep);
        }
        tickPass = new TickPass(engine, sleep, features, placement);
    }

    public NodeId id() {
        return env.self();
    }

    /** Why the node has stopped, or null while it runs. */
    public @Nullable String stopReason() {
        return stopReason;
    }

    /** How many entities it owns. */
    public int entities() {
        return residents.size();
    }

    /** How often it has visited an entity at a tick, to see what is due. */
    public long visits() {
        return residents.agenda().visits();
    }

    /** How often it has looked at an entity to take a sample. */
    public long samples() {
        return residents.agenda().samples();
    }

    /** How many of the gateways' messages wait for room in a batch. */
    int backlog() {
        return backlog.size();
    }

    /** Whether an action or an order would have to wait behind those. */
    boolean holdsUpActions() {
        return backlog.holdsUpActions();
    }

    public boolean holds(EntityId entity) {
        return residents.get(entity) != null;
    }

    /** Whether its commits go through. */
    public boolean isHealthy() {
        return stopReason == null && !pipeline.isStalled();
    }

    /** Whether actions are ready that had waited for something, such as the one before them. */
    boolean hasReleased() {
        return actions.hasReleased() && takesWork();
    }

    /** Runs one of those, if there is one. So does each {@link #poll}. */
    void runReleased() {
        if (takesWork()) {
            actions.runReleased();
        }
    }

    /** How many actions will run when a commit has read what they depend on. */
    int awaitedReads() {
        return actions.awaitedReads();
    }

    /** Starts to leave, as all the nodes of its server must together. It stops by itself when it is done. */
    public void drain() {
        drain.start();
    }

    /** See {@link Membership#serverGone}. */
    public void serverGone(long server) {
        membership.serverGone(server);
    }

    /** The messages of a turn are about to be received. */
    void beforeArrivals() {
        backlog.startTurn();
    }

    public void receive(PeerMessage message) {
        if (!takesWork()) {
            return;
        }
        if (message instanceof PeerMessage.FromClient client && client.frame() instanceof ClientFrame.Seen seen) {
            snapshots.seen(client.ticket(), seen);
        } else if (message instanceof PeerMessage.FromClient client && client.frame() instanceof ClientFrame.Ack) {
            // A heartbeat adds nothing to the batch, and a client that is kept waiting for it would reconnect.
            frameRouter.receive(client);
        } else if (message instanceof PeerMessage.InputsHeld report) {
            // It may be about the very inputs that wait in the backlog.
            frameRouter.receive(report);
        } else if (message instanceof PeerMessage.FromGateway fromGateway) {
            backlog.offer(fromGateway);
        } else if (message instanceof PeerMessage.Ghosts ghosts) {
            snapshots.receive(ghosts);
        } else if (message instanceof PeerMessage.GhostsSeen seen) {
            snapshots.receive(seen);
        } else if (message instanceof PeerMessage.Nudge nudge) {
            messageRouter.nudge(nudge.entity());
        } else if (message instanceof PeerMessage.Rewarded rewarded) {
            messageRouter.nudgeIfHere(rewarded.players());
        } else if (message instanceof PeerMessage.HandoffStep step) {
            receive(step);
        }
    }

    private void receive(PeerMessage.HandoffStep step) {
        if (step instanceof PeerMessage.Prepare prepare) {
            handoffTarget.prepare(prepare);
        } else if (step instanceof PeerMessage.Prepared prepared) {
            handoffSource.prepared(prepared);
        } else if (step instanceof PeerMessage.FinalState state) {
            handoffTarget.finalState(state);
        } else if (step instanceof PeerMessage.Confirmed confirmed) {
            handoffSource.confirmed(confirmed);
        } else if (step instanceof PeerMessage.CutOver notice) {
            handoffTarget.cutOver(notice);
        } else if (step instanceof PeerMessage.Aborted aborted) {
            handoffTarget.aborted(aborted);
        }
    }

    /** Does what is due, and sends a batch if it can. Returns the time, on the shell's clock, to call it again. */
    public long poll() {
        if (stopReason != null) {
            return Long.MAX_VALUE;
        }
        if (takesWork()) {
            backlog.drain();
            actions.runReleased();
            tick();
            tickPass.reportIfOver();
            slices.serve();
        }
        messageRouter.flush();
        slices.endTurn();
        long dueMs = Math.min(pipeline.poll(), membership.poll());
        long monotonicMs = env.clock().monotonicMs();
        if (!takesWork()) {
            return dueMs;
        }
        if (backlog.isReady() || tickPass.isReady() || actions.hasReleased()) {
            return monotonicMs;
        }
        long untilTickMs = Math.max(0, (lastTick + 1) * env.rules().tickMs() - env.nowMs());
        return Math.min(dueMs, monotonicMs + Math.min(untilTickMs, slices.waitMs()));
    }

    private void tick() {
        long tick = env.tick();
        if (tick <= lastTick) {
            tickPass.run();
            return;
        }
        long nowMs = env.nowMs();
        lastTick = tick;
        tickPass.start(tick);
        tickPass.run();
        actions.tick(nowMs);
        activator.tick(nowMs);
        handoffSource.tick(nowMs);
        handoffTarget.tick(nowMs);
        snapshots.tick(tick, nowMs);
        sleep.rouse(nowMs);
        firstStart.tick(nowMs);
        shapes.tick(nowMs);
        drain.tick(nowMs);
    }

    private void surveyed(ClusterScan survey) {
        if (takesWork()) {
            orphanRecovery.surveyed(survey);
            if (placement != null) {
                placement.surveyed(survey);
            }
        }
    }

    private boolean takesWork() {
        return stopReason == null && !drain.isClosing();
    }

    private void stop(String reason) {
        if (stopReason == null) {
            stopReason = reason;
        }
    }

    private final class Commits implements Pipeline.Listener {
        @Override
        public void sealed(OpenBatch batch) {
            for (Resident resident : batch.residents()) {
                if (resident.isPlayer()) {
                    statusSender.sealed(resident);
                } else if (resident.runtime.match != null) {
                    ReplayRecorder.store(resident, batch.writes());
                }
            }
        }

        @Override
        public void committed(OpenBatch batch, BatchReads found) {
            for (Resident resident : batch.residents()) {
                if (resident.isPlayer()) {
                    statusSender.committed(resident);
                }
                if (batch.left(resident)) {
                    residents.remove(resident);
                    snapshots.departed(resident);
                    presence.dismiss(resident);
                    if (placement != null) {
                        placement.departed(resident);
                    }
                }
            }
            if (batch.sendAnswers() && !found.loaded().messages().isEmpty()) {
                env.ports().network().flush();
            }
            if (found.loaded().incidents() != null) {
                incidents.read(found.loaded().incidents());
            }
            List<Resident> readers = new ArrayList<>(batch.inboxReaders());
            readers.addAll(activator.load(found.loaded().rows(), batch.number()));
            messageRouter.takeIn(readers, found);
            activator.claimRest(found);
        }

        @Override
        public void fenced(String reason) {
            env.reached(Branch.NODE_FENCED, null);
            stop(reason);
        }
    }
}
