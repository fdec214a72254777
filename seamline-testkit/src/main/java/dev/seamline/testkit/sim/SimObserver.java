package dev.seamline.testkit.sim;

import dev.seamline.api.EntityId;
import dev.seamline.core.config.LimitExceeded;
import dev.seamline.core.config.WorkLimit;
import dev.seamline.core.model.HandlerId;
import dev.seamline.core.model.Operation;
import dev.seamline.core.port.Branch;
import dev.seamline.core.port.Observer;
import dev.seamline.core.store.SetAside;
import dev.seamline.protocol.View;
import dev.seamline.testkit.check.History;
import dev.seamline.testkit.check.LiveCheck;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jetbrains.annotations.ApiStatus;
import org.jspecify.annotations.Nullable;

/** Counts the branches that the nodes reach, and keeps what game code threw. */
public final class SimObserver implements Observer {
    /** Game code threw, work met a limit, or a stored record could not be read. */
    public record Failure(EntityId entity, String what, Throwable cause) {
        /** The limit that was met, if that is the cause. */
        public @Nullable WorkLimit limit() {
            return cause instanceof LimitExceeded met ? met.limit() : null;
        }
    }

    private final Trace trace;
    private final LiveCheck check;
    private final History history;
    private final Map<Branch, Long> counts = new EnumMap<>(Branch.class);

    private final List<Failure> failures = new ArrayList<>();
    private final Set<String> busy = new HashSet<>();

    SimObserver(Trace trace, LiveCheck check, History history) {
        this.history = history;
        this.check = check;
        this.trace = trace;
    }

    @Override
    @ApiStatus.Internal
    public void reached(Branch branch, @Nullable EntityId entity) {
        counts.merge(branch, 1L, Long::sum);
        trace.addToHash(branch.name().hashCode());
        if (entity != null) {
            trace.note(entity, branch::name);
            if (branch == Branch.EVENT_DROPPED) {
                history.droppedEvents(entity);
            }
        }
    }

    @Override
    @ApiStatus.Internal
    public void failed(EntityId entity, String what, Throwable cause) {
        if (cause instanceof SimNode.Halt halt) {
            // The core catches all that a handler throws, and tells of it here before it goes on.
            throw halt;
        }
        failures.add(new Failure(entity, what, cause));
        trace.note(entity, () -> what + " failed: " + cause);
    }

    /** {@code entity} is the one whose run was the cause. */
    void setAside(EntityId entity, SetAside work) {
        String problem = "It is set aside as " + work.reason() + '.';
        failed(entity, work.handler().described(), new LimitExceeded(WorkLimit.SET_ASIDE, problem));
    }

    void busy(EntityId entity, Operation operation) {
        busy.add(HandlerId.of(entity, operation).described());
    }

    /** The handlers that the nodes have named as busy. */
    @ApiStatus.Internal
    public Set<String> busy() {
        return Set.copyOf(busy);
    }

    @Override
    @ApiStatus.Internal
    public void showed(EntityId player, long epoch, View view) {
        check.player(player).showed(epoch, view);
    }

    @ApiStatus.Internal
    public long count(Branch branch) {
        return counts.getOrDefault(branch, 0L);
    }

    @ApiStatus.Internal
    public Set<Branch> reached() {
        return Set.copyOf(counts.keySet());
    }

    /** The failures since the last call. */
    @ApiStatus.Internal
    public List<Failure> takeFailures() {
        List<Failure> taken = List.copyOf(failures);
        failures.clear();
        return taken;
    }
}
