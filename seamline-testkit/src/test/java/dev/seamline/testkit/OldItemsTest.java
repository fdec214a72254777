package dev.seamline.testkit;

import static dev.seamline.testkit.StoredRecordsTest.restartWith;
import static org.assertj.core.api.Assertions.assertThat;

import dev.seamline.api.Game;
import dev.seamline.api.Rules;
import java.util.function.Function;

/** A unique item stays in the version that it was minted in until a handler updates it. */
class OldItemsTest {
    record Smith() {}

    record Forge(int damage) {}

    record Sword(int damage) {}

    static final class Later {
        record Sword(int least, int most) {}
    }

    private static final Game FIRST = Game.define("forge", rules -> {
        rules.record(Sword.class);
        rules.player(Smith.class, id -> new Smith())
                .onAction(Forge.class, (smith, forge) -> smith.wallet().mint(new Sword(forge.damage())));
    });

    private static void second(Rules rules) {
        Function<Sword, Later.Sword> upgrade = old -> new Later.Sword(old.damage(), 100 / old.damage());
        rules.record(Later.Sword.class).version(2).upgradeFrom(1, Sword.class, upgrade);
        rules.player(Smith.class, id -> new Smith());
    }

    @SimulatedTest
    void aStatusThatLosesAnItemToAFailedUpgradeHasANewVersion(Simulation sim) {
        TestClient ada = sim.start(FIRST, 1, 1).connect("ada");
        ada.act(new Forge(0));
        long version = ada.status().version();

        sim.expectFailures(failure -> failure.what().equals("upgrading an item"));
        restartWith(sim, Game.define("forge", OldItemsTest::second));
        sim.await(
                "the item is gone from the status",
                () -> ada.status().itemData().isEmpty());

        assertThat(ada.status().version()).isGreaterThan(version);
    }

    @SimulatedTest
    void aClientGetsEachAsItsUpgradeMakesItAndNoneWhoseUpgradeFails(Simulation sim) {
        TestClient ada = sim.start(FIRST, 1, 1).connect("ada");
        ada.act(new Forge(0));
        ada.act(new Forge(5));
        long version = ada.status().version();

        sim.expectFailures(failure -> failure.what().equals("upgrading an item"));
        restartWith(sim, Game.define("forge", OldItemsTest::second));
        sim.await("a new status", () -> ada.status().version() > version);

        assertThat(ada.status().items(Later.Sword.class).values()).containsExactly(new Later.Sword(5, 20));
        assertThat(ada.status().balances()).hasSize(2);
    }
}
