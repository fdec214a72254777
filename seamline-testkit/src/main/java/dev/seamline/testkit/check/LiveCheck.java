package dev.seamline.testkit.check;

import dev.seamline.api.EntityId;
import dev.seamline.api.Game;
import dev.seamline.api.MatchResult;
import dev.seamline.core.config.Limits;
import dev.seamline.core.model.NodeId;
import dev.seamline.core.model.OperationId;
import dev.seamline.core.store.Batch;
import dev.seamline.core.store.EntityRow;
import dev.seamline.core.store.Fenced;
import dev.seamline.core.store.ResultRow;
import dev.seamline.core.store.Writes;
import dev.seamline.protocol.Json;
import dev.seamline.testkit.store.MemoryStore;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;

/** Judges each commit as it lands, and each frame as it leaves for a client. It knows nothing of the game. */
public final class LiveCheck {
    private final Limits limits;
    private final Consumer<Violation> violations;
    private final Map<EntityId, PlayerCheck> players = new HashMap<>();
    private final Set<Game> builds = new HashSet<>();
    private final IsolationCheck isolation;
    private boolean enabled = true;

    public LiveCheck(Limits limits, Consumer<Violation> violations) {
        this.limits = limits;
        this.violations = violation -> {
            if (enabled) {
                violations.accept(violation);
            }
        };
        isolation = new IsolationCheck(limits, this.violations);
    }

    public IsolationCheck isolation() {
        return isolation;
    }

    /** Leaves the verdict to the checks that need only the history and the final store, as a real cluster must. */
    public void disable() {
        enabled = false;
    }

    /** The store is about to write. {@code rows} has them as they still are. */
    public void writing(NodeId node, Writes writes, MemoryStore rows) {
        writes.created().forEach(row -> storing(row, rows));
        for (Writes.Update update : writes.updated()) {
            EntityRow row = update.row();
            EntityRow old = rows.row(row.id());
            if (old == null || !node.equals(old.owner()) || old.epoch() != update.epoch()) {
                String truth = old == null ? "it has no row" : old.owner() + " owns it at epoch " + old.epoch();
                report(Promise.P2, row.id(), node + " wrote it at epoch " + update.epoch() + ", but " + truth);
            } else if (row.epoch() < old.epoch() + (row.owner() == null || node.equals(row.owner()) ? 0 : 1)) {
                report(Promise.P2, row.id(), "its epoch went from " + old.epoch() + " to " + row.epoch());
            } else if (row.content().version() < old.content().version()) {
                report(
                        Promise.P2,
                        row.id(),
                        node + " wrote an older version over " + old.content().version());
            }
            storing(row, rows);
        }
        checkSettlements(writes);
    }

    private void storing(EntityRow row, MemoryStore rows) {
        if (row.id().kind().equals(EntityId.PLAYER)) {
            try {
                player(row.id()).storing(rows.afterWriting(row));
            } catch (JacksonException e) {
                report(Promise.P7, row.id(), "its stored chunks do not join up: " + e.getOriginalMessage());
            }
        }
    }

    private void checkSettlements(Writes writes) {
        for (ResultRow row : writes.results()) {
            String operation = OperationId.RESULT.of(row.match());
            long due = Json.LENIENT.readValue(row.json(), MatchResult.class).players().stream()
                    .mapToLong(standing -> standing.rewards().amounts().size())
                    .sum();
            long paid = writes.transfers().stream()
                    .filter(transfer -> transfer.cause().operation().equals(operation))
                    .count();
            if (paid != due
                    || writes.outbox().stream().noneMatch(event -> event.id().equals(operation))) {
                report(Promise.P6, row.match(), "its result was stored without all its rewards and its outbox event");
            }
        }
    }

    /** A node may be refused for having been evicted. Any other refusal means that it wrote what it should not. */
    public void refused(Batch batch, Fenced fenced) {
        if (!fenced.equals(Fenced.evicted(batch.node()))) {
            report(Promise.P2, null, "the store had to refuse the live " + batch.node() + ". " + fenced.reason());
        }
    }

    /** Once two builds have run, what is stored may be upgraded. */
    public void started(Game build) {
        builds.add(build);
    }

    public PlayerCheck player(EntityId id) {
        PlayerCheck known = players.get(id);
        return known != null
                ? known
                : players.computeIfAbsent(id, any -> new PlayerCheck(id, limits, () -> builds.size() > 1, violations));
    }

    private void report(Promise promise, @Nullable EntityId entity, String text) {
        violations.accept(new Violation(promise, entity, text));
    }
}
