package dev.seamline.testkit;

import static dev.seamline.testkit.Market.COIN;
import static org.assertj.core.api.Assertions.assertThat;

import dev.seamline.api.EntityId;
import dev.seamline.api.Game;
import dev.seamline.api.Goods;
import dev.seamline.api.MatchResult;
import dev.seamline.api.Standing;
import dev.seamline.client.ClientListener;
import dev.seamline.core.backend.Order;
import dev.seamline.core.backend.Reply;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What becomes of goods and calls for the pseudonym that has taken an erased player's place. */
class ErasedPlayersTest {
    private static final EntityId PSEUDONYM = EntityId.player("erased-0b9c1a52-6a0e-4c1f-9d57-3f2f6f0c8e11");
    private static final Goods PRIZE = Goods.of(COIN, 4);

    record Award(EntityId to) {}

    record Stake(EntityId player) {}

    record Wager() {}

    private static final Game GAME = LobbyGame.with((rules, members) -> {
        members.onAction(Award.class, (me, award) -> me.award(award.to(), PRIZE))
                .onAction(Stake.class, (me, stake) -> me.spawnMatch(new Wager(), Map.of(stake.player(), PRIZE)));
        rules.match(Wager.class).onSpawn(wager -> wager.voidAndRefund("Called off."));
    });

    @ParameterizedTest
    @ValueSource(strings = {"award", "refund", "reward"})
    void goodsForAPseudonymGoToTheLostAndFound(String how) {
        Simulation sim = new Simulation(1).start(GAME);
        TestClient ada = Market.trader(sim, "ada", 0);

        switch (how) {
            case "award" -> ada.act(new Award(PSEUDONYM));
            case "refund" -> ada.act(new Stake(PSEUDONYM));
            default ->
                sim.order(Order.settle(new MatchResult(
                        EntityId.of(Order.OUTSIDE_MATCH, "m"),
                        "1",
                        "a",
                        0,
                        9,
                        List.of(new Standing(PSEUDONYM, "win", 1, PRIZE)))));
        }
        sim.skip(Duration.ofSeconds(75));

        assertThat(sim.store().rows().row(PSEUDONYM)).isNull();
        assertThat(sim.stored().balance(EntityId.LOST_AND_FOUND, COIN)).isEqualTo(4);
        sim.verify();
    }

    @SimulatedTest
    void aCreditToAPseudonymIsRefusedWithTheCause(Simulation sim) {
        Reply reply = sim.start(GAME).order(Order.operate(PSEUDONYM, "k", Goods.NONE, PRIZE));
        sim.skip(Duration.ofSeconds(11));

        assertThat(reply.status()).isEqualTo(Reply.Status.REFUSED);
        assertThat(reply.json()).contains("erased");
        assertThat(sim.store().rows().row(PSEUDONYM)).isNull();
    }

    @SimulatedTest
    void nobodyLogsInAsAPseudonymButANameThatOnlyStartsLikeOneIsAPlayer(Simulation sim) {
        TestClient intruder = sim.start(GAME)
                .client(PSEUDONYM.name(), new ClientListener() {})
                .start();
        Market.trader(sim, "ada", 0).act(new Award(EntityId.player("erased-hero")));
        intruder.crash();

        assertThat(sim.stored().exists(PSEUDONYM)).isFalse();
        assertThat(sim.connect("erased-hero").balance(COIN)).isEqualTo(4);
    }
}
