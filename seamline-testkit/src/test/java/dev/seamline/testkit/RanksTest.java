package dev.seamline.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.seamline.api.EntityId;
import dev.seamline.api.Goods;
import dev.seamline.api.MatchResult;
import dev.seamline.api.MatchSettled;
import dev.seamline.api.PlayerRules;
import dev.seamline.api.Standing;
import dev.seamline.api.Visibility;
import dev.seamline.core.backend.Order;
import java.util.List;

/** The manual's example of components. */
class RanksTest {
    record Rating(int mmr) {}

    record Rank(String title) {}

    static void addRanks(PlayerRules<?> heroes) {
        heroes.component(new Rating(1000));
        heroes.component(new Rank("bronze"), Visibility.PUBLIC);
        heroes.onMessage(MatchSettled.class, (hero, match) -> {
            int mmr = hero.get(Rating.class).mmr() + (match.outcome().equals("win") ? 25 : -25);
            hero.put(new Rating(mmr));
            hero.put(new Rank(mmr > 1000 ? "silver" : "bronze"));
        });
    }

    @SimulatedTest
    void aRewardThatBringsAPlayerToLifeFindsItsComponents(Simulation sim) {
        sim.start(LobbyGame.with((rules, heroes) -> addRanks(heroes)));
        EntityId ada = EntityId.player("ada");

        sim.order(Order.settle(new MatchResult(
                EntityId.of(Order.OUTSIDE_MATCH, "m"),
                "",
                "",
                0,
                0,
                List.of(new Standing(ada, "win", 1, Goods.NONE)))));
        TestClient client = sim.connect("ada");

        sim.await("she is promoted", () -> client.status().component(Rank.class).equals(new Rank("silver")));
        assertThat(sim.stored().component(ada, Rating.class)).isEqualTo(new Rating(1025));
    }
}
