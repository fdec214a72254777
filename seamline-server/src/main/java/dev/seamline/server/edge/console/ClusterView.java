package dev.seamline.server.edge.console;

import dev.seamline.api.EntityId;
import dev.seamline.core.rules.Rulebook;
import dev.seamline.core.store.ClusterScan;
import dev.seamline.protocol.Json;
import dev.seamline.server.base.metrics.Metrics;
import dev.seamline.server.base.metrics.SecondSummary;
import dev.seamline.server.base.metrics.Timing;
import dev.seamline.server.base.time.CachedRead;
import dev.seamline.server.node.NodeServices;
import dev.seamline.server.node.NodeStatus;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** The console's view of all servers. Each answers for itself, so any console shows the whole cluster. */
public final class ClusterView implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(ClusterView.class);

    private static final String REPORT = "report";
    private static final String TIMINGS = "timings";
    private static final String HANDOFFS = "handoffs";
    private static final String FAILURES = "failures";
    private static final String DRAIN = "drain";
    private static final int HANDOFFS_SHOWN = 50;

    /** How this server is now. {@code counts} is shown as it is. */
    public record Health(int port, boolean ready, Record counts, List<NodeStatus> nodes) {}

    /** How a request to drain a server ended. */
    public enum Drain {
        STARTED,
        NO_SUCH_SERVER,
        NO_ANSWER
    }

    private final long startedAtMs = System.currentTimeMillis();
    private final long self;
    private final Supplier<Health> health;
    private final Runnable stopServer;
    private final Rulebook rules;
    private final Metrics metrics;
    private final RecentHandoffs handoffs;

    private final CachedRead<ClusterScan> survey;
    private final AtomicBoolean draining = new AtomicBoolean();
    private final PeerQueries peerQueries;

    /** {@code stopServer} drains this server, and may block. */
    public ClusterView(
            long self,
            Supplier<Health> health,
            Runnable stopServer,
            NodeServices services,
            RecentHandoffs handoffs,
            CachedRead<ClusterScan> survey) {
        this.self = self;
        this.health = health;
        this.stopServer = stopServer;
        rules = services.rules();
        metrics = services.metrics();
        this.handoffs = handoffs;

        this.survey = survey;
        peerQueries = new PeerQueries(self, services.mailboxes(), this::answer);
    }

    public CompletableFuture<ClusterStatus> status() {
        return survey.get()
                .thenCompose(seen -> peerQueries
                        .ask(serversIn(seen), REPORT, "")
                        .thenApply(reports -> ClusterStatus.of(seen, reports, self, rules.grid())));
    }

    /** The latest seconds of each timing, by server. They may have ended long before {@code nowMs}. */
    public CompletableFuture<JsonNode> timings() {
        return askAll(TIMINGS, "").thenApply(answers -> {
            ObjectNode timings = Json.LENIENT.createObjectNode().put("nowMs", System.currentTimeMillis());
            ObjectNode servers = timings.putObject("servers");
            answers.forEach((server, answer) -> servers.set(Long.toHexString(server), answer));
            return timings;
        });
    }

    /** An entity's latest handoffs that a running server remembers, newest first. */
    public CompletableFuture<List<JsonNode>> handoffsOf(EntityId entity) {
        return askAll(HANDOFFS, entity.text()).thenApply(answers -> highest(answers, "epoch", HANDOFFS_SHOWN));
    }

    /** The kinds of failure that the running servers remember, newest first. */
    public CompletableFuture<List<JsonNode>> failures() {
        return askAll(FAILURES, "").thenApply(answers -> highest(answers, "lastAtMs", StoreView.LISTED));
    }

    private static List<JsonNode> highest(Map<Long, JsonNode> lists, String field, int limit) {
        return lists.values().stream()
                .flatMap(JsonNode::valueStream)
                .sorted(Comparator.comparingLong(entry -> -entry.path(field).asLong()))
                .limit(limit)
                .toList();
    }

    /** Tells a server to leave the cluster and stop, as a signal does. Telling it again changes nothing. */
    public CompletableFuture<Drain> drain(String hexId) {
        survey.expire();
        return survey.get().thenCompose(seen -> {
            for (long server : serversIn(seen)) {
                if (Long.toHexString(server).equals(hexId)) {
                    return peerQueries
                            .ask(server, DRAIN, "")
                            .thenApply(answer -> answer.isEmpty() ? Drain.NO_ANSWER : Drain.STARTED);
                }
            }
            return CompletableFuture.completedFuture(Drain.NO_SUCH_SERVER);
        });
    }

    /** It waits only for the first survey, so that the charts go on while the store is away. */
    private CompletableFuture<Map<Long, JsonNode>> askAll(String topic, String argument) {
        ClusterScan last = survey.latestWithoutWaiting();
        return (last == null ? survey.get() : CompletableFuture.completedFuture(last))
                .thenCompose(seen -> peerQueries.ask(serversIn(seen), topic, argument));
    }

    private static List<Long> serversIn(ClusterScan survey) {
        return survey.members().stream()
                .map(ClusterScan.Member::server)
                .distinct()
                .toList();
    }

    private Optional<Object> answer(String topic, String argument) {
        return switch (topic) {
            case REPORT -> Optional.of(report());
            case TIMINGS -> Optional.of(ownTimings());
            case HANDOFFS ->
                Optional.of(handoffs.latest(entry -> entry.entity().text().equals(argument), HANDOFFS_SHOWN));
            case FAILURES -> Optional.of(metrics.recentFailures().list());
            case DRAIN -> Optional.of(startDrain());
            default -> Optional.empty();
        };
    }

    /** What a server says of itself. */
    private JsonNode report() {
        ObjectNode report = Json.LENIENT.valueToTree(health.get());
        return report.put("nowMs", System.currentTimeMillis())
                .put("startedAtMs", startedAtMs)
                .put("build", rules.serverBuild())
                .put("ruleVersion", rules.ruleVersion())
                .put("draining", draining.get())
                .putPOJO("handoffs", handoffs.latest(entry -> true, HANDOFFS_SHOWN));
    }

    private Map<Timing, List<SecondSummary>> ownTimings() {
        return Arrays.stream(Timing.values())
                .collect(Collectors.toMap(
                        timing -> timing,
                        timing -> metrics.recent(timing).stream()
                                .filter(second -> second.count() > 0)
                                .toList()));
    }

    private boolean startDrain() {
        if (draining.compareAndSet(false, true)) {
            LOG.warn("An operator has told this server to drain and stop, from a console.");
            peerQueries.later(() -> {
                Thread stop = new Thread(stopServer, "seamline-stop");
                stop.setDaemon(false);
                stop.start();
            });
        }
        return true;
    }

    @Override
    public void close() {
        peerQueries.close();
    }
}
