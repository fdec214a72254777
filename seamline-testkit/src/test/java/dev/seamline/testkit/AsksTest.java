package dev.seamline.testkit;

import static dev.seamline.testkit.ShopGame.GAME;
import static dev.seamline.testkit.ShopGame.GOLD;
import static dev.seamline.testkit.ShopGame.PRICE;
import static dev.seamline.testkit.ShopGame.SWORD;
import static dev.seamline.testkit.ShopGame.buyer;
import static dev.seamline.testkit.ShopGame.shopAwayFrom;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.seamline.api.EntityId;
import dev.seamline.api.Game;
import dev.seamline.api.Goods;
import dev.seamline.api.Player;
import dev.seamline.api.Position;
import dev.seamline.api.ReturnCause;
import dev.seamline.api.Standing;
import dev.seamline.client.ActionResult;
import dev.seamline.client.ClientListener;
import dev.seamline.client.PendingAction;
import dev.seamline.client.PlayerStatus;
import dev.seamline.core.backend.Order;
import dev.seamline.core.feature.match.Replay;
import dev.seamline.core.store.Batch;
import dev.seamline.protocol.Outcome;
import dev.seamline.testkit.ShopGame.Bought;
import dev.seamline.testkit.ShopGame.Buy;
import dev.seamline.testkit.ShopGame.Buyer;
import dev.seamline.testkit.ShopGame.Purchase;
import dev.seamline.testkit.ShopGame.Refused;
import dev.seamline.testkit.ShopGame.Shop;
import dev.seamline.testkit.sim.Cluster;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What an ask does for a game, when nothing goes wrong around it. */
class AsksTest {
    private static final EntityId SHOP = EntityId.of("Shop", "main");

    record Go() {}

    record Mine(String word) {}

    record Agent(int swords) {}

    record Errand(EntityId shop, boolean thenEnd) {}

    record Ring() {}

    record Drop() {}

    record Take() {}

    record Taken() {}

    record Duel(int bets) {}

    record Bet() {}

    @SimulatedTest
    void theAnswerIsTheShopsResultAndComesWithTheGoodsAndTheReplyHandlersEffects(Simulation sim) {
        TestClient ada = buyer(sim.start(GAME, 2, 1), "ada", 100);
        EntityId shop = shopAwayFrom(sim, ada);

        ActionResult answer = ada.act(new Buy(shop, SWORD));

        assertThat(answer.result(Bought.class)).isEqualTo(new Bought(9));
        assertThat(new Goods(ada.status().balances()))
                .isEqualTo(Goods.of(GOLD, 70).and(SWORD, 1));
        assertThat(ada.status().state(Buyer.class).purchases()).isEqualTo(1);
        assertThat(sim.stored().balance(shop, GOLD)).isEqualTo(PRICE);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            nothing | REJECTED | REJECTED      | We have none.
            dear    | REJECTED | TOO_FEW_GOODS | Not enough gem: 2 needed, 0 held.
            broken  | FAILED   | FAILED        | The rule failed. The server's log has the cause.
            """)
    void aRefusalIsTheAnswerAndTheGoodsAreBackByThen(String ware, Outcome outcome, ReturnCause cause, String reason) {
        for (int servers : List.of(1, 2)) {
            Simulation sim = new Simulation(1).start(GAME, servers, 1);
            sim.expectFailures(
                    failure -> outcome == Outcome.FAILED && failure.what().equals("ask Purchase"));
            TestClient ada = buyer(sim, "ada", 100);
            EntityId shop = servers == 1 ? SHOP : shopAwayFrom(sim, ada);

            assertThat(ada.act(new Buy(shop, ware))).isEqualTo(new ActionResult(outcome, reason));

            assertThat(new Goods(ada.status().balances())).isEqualTo(Goods.of(GOLD, 100));
            sim.verify();
            assertThat(ada.events(Refused.class)).containsExactly(new Refused(cause, reason, Goods.of(GOLD, PRICE)));
            assertThat(sim.stored().state(shop, Shop.class).stock()).isEqualTo(10);
        }
    }

    @Test
    void ofAThousandBuyersForTenSwordsTenHaveBoughtAndNobodyElseHasPaid() {
        Simulation sim = new Simulation(1).start(GAME, 3, 1);
        List<TestClient> buyers = IntStream.range(0, 1_000)
                .mapToObj(i -> {
                    sim.backend().send(Order.operate(EntityId.player("b" + i), "k", Goods.NONE, Goods.of(GOLD, 100)));
                    return sim.client("b" + i, new ClientListener() {}).start();
                })
                .toList();
        sim.await("all are paid", () -> sim.backend().unanswered().isEmpty());
        List<PendingAction> actions =
                buyers.stream().map(buyer -> buyer.send(new Buy(SHOP, SWORD))).toList();

        List<Integer> left = new ArrayList<>();
        for (int i = 0; i < buyers.size(); i++) {
            TestClient buyer = buyers.get(i);
            ActionResult answer = buyer.await(actions.get(i));
            if (answer.outcome() == Outcome.APPLIED) {
                left.add(answer.result(Bought.class).left());
                assertThat(new Goods(buyer.status().balances()))
                        .isEqualTo(Goods.of(GOLD, 70).and(SWORD, 1));
            } else {
                assertThat(answer).isEqualTo(new ActionResult(Outcome.REJECTED, "Sold out."));
                assertThat(new Goods(buyer.status().balances())).isEqualTo(Goods.of(GOLD, 100));
            }
        }

        assertThat(left).containsExactlyInAnyOrder(0, 1, 2, 3, 4, 5, 6, 7, 8, 9);
        assertThat(sim.stored().balance(SHOP, GOLD)).isEqualTo(10 * PRICE);
        sim.verify();
    }

    @Test
    void aQuickPurchaseShowsAsOneChange() {
        Simulation sim = new Simulation(1).start(GAME, 2, 1);
        EntityId shop = shopAwayFrom(sim, buyer(sim, "ada", 100));
        List<Map<String, Long>> shown = new ArrayList<>();
        TestClient ada = sim.client("ada", new ClientListener() {
                    @Override
                    public void onStatus(PlayerStatus status) {
                        shown.add(status.balances());
                    }
                })
                .start();
        sim.await("it has logged in again", () -> !shown.isEmpty());
        sim.skip(Duration.ofMillis(20));

        ada.act(new Buy(shop, SWORD));

        assertThat(shown).containsExactly(Map.of(GOLD, 100L), Map.of(GOLD, 70L, SWORD, 1L));
    }

    @Test
    void onOneNodeTheAskAndItsAnswerShareOneBatchAndNeedNoMessageRow() {
        Simulation sim = new Simulation(1).start(GAME, 1, 1);
        TestClient ada = buyer(sim, "ada", 100);
        ada.act(new Buy(SHOP, SWORD));
        List<Batch> writing = new ArrayList<>();
        sim.store().holdCommits(batch -> {
            if (!batch.writes().transfers().isEmpty()) {
                writing.add(batch);
            }
            return false;
        });

        ada.act(new Buy(SHOP, SWORD));

        assertThat(writing)
                .singleElement()
                .satisfies(batch -> assertThat(batch.writes().sent()).isEmpty());
    }

    @SimulatedTest
    void goodsThatDoNotFitInTheBagArePending(Simulation sim) {
        TestClient ada = buyer(sim.start(ShopGame.with((rules, buyers) -> buyers.bag(1))), "ada", 60);

        assertThat(ada.act(new Buy(SHOP, SWORD)).outcome()).isEqualTo(Outcome.APPLIED);

        assertThat(ada.balance(SWORD)).isZero();
        ada.act(new Buy(SHOP, SWORD));
        assertThat(ada.balance(SWORD)).isEqualTo(2);
    }

    @SimulatedTest
    void aReplyHandlerThatThrowsChangesNeitherTheAnswerNorTheGoods(Simulation sim) {
        TestClient ada = buyer(sim.start(GAME), "ada", 100);
        sim.expectFailures(failure -> failure.what().equals("reply Bought"));

        assertThat(ada.act(new Buy(SHOP, "curse")).result(Bought.class)).isEqualTo(new Bought(9));

        assertThat(new Goods(ada.status().balances()))
                .isEqualTo(Goods.of(GOLD, 70).and("curse", 1));
        assertThat(ada.status().state(Buyer.class).purchases()).isZero();
    }

    @SimulatedTest
    void anActionsOwnReplyStandsUnlessTheAskIsRefused(Simulation sim) {
        sim.start(ShopGame.with((rules, buyers) -> buyers.onAction(Mine.class, (me, mine) -> {
            me.reply(mine);
            me.ask(SHOP, new Purchase(mine.word()), Goods.of(GOLD, PRICE));
        })));
        TestClient ada = buyer(sim, "ada", 100);

        assertThat(ada.act(new Mine(SWORD)).result(Mine.class)).isEqualTo(new Mine(SWORD));
        assertThat(ada.act(new Mine("nothing")).detail()).isEqualTo("We have none.");
        assertThat(ada.status().state(Buyer.class).purchases()).isEqualTo(1);
    }

    private static String ring(Player<Buyer> wearer) {
        return wearer.wallet().items(Ring.class).keySet().iterator().next();
    }

    /** Each player wears a ring. */
    private static Game onGo(Consumer<Player<Buyer>> handler) {
        return ShopGame.with((rules, buyers) -> {
            rules.record(Ring.class);
            buyers.component(new Mine(""));
            buyers.onSpawn(me -> me.wallet().lock(me.wallet().mint(new Ring())))
                    .onAction(Go.class, (me, go) -> handler.accept(me));
        });
    }

    @SimulatedTest
    void aLockedItemCannotBeOffered(Simulation sim) {
        sim.start(onGo(me -> me.ask(SHOP, new Purchase(SWORD), Goods.item(ring(me)))));

        assertThat(sim.connect("ada").act(new Go()).detail()).contains("locked");
    }

    static Stream<Named<Consumer<Player<Buyer>>>> otherChanges() {
        return Stream.of(
                Named.of("state", me -> me.set(new Buyer(7))),
                Named.of("wallet", me -> me.wallet().spend(GOLD, 1)),
                Named.of("lock", me -> me.wallet().unlock(ring(me))),
                Named.of("component", me -> me.put(new Mine("changed"))),
                Named.of("event", me -> me.emit(new Go())),
                Named.of("gift", me -> me.give(EntityId.player("bob"), Goods.of(GOLD, 1))),
                Named.of("outbox", me -> me.publish(new Go())),
                Named.of("second ask", me -> me.ask(SHOP, new Purchase(SWORD))));
    }

    @ParameterizedTest
    @MethodSource("otherChanges")
    void anActionThatAsksFailsIfItChangesAnythingElseBeforeOrAfter(Consumer<Player<Buyer>> change) {
        Consumer<Player<Buyer>> ask = me -> me.ask(SHOP, new Purchase(SWORD), Goods.of(GOLD, PRICE));
        for (Consumer<Player<Buyer>> handler : List.of(change.andThen(ask), ask.andThen(change))) {
            Simulation sim = new Simulation(1).start(onGo(handler));
            sim.expectFailures(failure -> failure.cause().getMessage().matches(".*(onReply|ask once).*"));
            TestClient ada = buyer(sim, "ada", 100);

            assertThat(ada.act(new Go()).outcome()).isEqualTo(Outcome.FAILED);

            sim.verify();
            assertThat(ada.balance(GOLD)).isEqualTo(100);
            assertThat(sim.stored().exists(SHOP)).isFalse();
        }
    }

    @SimulatedTest
    void aClientThatNamesAnEntityWhichCannotDecideIsRefused(Simulation sim) {
        TestClient ada = buyer(sim.start(agents()), "ada", 100);

        assertThat(ada.act(new Buy(EntityId.player("bob"), SWORD)))
                .isEqualTo(new ActionResult(Outcome.REJECTED, "The player kind has no ask handler for Purchase."));
        assertThat(ada.act(new Buy(EntityId.of("Agent", "gone"), SWORD)))
                .isEqualTo(new ActionResult(Outcome.REJECTED, "There is no such entity."));
        assertThat(ada.balance(GOLD)).isEqualTo(100);
    }

    /** An agent asks twice from one timer, and may end before the replies. */
    private static Game agents() {
        return ShopGame.with((rules, buyers) -> {
            buyers.onAction(Errand.class, (me, errand) -> {
                EntityId agent = me.spawn(new Agent(0));
                me.send(agent, errand, Goods.of(GOLD, 3 * PRICE));
            });
            rules.entity(Agent.class)
                    .onAsk(Purchase.class, (agent, purchase) -> {})
                    .onMessage(Errand.class, (agent, errand, from) -> {
                        Stream.of(SWORD, "nothing", SWORD)
                                .forEach(ware -> agent.ask(errand.shop(), new Purchase(ware), Goods.of(GOLD, PRICE)));
                        if (errand.thenEnd()) {
                            agent.despawn(from.sender());
                        }
                    })
                    .onReply(Bought.class, (agent, bought, from) -> {
                        assertThat(from.sender()).isEqualTo(SHOP);
                        agent.set(new Agent(
                                agent.state().swords() + (int) from.goods().amount(SWORD)));
                    });
        });
    }

    @SimulatedTest
    void otherHandlersAskAsOftenAsTheyLike(Simulation sim) {
        buyer(sim.start(agents()), "ada", 90).act(new Errand(SHOP, false));
        sim.settle();

        EntityId agent = sim.stored().entities("Agent").get(0);
        assertThat(sim.stored().state(agent, Agent.class).swords()).isEqualTo(2);
        assertThat(sim.stored().balance(agent, GOLD)).isEqualTo(PRICE);
    }

    @SimulatedTest
    void theRepliesToAnAskerThatHasEndedGoToItsHeir(Simulation sim) {
        TestClient ada = buyer(sim.start(agents()), "ada", 90);
        ada.act(new Errand(SHOP, true));
        sim.settle();

        assertThat(new Goods(ada.status().balances()))
                .isEqualTo(Goods.of(GOLD, PRICE).and(SWORD, 2));
    }

    @SimulatedTest
    void oneOfThoseWhoAskForAnEphemeralDropGetsIt(Simulation sim) {
        sim.start(Sandbox.game((rules, heroes) -> {
            rules.ephemeral(Drop.class, 1).onAsk(Take.class, (drop, take) -> {
                drop.wallet().grant("gem", 1);
                drop.reply(new Taken(), Goods.of("gem", 1));
                drop.despawn();
            });
            heroes.onAction(Go.class, (me, go) -> me.spawnEphemeral(new Drop(), Position.of(31, 31)))
                    .onAction(Sandbox.Open.class, (me, open) -> me.ask(open.chest(), new Take()));
        }));
        TestClient ada = sim.connect("ada");
        TestClient bob = sim.connect("bob");
        ada.act(new Go());
        sim.await("it is seen", () -> ada.snapshot().bodies().size() == 3);
        EntityId drop = ada.snapshot().bodies().stream()
                .map(body -> new EntityId(body.id()))
                .filter(id -> id.kind().equals("Drop"))
                .findFirst()
                .orElseThrow();

        PendingAction first = ada.send(new Sandbox.Open(drop));
        PendingAction second = bob.send(new Sandbox.Open(drop));

        assertThat(Stream.of(ada.await(first), bob.await(second)).map(ActionResult::detail))
                .containsExactlyInAnyOrder("{}", "There is no such entity.");
        assertThat(ada.balance("gem") + bob.balance("gem")).isEqualTo(1);
    }

    @ParameterizedTest
    @ValueSource(strings = {"Drop/99_99@1.1", "cell/99_99"})
    void anAskForAPlaceOutsideTheWorldIsRefusedEvenIfItsNodeCrashes(String whom) {
        Simulation sim = new Simulation(1)
                .start(
                        Sandbox.game((rules, heroes) -> {
                            rules.ephemeral(Drop.class, 1).onAsk(Take.class, (drop, take) -> {});
                            rules.cells(Sandbox.Chest.class, id -> new Sandbox.Chest())
                                    .onAsk(Take.class, (cell, take) -> {});
                            heroes.onAction(Sandbox.Open.class, (me, open) -> me.ask(open.chest(), new Take()));
                        }),
                        2,
                        1);
        TestClient ada = sim.connect("ada");
        PendingAction open = ada.send(new Sandbox.Open(new EntityId(whom)));
        sim.await("the ask is stored", () -> !sim.store().rows().messages().isEmpty());

        sim.ownerOf(ada.id()).crash();

        assertThat(ada.await(open).detail()).isEqualTo("There is no such entity.");
    }

    @SimulatedTest
    void aMatchThatHasEndedTakesNoGoodsButStillAnswers(Simulation sim) {
        sim.start(ShopGame.with((rules, buyers) -> {
            buyers.onAction(Go.class, (me, go) -> me.spawnMatch(new Duel(0), Map.of(me.id(), Goods.NONE)))
                    .onAction(
                            Sandbox.Open.class,
                            (me, open) ->
                                    me.ask(open.chest(), new Bet(), me.wallet().balances()));
            rules.match(Duel.class)
                    .onSpawn(duel -> duel.voidAndRefund("Called off."))
                    .onAsk(Bet.class, (duel, bet) -> {});
        }));
        TestClient ada = buyer(sim, "ada", 100);
        ada.act(new Go());
        Sandbox.Open bet = new Sandbox.Open(sim.stored().entities("Duel").get(0));

        assertThat(ada.act(bet)).isEqualTo(new ActionResult(Outcome.REJECTED, "The match has ended."));
        assertThat(ada.balance(GOLD)).isEqualTo(100);
        assertThat(sim.connect("bob").act(bet).applied()).isTrue();
    }

    /** Kotlin's {@code runCatching} catches this much. */
    @SimulatedTest
    void aReplyWhoseGoodsAreLackingIsNoResultEvenIfTheHandlerGoesOn(Simulation sim) {
        sim.start(ShopGame.with((rules, buyers) -> buyers.onAction(Go.class, (me, go) -> me.ask(me.id(), new Take()))
                .onAsk(Take.class, (me, take) -> catchThrowable(() -> me.reply(new Taken(), Goods.of("gem", 1))))));

        assertThat(sim.connect("ada").act(new Go()).detail()).isEmpty();
    }

    @SimulatedTest
    void aRecordedMatchThatIsAskedAndAsksReplaysToItsResult(Simulation sim) {
        Game game = ShopGame.with((rules, buyers) -> {
            buyers.onAction(Go.class, (me, go) -> me.spawnMatch(new Duel(0), Map.of(me.id(), Goods.NONE)))
                    .onAction(Sandbox.Open.class, (me, open) -> me.ask(open.chest(), new Bet(), Goods.of(GOLD, 40)));
            rules.match(Duel.class)
                    .recorded()
                    .onAsk(Bet.class, (duel, bet) -> {
                        duel.reply(new Taken(), Goods.of(GOLD, 4));
                        duel.ask(SHOP, new Purchase(SWORD), Goods.of(GOLD, PRICE));
                    })
                    .onReply(
                            Bought.class,
                            (duel, bought) -> duel.finish(List.of(new Standing(
                                    duel.players().get(0), "win", duel.wallet().balance(GOLD), Goods.NONE))));
        });
        TestClient ada = buyer(sim.start(game), "ada", 100);
        ada.act(new Go());
        EntityId duel = sim.stored().entities("Duel").get(0);

        ada.act(new Sandbox.Open(duel));
        sim.await("it has ended", () -> !sim.stored().results().isEmpty());

        assertThat(sim.stored().results().get(0).players().get(0).score()).isEqualTo(6);
        assertThat(Replay.of(
                                Cluster.rulesOf(game),
                                sim.stored().results().get(0),
                                sim.store().rows().pages(duel))
                        .mismatch())
                .isNull();
    }
}
