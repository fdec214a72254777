package dev.seamline.verify.trial;

import static org.assertj.core.api.Assertions.assertThat;

import dev.seamline.api.EntityId;
import dev.seamline.api.Game;
import dev.seamline.core.config.Limit;
import dev.seamline.core.port.Branch;
import dev.seamline.testkit.Simulation;
import dev.seamline.testkit.TestClient;
import dev.seamline.testkit.sim.SimNode;
import dev.seamline.testkit.sim.Weather;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

/** With a constant population, nothing but the ledger, results and used keys grows. */
@Execution(ExecutionMode.CONCURRENT)
class LongRunTest {
    record Pet() {}

    record Walk(int dx) {}

    record Vip() {}

    @Test
    void aDayOfMovementLeavesTheStoreAndTheRecoveryTimeAsTheyWere() {
        Simulation sim = new Simulation(1)
                .limit(Limit.SURVEY_MS, 1_000)
                .start(
                        Game.define("day", rules -> {
                            rules.tick(Duration.ofMillis(250)).world(40, 20).cellSize(20);
                            rules.player(Pet.class, id -> new Pet())
                                    .onInput(Walk.class, (pet, walk) -> pet.move(walk.dx(), 0, 10))
                                    .onAction(Vip.class, (pet, vip) -> {});
                        }),
                        2,
                        1);
        TestClient ada = sim.connect("ada");
        List<Integer> sizes = new ArrayList<>();
        for (int second = 1; second <= 86_400; second++) {
            ada.input(new Walk(second / 30 % 2 == 0 ? 1 : -1));
            sim.skip(Duration.ofSeconds(1));
            if (second % 3_600 == 0) {
                sizes.add(footprint(sim.store().rows()));
            }
        }
        assertThat(sim.count(Branch.HANDOFF_CUT_OVER)).isGreaterThan(2_000);
        assertThat(sizes).allMatch(size -> size < sizes.get(0) * 1.2);

        long crashedMs = sim.cluster().scheduler().nowMs();
        sim.ownerOf(ada.id()).crash();
        ada.act(new Vip());
        assertThat(sim.cluster().scheduler().nowMs() - crashedMs).isLessThan(2_000);
    }

    @Test
    void aNodesMemoryLevelsOffUnderEveryKindOfWork() {
        Simulation sim = new Simulation(1).limit(Limit.ENDED_MS, 5_000).limit(Limit.ATTACHED_ENTITIES, 2);
        sim.expectFailures(TrialGame::isMeant);
        sim.start(TrialGame.of(4));
        List<EntityId> players =
                IntStream.range(0, 4).mapToObj(i -> EntityId.player("p" + i)).toList();
        players.forEach(player -> new BotDriver(sim, player, players)
                .stepEvery(100)
                .actEvery(200, 1)
                .client()
                .start());
        sim.cluster().weather(new Weather(10, 0.05, 0.05, 0.01, 0.01));
        List<Integer> sizes = new ArrayList<>();

        for (int minute = 0; minute < 10; minute++) {
            sim.skip(Duration.ofMinutes(1));
            sizes.add(
                    footprint(sim.cluster().nodes().stream().map(SimNode::node).toList()));
        }

        // The run makes 12,000 actions, so even one object kept for each would show.
        assertThat(sizes).allMatch(size -> size > 500 && size < sizes.get(0) + 2_000);
    }

    /** Counts the objects that can be reached through Seamline's own fields and through collections. */
    private static int footprint(Object root) {
        Set<Object> seen = Collections.newSetFromMap(new IdentityHashMap<>());
        Deque<Object> open = new ArrayDeque<>(List.of(root));
        while (!open.isEmpty()) {
            Object next = open.pop();
            if (seen.add(next)) {
                partsOf(next).filter(Objects::nonNull).forEach(open::push);
            }
        }
        return seen.size();
    }

    private static Stream<?> partsOf(Object whole) {
        if (whole instanceof Collection<?> collection) {
            return collection.stream();
        }
        if (whole instanceof Map<?, ?> map) {
            return Stream.concat(map.keySet().stream(), map.values().stream());
        }
        String type = whole.getClass().getName();
        if (!type.startsWith("dev.seamline.core") && !type.startsWith("dev.seamline.testkit.store")) {
            return Stream.empty();
        }
        return Arrays.stream(whole.getClass().getDeclaredFields())
                .filter(field -> !Modifier.isStatic(field.getModifiers()))
                .map(field -> valueOf(field, whole));
    }

    private static Object valueOf(Field field, Object whole) {
        try {
            field.setAccessible(true);
            return field.get(whole);
        } catch (IllegalAccessException e) {
            throw new AssertionError(e);
        }
    }
}
