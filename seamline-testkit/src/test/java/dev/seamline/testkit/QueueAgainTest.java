package dev.seamline.testkit;

import static dev.seamline.testkit.LobbyGame.READY_TIME;
import static dev.seamline.testkit.Market.last;
import static org.assertj.core.api.Assertions.assertThat;

import dev.seamline.api.MatchLeft;
import dev.seamline.api.MatchSettled;
import dev.seamline.api.Terrain;
import dev.seamline.api.queue.Queues;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A player whose ready check has failed, or who is out of its match, gets to play again. */
class QueueAgainTest {
    private static final Queues.JoinQueue JOIN = new Queues.JoinQueue("duo", List.of());

    record Royale() {}

    record Out() {}

    @SimulatedTest
    void aPlayerKeepsItsPlaceThoughItsBagHasNoRoomForTheFee(Simulation sim) {
        sim.start(LobbyGame.with((rules, members) -> members.bag(1)));
        TestClient ada = sim.connect("ada");
        ada.act(new Market.Earn(Market.COIN, 3));
        List<TestClient> others = LobbyGame.members(sim, "bob", "eve");
        ada.act(JOIN);
        assertThat(ada.act(new Market.Earn("ore", 1)).applied()).isTrue();
        others.get(0).act(JOIN);
        sim.skip(Duration.ofSeconds(1));

        others.get(0).act(new Queues.LeaveQueue("duo"));
        sim.skip(Duration.ofSeconds(1));

        assertThat(ada.events(Queues.QueueLeft.class)).isEmpty();
        others.get(1).act(JOIN);
        sim.skip(Duration.ofSeconds(1));
        for (TestClient player : List.of(ada, others.get(1))) {
            player.act(new Queues.AcceptMatch(
                    last(sim, player, Queues.MatchFound.class).readyCheck()));
        }
        sim.await(
                "the match starts", () -> !ada.events(Queues.MatchStarted.class).isEmpty());
    }

    @ParameterizedTest
    @ValueSource(strings = {"leaves the space", "is in review", "is released"})
    void aPlayerWhoIsOutQueuesBeforeItsMatchIsSettled(String how) {
        Queues.Mode mode = new Queues.Mode("duo", 2, Market.FEE, READY_TIME, parties -> new Royale());
        Simulation sim = new Simulation(1).start(LobbyGame.of(List.of(mode), (rules, members) -> {
            var royales = rules.match(Royale.class).onReview((match, played) -> {});
            royales.onMessage(Out.class, (match, out, delivery) -> {
                if (how.equals("is in review")) {
                    match.finish(List.of());
                } else {
                    match.send(delivery.sender(), new MatchLeft(match.id()));
                }
            });
            if (!how.equals("is released")) {
                royales.space(30, 30, Terrain.OPEN)
                        .onSpawn(match -> match.players().forEach(each -> match.admit(each, match.at(5, 5))));
            }
            members.onAction(Market.Point.class, (me, point) -> me.send(point.race(), new Out()));
        }));
        List<TestClient> players = LobbyGame.members(sim, "ada", "bob");
        TestClient ada = players.get(0);
        var match = Market.race(sim, ada, players.get(1));
        sim.skip(Duration.ofSeconds(1));
        assertThat(ada.act(JOIN).reason()).isEqualTo("The player is in a match.");

        ada.act(how.equals("leaves the space") ? new Market.Leap(HandoffGame.EAST) : new Market.Point(match));
        sim.skip(Duration.ofSeconds(1));

        assertThat(ada.act(JOIN).reason()).isEmpty();
        assertThat(players.get(1).act(JOIN).applied()).isEqualTo(how.equals("is in review"));
        assertThat(ada.events(MatchSettled.class)).isEmpty();
    }
}
