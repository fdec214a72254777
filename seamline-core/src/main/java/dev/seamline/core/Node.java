package dev.seamline.core;

import dev.seamline.api.EntityId;
import dev.seamline.core.action.Actions;
import dev.seamline.core.activation.Activator;
import dev.seamline.core.activation.Dormancy;
import dev.seamline.core.backend.Clerk;
import dev.seamline.core.backend.Desk;
import dev.seamline.core.backend.OutsideMatches;
import dev.seamline.core.cluster.Membership;
import dev.seamline.core.cluster.NodeId;
import dev.seamline.core.cluster.PeerMessage;
import dev.seamline.core.combat.Referee;
import dev.seamline.core.commit.Backlog;
import dev.seamline.core.commit.Found;
import dev.seamline.core.commit.OpenBatch;
import dev.seamline.core.commit.Pipeline;
import dev.seamline.core.config.Limits;
import dev.seamline.core.entity.Resident;
import dev.seamline.core.entity.Residents;
import dev.seamline.core.env.Env;
import dev.seamline.core.handler.Runner;
import dev.seamline.core.handoff.Arrivals;
import dev.seamline.core.handoff.Departures;
import dev.seamline.core.handoff.Drain;
import dev.seamline.core.handoff.PreparedCopies;
import dev.seamline.core.match.Attendance;
import dev.seamline.core.match.Steward;
import dev.seamline.core.message.Mailroom;
import dev.seamline.core.message.Sweep;
import dev.seamline.core.message.Timers;
import dev.seamline.core.port.Branch;
import dev.seamline.core.port.Ports;
import dev.seamline.core.replication.Snapshots;
import dev.seamline.core.rules.Rulebook;
import dev.seamline.core.scene.Scene;
import dev.seamline.core.session.Attachments;
import dev.seamline.core.session.Door;
import dev.seamline.core.session.Inputs;
import dev.seamline.core.session.Locator;
import dev.seamline.core.session.Routes;
import dev.seamline.core.session.Teller;
import dev.seamline.core.space.CellMap;
import dev.seamline.core.space.Grid;
import dev.seamline.core.space.Placement;
import dev.seamline.core.store.Joined;
import dev.seamline.core.store.Survey;
import dev.seamline.core.tick.Herding;
import dev.seamline.core.tick.TickPass;
import dev.seamline.core.upgrade.ShapeRecorder;
import dev.seamline.protocol.ClientFrame;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Owns entities, on one thread and under one lease. This class only wires the parts together and passes events to them.
 *
 * <p>A shell makes one from a {@link Store#join}, gives it peer messages and store results, and calls {@link #poll}
 * after each burst of those and at the time that the last call returned. Once {@link #stopReason} is set, or any call
 * throws, the node is over: the shell drops it, and may join a new one.
 */
public final class Node implements Worker {
    private final Env env;
    private final Residents residents = new Residents();
    private final Pipeline pipeline;
    private final Membership membership;
    private final Teller teller;
    private final Activator activator;
    private final Mailroom mailroom;
    private final Actions actions;
    private final Door door;
    private final Backlog backlog;
    private final Departures departures;
    private final Arrivals arrivals;
    private final Sweep sweep;
    private final @Nullable Placement placement;
    private final Snapshots snapshots;
    private final TickPass tickPass;
    private final Drain drain;
    private final ShapeRecorder shapes;
    private long lastTick;
    private @Nullable String stopReason;

    /** {@code seed} is all the randomness that the node has. In production it must be secret. */
    public Node(Joined joined, Rulebook rules, Limits limits, long seed, Ports ports) {
        env = new Env(joined, rules, limits, seed, ports);
        shapes = new ShapeRecorder(env);
        pipeline = new Pipeline(env, new Commits());
        membership = new Membership(env, pipeline, this::surveyed);
        teller = new Teller(env, pipeline);
        Grid grid = rules.grid();
        CellMap cells = grid == null ? null : new CellMap(env, residents, grid);
        Scene scene = new Scene(rules, place -> cells != null && cells.isWatched(place));
        Runner runner = new Runner(env, residents, pipeline, scene);
        Routes routes = new Routes(env, teller);
        PreparedCopies copies = new PreparedCopies();
        activator = new Activator(env, residents, pipeline, runner, routes, copies);
        mailroom = new Mailroom(env, residents, pipeline, runner, activator, new Referee(env, scene));
        actions = new Actions(env, pipeline, runner);
        Attachments attachments = new Attachments(env, pipeline, runner, teller);
        Locator locator = new Locator(env, residents, pipeline, activator, routes);
        door = new Door(env, residents, locator, attachments, teller, new Inputs(env, pipeline, runner), actions);
        Steward steward = new Steward(pipeline, runner);
        departures = new Departures(env, pipeline, routes);
        Attendance attendance = new Attendance(env, residents, pipeline, runner, activator, departures);
        Desk desk = new Desk(
                env,
                residents,
                pipeline,
                activator,
                new Clerk(env, pipeline, runner, steward, player -> {
                    attachments.logOut(player);
                    attendance.upkeep(player, env.nowMs());
                }),
                new OutsideMatches(env, pipeline, membership, mailroom));
        backlog = new Backlog(env, pipeline, message -> {
            if (message instanceof PeerMessage.PlaceOrder order) {
                desk.receive(order);
            } else {
                door.receive(message);
            }
        });
        arrivals = new Arrivals(env, residents, pipeline, membership, activator, copies);
        sweep = new Sweep(env, pipeline, membership, activator, mailroom);
        drain = new Drain(env, residents, pipeline, membership, departures, runner, () -> stop("It was drained."));

        placement = cells == null
                ? null
                : new Placement(env, residents, pipeline, membership, activator, departures, cells);
        snapshots = new Snapshots(env, residents, pipeline, scene, cells);
        Timers timers = new Timers(env, pipeline, runner);
        List<TickPass.Chore> chores = new ArrayList<>(
                List.of(timers::fire, new Herding(env, runner, timers)::tend, attachments::upkeep, steward::upkeep));
        if (placement != null) {
            chores.add(attendance::upkeep);
            chores.add(placement::checkBorder);
        }
        // Last, since an entity that has gone dormant cannot send the notices that the other chores find it owes.
        chores.add(new Dormancy(env, pipeline, runner)::upkeep);
        tickPass = new TickPass(env, residents, pipeline, runner, chores);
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

    @Override
    public int backlog() {
        return backlog.size();
    }

    public boolean holds(EntityId entity) {
        return residents.get(entity) != null;
    }

    /** Whether its commits go through. */
    public boolean isHealthy() {
        return stopReason == null && !pipeline.isStalled();
    }

    @Override
    public boolean hasReleased() {
        return actions.hasReleased() && takesWork();
    }

    @Override
    public void runReleased() {
        if (takesWork()) {
            actions.runReleased();
        }
    }

    @Override
    public int awaitedReads() {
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

    @Override
    public void receive(PeerMessage message) {
        if (!takesWork()) {
            return;
        }
        if (message instanceof PeerMessage.FromClient client && client.frame() instanceof ClientFrame.Seen seen) {
            snapshots.seen(client.ticket(), seen);
        } else if (message instanceof PeerMessage.FromClient client && client.frame() instanceof ClientFrame.Ack) {
            // A heartbeat adds nothing to the batch, and a client that is kept waiting for it would reconnect.
            door.receive(client);
        } else if (message instanceof PeerMessage.InputsHeld report) {
            // It may be about the very inputs that wait in the backlog.
            door.receive(report);
        } else if (message instanceof PeerMessage.FromGateway fromGateway) {
            backlog.offer(fromGateway);
        } else if (message instanceof PeerMessage.Ghosts ghosts) {
            snapshots.receive(ghosts);
        } else if (message instanceof PeerMessage.Nudge nudge) {
            mailroom.nudge(nudge.entity());
        } else if (message instanceof PeerMessage.Rewarded rewarded) {
            mailroom.nudgeIfHere(rewarded.players());
        } else if (message instanceof PeerMessage.HandoffStep step) {
            receive(step);
        }
    }

    private void receive(PeerMessage.HandoffStep step) {
        if (step instanceof PeerMessage.Prepare prepare) {
            arrivals.prepare(prepare);
        } else if (step instanceof PeerMessage.Prepared prepared) {
            departures.prepared(prepared);
        } else if (step instanceof PeerMessage.FinalState state) {
            arrivals.finalState(state);
        } else if (step instanceof PeerMessage.Confirmed confirmed) {
            departures.confirmed(confirmed);
        } else if (step instanceof PeerMessage.CutOver notice) {
            arrivals.cutOver(notice);
        } else if (step instanceof PeerMessage.Aborted aborted) {
            arrivals.aborted(aborted);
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
        }
        mailroom.flush();
        long dueMs = Math.min(pipeline.poll(), membership.poll());
        long monotonicMs = env.clock().monotonicMs();
        if (!takesWork()) {
            return dueMs;
        }
        if (backlog.isReady() || tickPass.isReady() || actions.hasReleased()) {
            return monotonicMs;
        }
        return Math.min(
                dueMs, monotonicMs + Math.max(0, (lastTick + 1) * env.rules().tickMs() - env.nowMs()));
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
        departures.tick(nowMs);
        arrivals.tick(nowMs);
        snapshots.tick(tick, nowMs);
        shapes.tick(nowMs);
        drain.tick(nowMs);
    }

    private void surveyed(Survey survey) {
        if (takesWork()) {
            sweep.surveyed(survey);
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
                    teller.sealed(resident);
                }
            }
        }

        @Override
        public void committed(OpenBatch batch, Found found) {
            for (Resident resident : batch.residents()) {
                if (resident.isPlayer()) {
                    teller.committed(resident);
                }
                if (batch.left(resident)) {
                    residents.remove(resident);
                    snapshots.departed(resident);
                    resident.flushLog();
                }
            }
            List<Resident> readers = new ArrayList<>(batch.inboxReaders());
            readers.addAll(activator.load(found.loaded().rows(), batch.number()));
            mailroom.takeIn(readers, found);
        }

        @Override
        public void fenced(String reason) {
            env.reached(Branch.NODE_FENCED, null);
            stop(reason);
        }
    }
}
