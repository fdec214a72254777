package dev.seamline.testkit;

import static dev.seamline.testkit.Market.COIN;
import static dev.seamline.testkit.Market.trader;
import static org.assertj.core.api.Assertions.assertThat;

import dev.seamline.api.EntityId;
import dev.seamline.api.Game;
import dev.seamline.api.Goods;
import dev.seamline.api.MatchResult;
import dev.seamline.api.Standing;
import dev.seamline.core.backend.OperationResult;
import dev.seamline.core.backend.Order;
import dev.seamline.core.backend.Reply;
import dev.seamline.core.config.Limit;
import dev.seamline.core.config.WorkLimit;
import dev.seamline.core.feature.audit.Audit;
import dev.seamline.core.store.CommitReads;
import dev.seamline.core.store.CommitResult;
import dev.seamline.core.store.OutboxEvent;
import dev.seamline.core.store.RowVisitor;
import dev.seamline.protocol.Json;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** What a studio's backend asks of the owners. */
class OrdersTest {
    private static final Game GAME = Market.game(races -> {});
    private static final EntityId BOB = EntityId.player("bob");

    private static Order purchase(EntityId player, String key, long coins) {
        return Order.operate(player, key, Goods.of(COIN, coins), Goods.of("gem", 5));
    }

    private static Order result(long coins) {
        return result("m1", coins, List.of(BOB));
    }

    private static Order result(String match, long coins, List<EntityId> winners) {
        List<Standing> players = winners.stream()
                .map(winner -> new Standing(winner, "win", 1, Goods.of(COIN, coins)))
                .toList();
        return Order.settle(new MatchResult(EntityId.of(Order.OUTSIDE_MATCH, match), "1", "a", 0, 9, players));
    }

    @SimulatedTest
    void playersWhoAreOnlineGetTheRewardsOfAnOutsideMatchWithoutASurvey(Simulation sim) {
        sim.limit(Limit.SURVEY_MS, 2_000).start(GAME);
        List<TestClient> players =
                IntStream.range(0, 3).mapToObj(i -> trader(sim, "p" + i, i)).toList();

        for (int match = 1; match <= 3; match++) {
            sim.order(
                    result("m" + match, 1, players.stream().map(TestClient::id).toList()));
            sim.skip(Duration.ofMillis(100));

            Map<String, Long> due = Map.of(COIN, 10L + match);
            assertThat(players).allMatch(player -> player.status().balances().equals(due));
        }
    }

    @Test
    void manyLongInboxesAreFoldedWithoutBeingReadAgainAndAgain() {
        Simulation sim = new Simulation(1).limit(Limit.BATCH_ROWS, 256).start(GAME, 1, 1);
        List<EntityId> sleepers =
                IntStream.range(0, 60).mapToObj(i -> EntityId.player("s" + i)).toList();
        IntStream.range(0, 100).forEach(match -> sim.order(result("m" + match, 1, sleepers)));
        AtomicLong read = new AtomicLong();
        sim.store().tamper(batch -> {
            CommitResult result = sim.store().rows().commit(batch);
            read.addAndGet(((CommitReads) result).messages().size());
            return result;
        });

        sim.await(
                "all are folded",
                () -> sleepers.stream()
                        .map(sim.store().rows()::row)
                        .allMatch(row -> row != null && row.content().wallet().contains("100")));

        sim.skip(Duration.ofMillis(200));

        assertThat(read.get()).isBetween(6_000L, 9_000L);
        assertThat(sleepers)
                .as("dormant again")
                .allMatch(sleeper -> sim.stored().row(sleeper).owner() == null);
    }

    @SimulatedTest
    void anOperationGoesThroughTheOwnerOncePerKeyAndARefusalIsKept(Simulation sim) {
        TestClient ada = trader(sim.start(GAME), "ada", 0);

        assertThat(Stream.of(
                                purchase(ada.id(), "a", 8),
                                purchase(ada.id(), "a", 8),
                                purchase(ada.id(), "a", 1),
                                purchase(ada.id(), "b", 8))
                        .map(order -> sim.order(order).status()))
                .containsExactly(Reply.Status.DONE, Reply.Status.REPEATED, Reply.Status.CONFLICT, Reply.Status.REFUSED);
        ada.act(new Market.Earn(COIN, 100));

        assertThat(sim.order(purchase(ada.id(), "b", 8)).json()).contains("Not enough coin: 8 needed, 2 held.");
        assertThat(ada.status().balances()).isEqualTo(Map.of(COIN, 102L, "gem", 5L));
    }

    @SimulatedTest(seeds = 5)
    void aHundredEqualResultsPayOnceAndTheRewardCanBeSpentAtOnce(Simulation sim) {
        sim.start(GAME);
        List<CompletableFuture<Reply>> replies =
                Stream.generate(() -> sim.backend().send(result(7))).limit(100).toList();
        sim.skip(Duration.ofMillis(sim.random().nextInt(10)));
        sim.server(1).crash();
        sim.await("all are answered", () -> sim.backend().unanswered().isEmpty());

        assertThat(replies)
                .filteredOn(reply -> reply.join().status() != Reply.Status.REPEATED)
                .hasSizeLessThanOrEqualTo(1);
        assertThat(sim.order(purchase(BOB, "a", 7)).status()).isEqualTo(Reply.Status.DONE);
        assertThat(sim.stored().supply(COIN)).isZero();
        sim.skip(Duration.ofSeconds(1));
        assertThat(sim.store().rows().row(result(7).entity())).isNull();
        assertThat(sim.order(result(8)).status()).isEqualTo(Reply.Status.CONFLICT);
    }

    @SimulatedTest
    void aReversalPaysTheDebitBackAndTakesOnlyWhatIsLeft(Simulation sim) {
        TestClient ada = trader(sim.start(GAME), "ada", 0);
        sim.order(purchase(ada.id(), "a", 8));
        ada.act(new Market.Give(trader(sim, "eve", 1).id(), Goods.of("gem", 2)));

        Reply reversal = sim.order(Order.reverse(ada.id(), "a"));

        assertThat(Json.LENIENT.readValue(reversal.json(), OperationResult.class))
                .isEqualTo(new OperationResult(Goods.of("gem", 3), Goods.of(COIN, 8), Goods.of("gem", 2), null));
        assertThat(sim.order(Order.reverse(ada.id(), "a")))
                .isEqualTo(new Reply(Reply.Status.REPEATED, reversal.json()));
        assertThat(sim.order(Order.reverse(ada.id(), "unknown")).status()).isEqualTo(Reply.Status.NOT_FOUND);
        assertThat(sim.order(purchase(ada.id(), "unknown", 1)).json()).contains("reversed before it came");
        assertThat(ada.status().balances()).isEqualTo(Map.of(COIN, 10L));
    }

    @SimulatedTest
    void noKeyOfTheGameCanUseUpOneOfTheBackend(Simulation sim) {
        sim.start(Game.define(
                "keys",
                rules -> rules.player(Market.Trader.class, id -> new Market.Trader())
                        .action(Market.Spend.class)
                        .oncePer((me, claim) -> claim.asset())
                        .run((me, claim) -> {})));
        TestClient ada = sim.connect("ada");

        assertThat(Stream.of("api/operation/a", "game/api/operation/a"))
                .allMatch(key -> ada.act(new Market.Spend(key)).applied());
        assertThat(sim.order(Order.operate(ada.id(), "a", Goods.NONE, Goods.of(COIN, 1)))
                        .status())
                .isEqualTo(Reply.Status.DONE);
    }

    @SimulatedTest
    void anEventIsStoredWithItsCauseOrNotAtAll(Simulation sim) {
        sim.expectFailures(failure -> failure.limit() == WorkLimit.AMOUNT);
        TestClient ada = trader(sim.start(GAME), "ada", 0);
        ada.act(new Market.Earn(COIN, Goods.MAX_AMOUNT));
        List<String> events = new ArrayList<>();

        sim.store().rows().scan(new RowVisitor() {
            @Override
            public void outbox(OutboxEvent event) {
                events.add(event.type() + event.json());
            }
        });

        assertThat(events).containsExactly("Receipt{\"coins\":10}");
    }

    @Test
    void erasingBurnsAPlayersGoodsAndOthersForgetItsName() {
        Simulation sim = new Simulation(1).start(GAME);
        TestClient ada = trader(sim, "ada", 0);
        ada.act(new Market.Deposit("guild", Goods.of(COIN, 4)));
        EntityId vault = EntityId.of("Vault", "guild");

        sim.order(Order.erase(ada.id()));
        sim.order(Order.forget(vault, ada.id(), EntityId.player("somebody")));
        sim.skip(Duration.ofSeconds(1));

        assertThat(ada.process().machine().isClosed()).isTrue();
        assertThat(sim.store().rows().row(ada.id())).isNull();
        assertThat(sim.stored().state(vault, Market.Vault.class).members())
                .containsExactly(EntityId.player("somebody"));
        assertThat(sim.stored().supply(COIN)).isEqualTo(4);
        assertThat(Audit.of(sim.store().rows()).violations()).isEmpty();
    }
}
