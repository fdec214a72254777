package dev.seamline.testkit;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import dev.seamline.api.Entity;
import dev.seamline.api.EntityId;
import dev.seamline.api.Game;
import dev.seamline.api.Goods;
import dev.seamline.api.InvalidContentException;
import dev.seamline.api.MatchResult;
import dev.seamline.api.Rules;
import dev.seamline.api.Standing;
import dev.seamline.core.backend.Order;
import dev.seamline.core.backend.Reply;
import dev.seamline.core.feature.match.Replay;
import dev.seamline.core.port.Branch;
import dev.seamline.core.store.ContentStore;
import dev.seamline.core.store.Transfer;
import dev.seamline.testkit.sim.Cluster;
import dev.seamline.testkit.sim.SimServer;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.ToIntFunction;
import org.junit.jupiter.api.Test;

class ContentTest {
    record Price(String id, int price) {}

    record Prices(Map<String, Price> byId) {}

    record Taxed(String id, int price, int tax) {}

    record TaxedPrices(List<Taxed> rows) {}

    record Hero() {}

    record Sell() {}

    record Beg() {}

    record Duel() {}

    record Bout(int rounds, int purse) {}

    record Round() {}

    private final Simulation sim = new Simulation(1);

    /** A build whose sword costs 10 in the folder a, and 20 in b. */
    private static Game build(String folder) {
        return Game.define("shop", rules -> {
            rules.contentFolder("shop/" + folder)
                    .content(Prices.class, "prices.csv")
                    .makePublic()
                    .check((prices, check) -> check.require(prices.byId().containsKey("sword"), "There is no sword."));
            define(
                    rules,
                    entity -> requireNonNull(entity.content(Prices.class).byId().get("sword"))
                            .price());
        });
    }

    /** A build whose rows have gained a field. Its sword costs 30. */
    private static Game taxedBuild() {
        return Game.define("shop", rules -> {
            rules.contentFolder("shop/c").content(TaxedPrices.class, "prices.csv");
            define(
                    rules,
                    entity -> entity.content(TaxedPrices.class).rows().get(0).price());
        });
    }

    private static void define(Rules rules, ToIntFunction<Entity<?>> price) {
        rules.player(Hero.class, id -> new Hero())
                .onAction(Sell.class, (hero, sell) -> hero.wallet().grant("gold", price.applyAsInt(hero)))
                .onAction(Beg.class, (hero, beg) -> hero.wallet().grant("gold", 1))
                .onAction(Duel.class, (hero, duel) -> hero.spawnMatch(new Bout(0, 0), Map.of(hero.id(), Goods.NONE)));
        rules.match(Bout.class)
                .recorded()
                .onSpawn(bout -> bout.every(Duration.ofSeconds(5), new Round()))
                .onTimer(Round.class, (bout, round) -> {
                    bout.set(new Bout(bout.state().rounds() + 1, bout.state().purse() + price.applyAsInt(bout)));
                    if (bout.state().rounds() == 2) {
                        EntityId player = bout.players().get(0);
                        bout.finish(List.of(new Standing(
                                player, "win", 0, Goods.of("gold", bout.state().purse()))));
                    }
                });
    }

    private static Map<String, String> swordAt(int price) {
        return Map.of("prices.csv", "id,price\nsword," + price + "\n");
    }

    private long sell(TestClient client) {
        long before = client.balance("gold");
        assertThat(client.act(new Sell()).applied()).isTrue();
        return client.balance("gold") - before;
    }

    private ContentStore versions() {
        return sim.store().rows().content();
    }

    private void restart(int number, Game build) {
        SimServer server = sim.server(number);
        server.drain();
        sim.await("it has left", () -> !server.isUp());
        server.install(build);
        server.start();
        sim.skip(Duration.ofSeconds(1));
    }

    @Test
    void aPublicationReachesEveryNodeAndTheLedgerNamesWhatWasRead() {
        sim.start(build("a"));
        TestClient ada = sim.connect("ada", sim.server(1));
        TestClient bob = sim.connect("bob", sim.server(3));
        sell(ada);
        assertThat(sim.publishContent(swordAt(15))).isEqualTo(2);
        assertThat(sim.publishContent(swordAt(15))).isEqualTo(2);
        sell(ada);
        assertThatThrownBy(() -> sim.publishContent(Map.of("prices.csv", "id,price\naxe,1\n")))
                .isInstanceOf(InvalidContentException.class)
                .hasMessageContaining("prices.csv: There is no sword.");
        sim.skip(Duration.ofSeconds(1));
        assertThat(bob.content(Prices.class).byId()).containsValue(new Price("sword", 15));
        sell(bob);
        bob.act(new Beg());
        assertThat(sim.stored().ledger())
                .extracting(Transfer::amount, transfer -> transfer.cause().contentVersion())
                .containsExactly(tuple(10L, 1L), tuple(15L, 2L), tuple(15L, 2L), tuple(1L, 0L));
        sim.verify();
    }

    @Test
    void anEntityWaitsForANodeThatLagsBehindWhatItHasRead() {
        sim.start(build("a"), 2, 1);
        TestClient ada = sim.connect("ada", sim.server(1));
        sim.server(2).delayContent(Duration.ofSeconds(10));
        sim.server(1).publishContent(swordAt(15));
        sim.skip(Duration.ofSeconds(1));
        assertThat(sell(ada)).isEqualTo(15);
        assertThat(sell(sim.connect("bob", sim.server(2)))).isEqualTo(10);

        sim.server(1).crash();

        Reply gift = sim.order(Order.operate(ada.id(), "gift", Goods.NONE, Goods.of("gem", 1)));
        assertThat(sell(ada)).isEqualTo(15);
        assertThat(ada.balance("gem")).as(gift.toString()).isOne();
        assertThat(sim.count(Branch.CONTENT_AWAITED)).isPositive();
        sim.verify();
    }

    record Stall(String stock, int sales) {}

    record Open(int stalls) {}

    @Test
    void theTimersOfACrowdThatWaitsFireOnceItsNodeHasCaughtUpAndOthersAreServedMeanwhile() {
        int stalls = 5_000;
        sim.start(
                Game.define("shop", rules -> {
                    rules.contentFolder("shop/a").content(Prices.class, "prices.csv");
                    rules.player(Hero.class, id -> new Hero())
                            .onAction(Beg.class, (hero, beg) -> hero.wallet().grant("gold", 1))
                            .onAction(Open.class, (hero, open) -> {
                                for (int i = 0; i < open.stalls(); i++) {
                                    hero.spawn(new Stall("x".repeat(4_000), 0));
                                }
                            });
                    rules.entity(Stall.class)
                            .onSpawn(stall -> {
                                stall.content(Prices.class);
                                stall.after(Duration.ofSeconds(5), new Round());
                            })
                            .onTimer(
                                    Round.class,
                                    (stall, round) -> stall.wallet().grant("rent", 1));
                }),
                2,
                1);
        TestClient ada = sim.connect("ada", sim.server(1));
        sim.server(2).delayContent(Duration.ofSeconds(15));
        sim.server(1).publishContent(swordAt(15));
        sim.skip(Duration.ofSeconds(1));
        ada.act(new Open(stalls));
        sim.server(1).crash();
        sim.skip(Duration.ofSeconds(6));

        assertThat(sim.connect("bob", sim.server(2)).act(new Beg()).applied()).isTrue();
        assertThat(sim.stored().supply("rent")).isZero();
        sim.skip(Duration.ofSeconds(15));
        assertThat(sim.stored().supply("rent")).isEqualTo(stalls);
    }

    @Test
    void anEntityIsNotHandedToANodeThatLagsBehindIt() {
        sim.start(build("a"), 2, 1);
        TestClient ada = sim.connect("ada", sim.server(1));
        sim.server(2).delayContent(Duration.ofSeconds(8));
        sim.server(1).publishContent(swordAt(15));
        sim.skip(Duration.ofSeconds(1));
        sell(ada);
        sim.server(1).drain();
        sim.skip(Duration.ofSeconds(2));

        assertThat(sell(ada)).isEqualTo(15);
        assertThat(sim.ownerOf(ada.id())).isSameAs(sim.server(1));
        sim.await("she has moved", () -> !sim.server(1).isUp());
        assertThat(sell(ada)).isEqualTo(15);
        sim.verify();
    }

    @Test
    void aBuildsFilesLeadUntilSomebodyPublishesByHand() {
        TestClient ada = sim.start(build("a"), 1, 1).connect("ada");
        restart(1, build("a"));
        assertThat(versions().current()).isEqualTo(1);
        restart(1, build("b"));
        assertThat(sell(ada)).isEqualTo(20);
        restart(1, build("a"));
        assertThat(sell(ada)).isEqualTo(10);

        long byHand = sim.publishContent(swordAt(15));
        for (String folder : List.of("a", "b")) {
            restart(1, build(folder));
            assertThat(sell(ada)).isEqualTo(15);
        }
        assertThatThrownBy(() -> restart(1, taxedBuild()))
                .hasMessageContainingAll("row 1, tax: The column is missing", "content publish FOLDER");
        assertThat(versions().current()).isEqualTo(byHand);
        sim.server(1).publishContent(Map.of("prices.csv", "id,price,tax\nsword,31,1\n"));
        sim.server(1).start();
        assertThat(sell(ada)).isEqualTo(31);
    }

    @Test
    void buildsLeadAgainOnceOneShipsWhatWasPublishedByHand() {
        TestClient ada = sim.start(build("a"), 1, 1).connect("ada");
        sim.publishContent(swordAt(20));
        restart(1, build("b"));
        restart(1, taxedBuild());
        assertThat(sell(ada)).isEqualTo(30);
    }

    @Test
    void buildsLeadAgainAfterARestoreAndARollbackToTheBuildThatShippedIt() {
        TestClient ada = sim.start(build("a"), 1, 1).connect("ada");
        restart(1, build("b"));
        sim.publishContent(swordAt(10));
        restart(1, build("a"));

        restart(1, build("b"));
        assertThat(sell(ada)).as("with the build whose files were taken back").isEqualTo(10);
        restart(1, taxedBuild());
        assertThat(sell(ada)).isEqualTo(30);
    }

    @Test
    void anOldBuildThatRestartsInARollingUpgradeTakesNothingBack() {
        sim.start(build("a"), 2, 1);
        restart(1, build("b"));
        restart(2, build("a"));
        assertThat(sell(sim.connect("ada", sim.server(2)))).isEqualTo(20);
        assertThat(versions().current()).isEqualTo(2);
    }

    @Test
    void anOldBuildThatCannotReadTheNewContentSaysSoAndGoesOnWithItsOwn() {
        sim.start(build("a"), 3, 1);
        assertThatThrownBy(() -> restart(1, taxedBuild()))
                .isInstanceOf(SimulationFailure.class)
                .hasMessageContainingAll("reading the content", "There is no column 'tax'");
        sim.expectFailures(failure -> failure.cause() instanceof InvalidContentException);
        restart(2, build("a"));
        TestClient ada = sim.connect("ada", sim.server(1));
        assertThat(sell(ada)).isEqualTo(30);
        assertThat(sell(sim.connect("bob", sim.server(2)))).isEqualTo(10);

        sim.server(1).crash();
        assertThat(sell(ada)).isEqualTo(10);
        assertThat(versions().current()).isEqualTo(2);
        sim.verify();
    }

    @Test
    void aMatchReplaysWithEachVersionThatItPlayedWith() {
        Game game = build("a");
        sim.start(game).connect("ada").act(new Duel());
        sim.skip(Duration.ofSeconds(6));
        sim.publishContent(swordAt(15));
        sim.await("it ends", () -> !sim.stored().results().isEmpty());
        sim.publishContent(swordAt(99));

        MatchResult result = sim.stored().results().get(0);
        assertThat(sim.stored().ledger())
                .extracting(Transfer::amount, transfer -> transfer.cause().contentVersion())
                .containsExactly(tuple(25L, 2L));
        var pages = sim.store().rows().pages(result.match());
        assertThat(Replay.of(Cluster.rulesOf(game), result, pages, versions()::files)
                        .mismatch())
                .isNull();
        assertThat(Replay.of(
                                Cluster.rulesOf(game),
                                result,
                                pages,
                                any -> versions().files(2))
                        .mismatch())
                .startsWith("The log leads to");
        assertThat(Replay.of(Cluster.rulesOf(taxedBuild()), result, pages, versions()::files)
                        .mismatch())
                .contains("cannot read the content of step 2");
    }
}
