package dev.seamline.verify.trial;

import dev.seamline.api.EntityId;
import dev.seamline.api.Goods;
import dev.seamline.api.PlayerRules;
import dev.seamline.api.Rules;
import dev.seamline.api.Terrain;
import dev.seamline.client.ClientListener;
import dev.seamline.core.config.Limit;
import dev.seamline.testkit.Simulation;
import dev.seamline.testkit.TestClient;
import dev.seamline.testkit.check.Promise;
import dev.seamline.testkit.check.Violation;
import dev.seamline.testkit.sim.Scheduler;
import dev.seamline.verify.trial.Marks.Kind;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.random.RandomGenerator;

/** Players who quit in the middle of a match. Their match ends only once it finds them among its leavers. */
final class Leavers {
    private static final String NAME = "leaver-";
    private static final int LATEST_QUIT_MS = 10_000;

    /** Time for an admission, since a player who is not there yet is a leaver too. */
    private static final int GRACE_TICKS = 30;

    /** Beside the logout delay: the grace, a few ticks and commits, and a clock that runs slow. */
    private static final int SLACK_MS = 4_000;

    record Vigil(int ticks) {}

    private Leavers() {}

    static void define(Rules rules, PlayerRules<TrialGame.Hero> heroes) {
        heroes.onConnect(hero -> {
            if (hero.id().name().startsWith(NAME)) {
                hero.spawnMatch(new Vigil(0), Map.of(hero.id(), Goods.NONE));
            }
        });
        rules.match(Vigil.class)
                .space(10, 10, Terrain.OPEN)
                .onSpawn(vigil -> vigil.players().forEach(player -> {
                    Marks.leave(vigil, Kind.OWED, EntityKinds.rewardTag(vigil.id(), player));
                    vigil.admit(player, vigil.at(5, 5));
                }))
                .onTick(vigil -> {
                    if (vigil.state().ticks() < GRACE_TICKS) {
                        vigil.set(new Vigil(vigil.state().ticks() + 1));
                    } else if (!vigil.leavers().isEmpty()) {
                        vigil.finish(List.of());
                    }
                });
    }

    /** Starts up to two clients, each of which quits for good early in the storm. */
    static void start(Simulation simulation) {
        RandomGenerator random = simulation.random();
        for (int i = random.nextInt(3); i > 0; i--) {
            TestClient client =
                    simulation.client(NAME + i, new ClientListener() {}).start();
            simulation.cluster().scheduler().after(random.nextInt(LATEST_QUIT_MS), client::crash);
        }
    }

    /** Ends the faults. A failover starts the logout delay again, so the time counts from then. */
    static void check(Simulation simulation) {
        simulation.settle();
        Scheduler scheduler = simulation.cluster().scheduler();
        long dueMs = scheduler.nowMs() + simulation.cluster().limits().get(Limit.LOGOUT_MS) + SLACK_MS;
        while (!waiting(simulation).isEmpty() && scheduler.nowMs() < dueMs) {
            simulation.skip(Duration.ofMillis(250));
        }
        waiting(simulation)
                .forEach(vigil -> simulation.report(
                        new Violation(Promise.P8, vigil, "its player has quit, but is not among its leavers")));
    }

    private static List<EntityId> waiting(Simulation simulation) {
        List<EntityId> vigils = new ArrayList<>(simulation.stored().entities(Vigil.class.getSimpleName()));
        simulation.stored().results().forEach(result -> vigils.remove(result.match()));
        return vigils;
    }
}
