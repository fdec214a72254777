package dev.seamline.examples;

import static org.assertj.core.api.Assertions.assertThat;

import dev.seamline.api.Game;
import dev.seamline.api.RecordName;
import dev.seamline.testkit.SimulatedTest;
import dev.seamline.testkit.Simulation;
import dev.seamline.testkit.TestClient;
import java.util.List;

/** The examples of docs/records.md. */
class RecordsExampleTest {
    enum OldRank {
        NOVICE
    }

    enum Rank {
        RECRUIT
    }

    record OldGear(String name, int level) {}

    record Gear(String name, int power) {}

    record FirstHero(int gold, String email, OldRank rank, List<OldGear> bag) {}

    record Hero(int coins, Rank rank, List<Gear> bag) {}

    @RecordName("Sword")
    record OldSword(int damage) {}

    record Sword(int damage, int durability) {}

    private static final Game FIRST = Game.define("saga", rules -> {
        rules.record(OldSword.class);
        rules.player(FirstHero.class, id -> new FirstHero(500, "a@b", OldRank.NOVICE, List.of(new OldGear("axe", 2))))
                .onSpawn(hero -> hero.wallet().mint(new OldSword(7)));
    });

    private static final Game THIRD = Game.define("saga", rules -> {
        rules.player(Hero.class, id -> new Hero(0, Rank.RECRUIT, List.of()));
        rules.record(Hero.class)
                .version(3)
                .renameFrom(1, "gold", "coins")
                .dropFrom(1, "email")
                .renameFrom(2, Rank.class, "NOVICE", "RECRUIT")
                .convertFrom(2, OldGear.class, Gear.class, old -> new Gear(old.name(), old.level() * 10));
        rules.record(Sword.class).version(2).upgradeFrom(1, OldSword.class, old -> new Sword(old.damage(), 100));
    });

    @SimulatedTest
    void aPlayerOfTheFirstBuildComesBackWhole(Simulation sim) {
        TestClient ada = sim.start(FIRST, 1, 1).connect("ada");

        sim.server(1).install(THIRD);
        sim.server(1).crash();
        sim.server(1).start();
        sim.await("the new state arrives", () -> ada.status().stateJson().contains("coins"));

        assertThat(ada.status().state(Hero.class)).isEqualTo(new Hero(500, Rank.RECRUIT, List.of(new Gear("axe", 20))));
        assertThat(ada.status().items(Sword.class).values()).containsExactly(new Sword(7, 100));
    }
}
