package dev.seamline.core.engine.ownership;

import dev.seamline.api.EntityId;
import dev.seamline.core.config.Limit;
import dev.seamline.core.engine.commit.Pipeline;
import dev.seamline.core.model.NodeId;
import dev.seamline.core.port.Branch;
import dev.seamline.core.port.Env;
import dev.seamline.core.store.ClusterScan;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Watches the cluster through the store, and evicts the nodes that are gone. An eviction is always safe. */
public final class Membership {
    private final Env env;
    private final Pipeline pipeline;
    private final Consumer<ClusterScan> listener;
    /** Until when each server counts as one whose port refuses. */
    private final Map<Long, Long> goneServers = new HashMap<>();

    private final FailureDetector failureDetector = new FailureDetector();
    private List<ClusterScan.Member> members = List.of();
    private List<NodeId> takers = List.of();
    private boolean draining;
    private boolean surveying;
    private boolean evicting;
    private long surveyAtMs = Long.MIN_VALUE;

    public Membership(Env env, Pipeline pipeline, Consumer<ClusterScan> listener) {
        this.env = env;
        this.pipeline = pipeline;
        this.listener = listener;
    }

    /** The live nodes that take entities, by rising ID. */
    public List<NodeId> takers() {
        return takers;
    }

    /** The taker that an entity with no place of its own goes to. */
    public @Nullable NodeId pick(EntityId entity) {
        return takers.isEmpty() ? null : takers.get(Math.floorMod(entity.text().hashCode(), takers.size()));
    }

    public boolean isDraining() {
        return draining;
    }

    /** This node's server is leaving, with all its nodes. */
    public void drain() {
        draining = true;
        findTakers();
    }

    public void surveySoon() {
        surveyAtMs = Long.MIN_VALUE;
    }

    /** A server's port refuses connections. If it has none to the store either, it is dead, lease or not. */
    public void serverGone(long server) {
        if (goneServers.put(server, env.clock().monotonicMs() + env.limit(Limit.LEASE_MS)) == null) {
            surveySoon();
        }
    }

    /** Surveys when it is time. Returns the monotonic time at which to call again. */
    public long poll() {
        long nowMs = env.clock().monotonicMs();
        if (!surveying && nowMs >= surveyAtMs) {
            surveying = true;
            surveyAtMs = nowMs + env.limit(Limit.SURVEY_MS);
            NodeId self = env.self();
            int limit = env.limit(Limit.SURVEY_IDS);
            env.ports().store().call(store -> store.survey(self, limit), survey -> surveyed(survey, nowMs), cause -> {
                surveying = false;
                env.ports().observer().storeFailed(cause);
            });
        }
        return surveying ? Long.MAX_VALUE : surveyAtMs;
    }

    private void surveyed(ClusterScan survey, long askedMs) {
        surveying = false;
        env.clock().adjust(survey.storeNowMs(), askedMs);
        members = survey.members();
        failureDetector.surveyed(members, askedMs, env.clock().monotonicMs());
        findTakers();
        env.ports().network().members(members);
        goneServers.values().removeIf(untilMs -> untilMs <= askedMs);
        for (ClusterScan.Member member : members) {
            if (!evicting && !member.node().equals(env.self())) {
                judge(member);
            }
        }
        listener.accept(survey);
    }

    private void findTakers() {
        Set<Long> leaving = members.stream()
                .filter(member ->
                        member.load().draining() || (draining && member.node().equals(env.self())))
                .map(ClusterScan.Member::server)
                .collect(Collectors.toSet());
        takers = members.stream()
                .filter(member -> !leaving.contains(member.server()))
                .map(ClusterScan.Member::node)
                .toList();
    }

    private void judge(ClusterScan.Member member) {
        int leaseMs = env.limit(Limit.LEASE_MS);
        if (!member.connected() && goneServers.containsKey(member.server())) {
            evict(member.node(), 0);
        } else if (failureDetector.silentMs(member.node()) >= leaseMs && pipeline.healthyMs() >= leaseMs) {
            // An outage of the store runs out every lease at once, so only a node that has been well may judge.
            evict(member.node(), Math.min(leaseMs, member.silentMs()));
        }
    }

    private void evict(NodeId victim, long silentMs) {
        evicting = true;
        NodeId self = env.self();
        env.ports()
                .store()
                .call(
                        store -> store.evict(self, victim, silentMs),
                        dead -> {
                            evicting = false;
                            if (dead) {
                                env.reached(Branch.NODE_EVICTED, null);
                                surveySoon();
                            }
                        },
                        cause -> {
                            evicting = false;
                            env.ports().observer().storeFailed(cause);
                        });
    }
}
