package dev.seamline.testkit;

import static dev.seamline.testkit.LobbyGame.MATCH_TIME;
import static dev.seamline.testkit.Market.race;
import static dev.seamline.testkit.Market.trader;
import static org.assertj.core.api.Assertions.assertThat;

import dev.seamline.api.EntityId;
import dev.seamline.api.Goods;
import dev.seamline.api.MatchResult;
import dev.seamline.api.MatchSettled;
import dev.seamline.api.Standing;
import dev.seamline.api.queue.Queues;
import dev.seamline.core.backend.Order;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class LeaversTest {
    private static List<String> outcomes(Simulation sim) {
        return sim.stored().results().get(0).players().stream()
                .map(Standing::outcome)
                .toList();
    }

    @SimulatedTest(seeds = 2)
    void aPlayerWhoQuitsEarlyIsALeaverAndIsNotPaid(Simulation sim) {
        TestClient ada = trader(sim.start(LobbyGame.PLAIN), "ada", 0);
        TestClient bob = trader(sim, "bob", 2);
        race(sim, ada, bob);
        sim.skip(Duration.ofSeconds(2));

        bob.crash();
        sim.skip(MATCH_TIME);

        assertThat(outcomes(sim)).containsExactly("stayed", "left");
        assertThat(sim.stored().balance(bob.id(), "cup")).isZero();
    }

    /** Any handler of a logout, a library's too, keeps the player awake for a while, which would hide a late notice. */
    @SimulatedTest
    void aLeaverIsReportedThoughNothingKeepsItFromGoingDormant(Simulation sim) {
        sim.start(Sandbox.game((rules, heroes) -> {
            heroes.onAction(
                    Sandbox.Go.class, (me, go) -> me.spawnMatch(new LobbyGame.Contest(), Map.of(me.id(), Goods.NONE)));
            LobbyGame.defineContests(rules);
        }));
        TestClient ada = sim.connect("ada");
        ada.act(new Sandbox.Go());
        sim.skip(Duration.ofSeconds(2));

        ada.crash();
        sim.skip(MATCH_TIME);

        assertThat(outcomes(sim)).containsExactly("left");
    }

    /** Not verified, since the simulator's checks expect a row for each player that has logged in. */
    @Test
    void aPlayerWhoIsErasedIsALeaver() {
        Simulation sim = new Simulation(1);
        TestClient ada = trader(sim.start(LobbyGame.PLAIN), "ada", 0);
        TestClient bob = trader(sim, "bob", 2);
        race(sim, ada, bob);
        sim.skip(Duration.ofSeconds(2));

        bob.crash();
        sim.order(Order.erase(bob.id()));
        sim.skip(MATCH_TIME);

        assertThat(outcomes(sim)).containsExactly("stayed", "left");
    }

    @SimulatedTest
    void aPlayerWhoIsLeftOutOfTheStandingsStillHearsOfTheEnd(Simulation sim) {
        TestClient ada = trader(sim.start(LobbyGame.PLAIN), "ada", 0);
        TestClient bob = trader(sim, "bob", 2);
        EntityId match = race(sim, ada, bob);

        sim.order(Order.settle(
                new MatchResult(match, "", "", 0, 0, List.of(new Standing(ada.id(), "win", 1, Goods.NONE)))));
        sim.skip(Duration.ofSeconds(1));

        assertThat(bob.events(MatchSettled.class)).containsExactly(new MatchSettled(match, "unlisted", 0, Goods.NONE));
        assertThat(bob.act(new Queues.JoinQueue("duo", List.of())).applied()).isTrue();
    }
}
