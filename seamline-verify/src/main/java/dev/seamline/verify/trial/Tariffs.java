package dev.seamline.verify.trial;

import dev.seamline.api.Entity;
import dev.seamline.api.EntityId;
import dev.seamline.api.PlayerRules;
import dev.seamline.api.Rules;
import dev.seamline.client.WorldSnapshot;
import dev.seamline.core.store.Transfer;
import dev.seamline.testkit.Simulation;
import dev.seamline.testkit.TestClient;
import dev.seamline.testkit.check.Promise;
import dev.seamline.testkit.check.Violation;
import dev.seamline.testkit.sim.SimServer;
import dev.seamline.verify.trial.Marks.Kind;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/**
 * The trial's content, which changes all through the storm. Each version has one number of its own, in both files. So
 * what a handler read shows whether it saw one version, and which.
 */
final class Tariffs {
    private static final int SHIPPED = 100;
    private static final int PUBLISH_MS = 1_500;
    private static final int WATCH_MS = 100;
    /** By then the nodes that do not lag have a new version. */
    private static final int SPREAD_MS = 400;

    private static final int MOST_DELAY_MS = 3_000;

    record Price(String id, int price) {}

    record Prices(List<Price> rows) {}

    record Tuning(int duty) {}

    record Haggle() {}

    private final Simulation simulation;
    private final Map<EntityId, Long> nodes = new HashMap<>();
    private final Map<Long, Integer> numbersByVersion = new HashMap<>(Map.of(1L, SHIPPED));

    private Tariffs(Simulation simulation) {
        this.simulation = simulation;
    }

    static void define(Rules rules, PlayerRules<TrialGame.Hero> heroes) {
        rules.contentFolder("trial-content");
        rules.content(Prices.class, "prices.csv");
        rules.content(Tuning.class, "tuning.json");
        heroes.onAction(
                Haggle.class,
                TrialGame.marked((hero, haggle) -> Marks.leave(
                        hero,
                        Kind.PRICED,
                        price(hero) + " " + hero.content(Tuning.class).duty())));
    }

    static int price(Entity<?> entity) {
        return entity.content(Prices.class).rows().get(0).price();
    }

    static Tariffs start(Simulation simulation, List<TestClient> clients, Duration storm) {
        Tariffs tariffs = new Tariffs(simulation);
        RandomGenerator random = simulation.random();
        var scheduler = simulation.cluster().scheduler();
        long untilMs = scheduler.nowMs() + storm.toMillis();
        scheduler.every(PUBLISH_MS, () -> {
            tariffs.publish(random);
            scheduler.after(
                    SPREAD_MS,
                    () -> clients.stream().filter(TestClient::isRunning).forEach(client -> client.send(new Haggle())));
            return scheduler.nowMs() + PUBLISH_MS + MOST_DELAY_MS < untilMs;
        });
        scheduler.every(WATCH_MS, () -> {
            clients.stream().filter(TestClient::isRunning).forEach(tariffs::haggleIfMoved);
            return scheduler.nowMs() + WATCH_MS < untilMs;
        });
        return tariffs;
    }

    /** Only on a new node could it meet older content. */
    private void haggleIfMoved(TestClient client) {
        client.process().machine().snapshot().map(WorldSnapshot::node).ifPresent(node -> {
            if (!node.equals(nodes.put(client.id(), node))) {
                client.send(new Haggle());
            }
        });
    }

    private void publish(RandomGenerator random) {
        List<SimServer> servers = simulation.cluster().servers();
        if (random.nextBoolean()) {
            servers.get(random.nextInt(servers.size())).delayContent(Duration.ofMillis(random.nextInt(MOST_DELAY_MS)));
        }
        int number = SHIPPED + numbersByVersion.size();
        long version = servers.get(0)
                .publishContent(
                        Map.of("prices.csv", "id,price\nware," + number, "tuning.json", "{\"duty\":" + number + "}"));
        numbersByVersion.put(version, number);
    }

    void judge() {
        if (simulation.store().rows().content().current() != numbersByVersion.size()) {
            simulation.report(new Violation(Promise.P12, null, "a server that restarted has published its own files"));
        }
        Map<EntityId, Long> newest = new HashMap<>();
        for (Transfer transfer : simulation.stored().ledger()) {
            Marks.textOf(Kind.PRICED, transfer).ifPresent(read -> {
                EntityId hero = transfer.to();
                long version = transfer.cause().contentVersion();
                Integer number = numbersByVersion.get(version);
                if (!read.equals(number + " " + number)) {
                    report(
                            hero,
                            "a handler read " + read + ", but the ledger names version " + version + " with " + number);
                } else if (newest.merge(hero, version, Math::max) > version) {
                    report(hero, "it went back from version " + newest.get(hero) + " to " + version);
                }
            });
        }
    }

    private void report(@Nullable EntityId hero, String what) {
        simulation.report(new Violation(Promise.P12, hero, what));
    }
}
