package dev.seamline.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.seamline.api.Game;
import dev.seamline.core.config.Limit;
import dev.seamline.core.port.Branch;
import dev.seamline.core.store.CommitReads;
import dev.seamline.core.store.CommitResult;
import dev.seamline.core.store.EntityRow;
import java.util.ArrayList;
import java.util.List;

class LargeFailoverTest {
    private static final int CHESTS = 400;
    private static final String CONTENTS = "x".repeat(60_000);

    record Hero(int level) {}

    record Chest(String contents) {}

    record Fill(int chests) {}

    private static final Game GAME = Game.define("chests", rules -> {
        var chests = rules.entity(Chest.class);
        chests.onSpawn(chest -> chest.set(new Chest(CONTENTS)));
        rules.player(Hero.class, id -> new Hero(1)).onAction(Fill.class, (hero, fill) -> {
            for (int i = 0; i < fill.chests(); i++) {
                hero.spawn(new Chest(""));
            }
        });
    });

    @SimulatedTest(seeds = 1)
    void theHeirTakesLargeEntitiesAFewMegabytesABatchWithoutAPause(Simulation sim) {
        // No survey but the one that follows the eviction can help.
        sim.limit(Limit.SURVEY_MS, 1_000).start(GAME, 2, 1);
        TestClient ada = sim.connect("ada");
        for (int i = 0; i < CHESTS / 50; i++) {
            ada.act(new Fill(50));
        }
        List<Long> loadedChars = new ArrayList<>();
        List<Long> loadedAtMs = new ArrayList<>();
        sim.store().tamper(batch -> {
            CommitResult result = sim.store().rows().commit(batch);
            long chars = result instanceof CommitReads reads
                    ? reads.rows().stream().mapToLong(EntityRow::chars).sum()
                    : 0;
            if (chars >= CONTENTS.length()) {
                loadedChars.add(chars);
                loadedAtMs.add(sim.store().nowMs());
            }
            return result;
        });

        sim.ownerOf(ada.id()).crash();
        sim.await(
                "all are loaded",
                () -> loadedChars.stream().mapToLong(chars -> chars).sum() >= CHESTS * 60_000L);

        assertThat(loadedChars).hasSizeBetween(6, 7).allMatch(chars -> chars < 4_400_000);
        assertThat(loadedAtMs.get(loadedAtMs.size() - 1) - loadedAtMs.get(0)).isLessThan(500);
        assertThat(sim.count(Branch.NODE_EVICTED)).isEqualTo(1);
    }
}
