package dev.seamline.core.feature.handoff;

import dev.seamline.api.EntityId;
import dev.seamline.api.Goods;
import dev.seamline.core.cluster.PeerMessage;
import dev.seamline.core.config.Limit;
import dev.seamline.core.config.WorkLimit;
import dev.seamline.core.engine.commit.OpenBatch;
import dev.seamline.core.engine.entity.Lifecycle;
import dev.seamline.core.engine.entity.Phase;
import dev.seamline.core.engine.entity.Resident;
import dev.seamline.core.engine.entity.ResidentRows;
import dev.seamline.core.engine.entity.RowDraft;
import dev.seamline.core.feature.Engine;
import dev.seamline.core.feature.Feature;
import dev.seamline.core.model.Invariant;
import dev.seamline.core.model.NodeId;
import dev.seamline.core.port.Branch;
import dev.seamline.core.port.Handoff;
import dev.seamline.core.store.EntityRow;
import dev.seamline.core.store.Message;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * The source's side of a handoff: prepare, halt, final state, cutover. Until the cutover is in a batch the source can
 * give up and stay the owner. After that only the store decides, and the source never resumes.
 */
public final class HandoffSource extends Feature {
    /** A larger group would clog the link that all other traffic shares, so its target reads it from the store. */
    private static final long MOST_SENT_CHARS = 2 << 20;

    /** How fast a copy is expected to cross a link and be read, at least. */
    private static final long CHARS_PER_MS = 4 << 10;

    private static final class Departure {
        final String handoff;
        final Resident leader;
        final NodeId target;
        List<RowDraft> drafts = List.of();

        /** What the target is sent for this step. It is empty if the target is to read the rows from the store. */
        List<EntityRow> rows = List.of();

        /** How much longer than usual they may take. */
        long extraMs;

        long resendAtMs;
        long giveUpAtMs;
        long haltedNs;

        Departure(String handoff, Resident leader, NodeId target) {
            this.handoff = handoff;
            this.leader = leader;
            this.target = target;
        }
    }

    private final Lifecycle lifecycle;
    private final Map<String, Departure> open = new LinkedHashMap<>();

    public HandoffSource(Engine engine, Lifecycle lifecycle) {
        super(engine);
        this.lifecycle = lifecycle;
    }

    /** Starts to hand off the leader of a group, unless it is on its way already or too many are. */
    public void start(Resident leader, NodeId target) {
        if (leader.phase != Phase.ACTIVE || open.size() >= env.limit(Limit.OPEN_HANDOFFS)) {
            return;
        }
        Departure departure = new Departure(env.self().value() + "-" + env.nextNumber(), leader, target);
        open.put(departure.handoff, departure);
        reached(Branch.HANDOFF_STARTED, departure);
        step(departure, Phase.PREPARING);
    }

    public void prepared(PeerMessage.Prepared prepared) {
        Departure departure = open.get(prepared.handoff());
        if (departure != null && departure.leader.phase == Phase.PREPARING) {
            departure.haltedNs = env.probe().clockNs();
            reached(Branch.HANDOFF_HALTED, departure);
            step(departure, Phase.HALTED);
        }
    }

    private void step(Departure departure, Phase phase) {
        departure.leader.enter(phase);
        Map<EntityId, RowDraft> prepared =
                departure.drafts.stream().collect(Collectors.toMap(RowDraft::id, draft -> draft));
        departure.drafts = departure.leader.group().stream()
                .map(member -> ResidentRows.handedOff(member, departure.target, departure.handoff))
                .toList();
        long chars = departure.drafts.stream().mapToLong(RowDraft::chars).sum();
        boolean byStore = chars > MOST_SENT_CHARS || (phase == Phase.HALTED && departure.rows.isEmpty());
        departure.rows = byStore
                ? List.of()
                : departure.drafts.stream()
                        .map(draft -> draft.since(prepared.get(draft.id())))
                        .toList();
        departure.extraMs = byStore ? 0 : chars / CHARS_PER_MS;
        departure.giveUpAtMs = env.nowMs() + env.limit(Limit.HANDOFF_STEP_MS) + departure.extraMs;
        send(departure);
    }

    private void send(Departure departure) {
        departure.resendAtMs = env.nowMs() + env.limit(Limit.RETRY_MS) / 2 + departure.extraMs;
        env.send(
                departure.target,
                departure.leader.phase == Phase.PREPARING
                        ? new PeerMessage.Prepare(departure.handoff, env.self(), departure.rows)
                        : new PeerMessage.FinalState(departure.handoff, env.self(), departure.rows));
    }

    /** The cutover writes the very rows that the target confirmed, so its copy and the store cannot differ. */
    public void confirmed(PeerMessage.Confirmed confirmed) {
        Departure departure = open.get(confirmed.handoff());
        if (departure == null || departure.leader.phase != Phase.HALTED) {
            return;
        }
        open.remove(departure.handoff);
        EntityId entity = departure.leader.id;
        OpenBatch batch = pipeline.open();
        List<Resident> group = departure.leader.group();
        for (int i = 0; i < group.size(); i++) {
            EntityRow row = departure.drafts.get(i).toWrite(group.get(i));
            Invariant.check(
                    group.size() == departure.drafts.size() && row.content().version() == group.get(i).commit.version,
                    "the cutover writes the state that the target confirmed, which is the last");
            batch.leave(group.get(i), row);
        }
        Message.Key wake = new Message.Key(entity, env.self(), env.nextNumber());
        batch.writes().sent().add(new Message(wake, entity, Message.Kind.WAKE, null, Goods.NONE, 0, env.nowMs()));
        pipeline.tell(departure.target, new PeerMessage.CutOver(departure.handoff, confirmed.copy(), entity));
        batch.afterCommit(found -> stored(departure));
        reached(Branch.HANDOFF_CUT_OVER, departure);
        if (departure.rows.isEmpty()) {
            env.reached(Branch.HANDOFF_THROUGH_STORE, entity);
        } else if (!departure.rows.get(0).chunks().isEmpty()) {
            env.reached(Branch.HANDOFF_WITH_CHANGED_CHUNKS, entity);
        }
        if (group.size() > 1) {
            env.reached(Branch.HANDOFF_WITH_ATTACHED, entity);
        }
        int lost = ResidentRows.ephemeralsLeftBehind(departure.leader);
        if (lost > 0) {
            env.exceeded(
                    entity,
                    "handing off",
                    WorkLimit.HANDOFF_BYTES,
                    "The ephemeral entities take over " + ResidentRows.MAX_EPHEMERAL_CHARS + " bytes, so " + lost
                            + " are lost.");
        }
    }

    private void stored(Departure departure) {
        Resident leader = departure.leader;
        long epoch = departure.drafts.get(0).heads().epoch();
        env.ports()
                .observer()
                .handedOff(new Handoff(
                        departure.handoff,
                        leader.id,
                        env.self(),
                        departure.target,
                        epoch,
                        leader.position(),
                        endPause(departure)));
    }

    private long endPause(Departure departure) {
        long pauseNs = env.probe().clockNs() - departure.haltedNs;
        env.probe().handoffPaused(pauseNs);
        return pauseNs;
    }

    private void reached(Branch step, Departure departure) {
        env.reached(step, departure.leader.id, departure.handoff, departure.target);
    }

    public void tick(long nowMs) {
        for (Departure departure : List.copyOf(open.values())) {
            if (nowMs >= departure.giveUpAtMs) {
                abort(departure);
            } else if (nowMs >= departure.resendAtMs) {
                reached(Branch.HANDOFF_RESENT, departure);
                send(departure);
            }
        }
    }

    void abortAll() {
        List.copyOf(open.values()).forEach(this::abort);
    }

    private void abort(Departure departure) {
        Resident leader = departure.leader;
        boolean halted = leader.phase == Phase.HALTED;
        open.remove(departure.handoff);
        reached(Branch.HANDOFF_ABORTED, departure);
        env.send(departure.target, new PeerMessage.Aborted(departure.handoff));
        leader.enter(Phase.ACTIVE);
        leader.activity.stayUntilMs = env.nowMs() + env.limit(Limit.HANDOFF_STEP_MS);
        if (halted) {
            endPause(departure);
            leader.group().forEach(pipeline.open()::readInbox);
            lifecycle.resumed(leader);
        }
    }
}
