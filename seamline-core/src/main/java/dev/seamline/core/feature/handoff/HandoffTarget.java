package dev.seamline.core.feature.handoff;

import dev.seamline.api.EntityId;
import dev.seamline.core.cluster.PeerMessage;
import dev.seamline.core.config.Limit;
import dev.seamline.core.engine.entity.Resident;
import dev.seamline.core.engine.entity.ResidentRows;
import dev.seamline.core.engine.ownership.PreparedCopies;
import dev.seamline.core.feature.Engine;
import dev.seamline.core.feature.Feature;
import dev.seamline.core.port.Branch;
import dev.seamline.core.store.Chunk;
import dev.seamline.core.store.EntityRow;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The target's side of a handoff. If any of it is lost, the cutover's wake message leads this node to the row. */
public final class HandoffTarget extends Feature {
    private static final long NOT_FINAL = 0;

    private final PreparedCopies copies;

    public HandoffTarget(Engine engine, PreparedCopies copies) {
        super(engine);
        this.copies = copies;
    }

    public void prepare(PeerMessage.Prepare prepare) {
        boolean ready = prepare.rows().isEmpty()
                ? hasRoom()
                : copies.get(prepare.handoff()) != null || keep(prepare.handoff(), prepare.rows(), NOT_FINAL) != null;
        if (ready) {
            env.send(prepare.source(), new PeerMessage.Prepared(prepare.handoff()));
        }
    }

    public void finalState(PeerMessage.FinalState state) {
        PreparedCopies.Copy copy = copies.get(state.handoff());
        if (state.rows().isEmpty()) {
            // With no copy, the notice of the cutover makes it read the rows from the store.
            copies.take(state.handoff());
            env.send(state.source(), new PeerMessage.Confirmed(state.handoff(), NOT_FINAL));
            return;
        }
        if (copy != null && copy.number() == NOT_FINAL) {
            copy = keep(state.handoff(), completed(state.rows(), copy.rows()), env.nextNumber());
        }
        if (copy != null) {
            env.send(state.source(), new PeerMessage.Confirmed(state.handoff(), copy.number()));
        }
    }

    /** A final state has only the chunks that changed since the copy was prepared. */
    private static List<EntityRow> completed(List<EntityRow> rows, List<EntityRow> prepared) {
        Map<EntityId, List<Chunk>> chunks =
                prepared.stream().collect(Collectors.toMap(EntityRow::id, EntityRow::chunks));
        return rows.stream()
                .map(row -> row.over(chunks.getOrDefault(row.id(), List.of())))
                .toList();
    }

    private boolean hasRoom() {
        return !membership.isDraining() && activator.hasRoom() && copies.all().size() < env.limit(Limit.OPEN_HANDOFFS);
    }

    /** Saying nothing refuses the handoff: the source gives up and keeps the entity. */
    private PreparedCopies.@Nullable Copy keep(String handoff, List<EntityRow> rows, long number) {
        PreparedCopies.Copy earlier = copies.get(handoff);
        if (earlier == null && !hasRoom()) {
            env.reached(Branch.PREPARED_COPY_REFUSED, rows.get(0).id(), handoff, env.self());
            return null;
        }
        try {
            Resident leader = earlier == null
                    ? runner.load(rows, () -> ResidentRows.read(rows, env.rules()))
                    : earlier.rows().equals(rows)
                            ? earlier.leader()
                            : runner.load(
                                    rows,
                                    () -> ResidentRows.readAgain(rows, env.rules(), earlier.rows(), earlier.leader()));
            if (activator.content().lagsBehind(leader)) {
                return null;
            }
            long expiresAtMs = env.nowMs() + 2L * env.limit(Limit.HANDOFF_STEP_MS);
            PreparedCopies.Copy copy = new PreparedCopies.Copy(leader, rows, number, expiresAtMs);
            copies.put(handoff, copy);
            return copy;
        } catch (Throwable e) {
            env.failed(rows.get(0).id(), "reading a copy for a handoff", e);
            return null;
        }
    }

    public void cutOver(PeerMessage.CutOver notice) {
        PreparedCopies.Copy copy = copies.take(notice.handoff());
        // The entity can still be here, if it left only just now and this node has not yet heard its own commit.
        if (copy == null
                || copy.number() == NOT_FINAL
                || copy.number() != notice.copy()
                || copy.rows().stream().anyMatch(row -> residents.get(row.id()) != null)) {
            activator.claim(notice.entity());
            return;
        }
        env.reached(Branch.HANDOFF_COMPLETED_FROM_COPY, notice.entity(), notice.handoff(), env.self());
        activator.activate(copy.leader());
        copy.leader().group().forEach(pipeline.open()::readInbox);
    }

    public void aborted(PeerMessage.Aborted aborted) {
        copies.take(aborted.handoff());
    }

    public void tick(long nowMs) {
        for (Iterator<PreparedCopies.Copy> all = copies.all().iterator(); all.hasNext(); ) {
            PreparedCopies.Copy copy = all.next();
            if (copy.expiresAtMs() <= nowMs) {
                env.reached(Branch.PREPARED_COPY_EXPIRED, copy.leader().id);
                all.remove();
            }
        }
    }
}
