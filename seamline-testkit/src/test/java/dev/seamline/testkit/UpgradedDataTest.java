package dev.seamline.testkit;

import static dev.seamline.testkit.Builds.deploy;
import static dev.seamline.testkit.Builds.play;
import static dev.seamline.testkit.Builds.with;
import static dev.seamline.testkit.Builds.withState;
import static org.assertj.core.api.Assertions.assertThat;

import dev.seamline.api.EntityId;
import dev.seamline.api.Game;
import dev.seamline.api.Goods;
import dev.seamline.api.Position;
import dev.seamline.api.Rules;
import dev.seamline.api.trade.Trades;
import dev.seamline.client.ActionResult;
import dev.seamline.protocol.Outcome;
import dev.seamline.protocol.Payload;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;

/** All that is stored passes the same upgrade: events, the results of keys, and items wherever they are. */
class UpgradedDataTest {
    static final class Was {
        record Loot(int coins) {}

        record Sword(int damage) {}

        record Claim(int day) {}

        record Hero(int hp) {}
    }

    static final class Now {
        record Loot(int gold) {}

        record Sword(int least, int most) {}

        record Claim(int dayOfYear) {}

        record Hero(int hp, List<String> quests, Set<String> titles, Map<String, Integer> skills, Goods owed) {}
    }

    record Gift(EntityId to) {}

    record Forge() {}

    record Field(int grass) {}

    private static void upgradeLoot(Rules rules) {
        rules.record(Now.Loot.class).version(2).upgradeFrom(1, Was.Loot.class, old -> new Now.Loot(old.coins()));
    }

    private static Game gifts(Record loot, Consumer<Rules> more) {
        return with((rules, heroes) -> {
            more.accept(rules);
            heroes.onAction(Gift.class, (hero, gift) -> hero.send(gift.to(), gift))
                    .onMessage(Gift.class, (hero, gift) -> hero.emit(loot));
        });
    }

    @SimulatedTest
    void anEventThatWaitedForItsPlayer(Simulation sim) {
        TestClient ada = play(sim, gifts(new Was.Loot(99), rules -> {}));
        TestClient bob = sim.connect("bob").crash();
        ada.act(new Gift(bob.id()));
        sim.skip(Duration.ofSeconds(30));

        deploy(sim, gifts(new Now.Loot(5), UpgradedDataTest::upgradeLoot), ada);
        ada.act(new Gift(bob.id()));
        bob.start();
        sim.settle();

        assertThat(bob.events(Now.Loot.class)).containsExactly(new Now.Loot(99), new Now.Loot(5));
    }

    @SimulatedTest
    void anEventWhoseUpgradeFailsIsReportedAndHoldsUpNoLaterOne(Simulation sim) {
        TestClient ada = play(sim, gifts(new Was.Loot(0), rules -> {}));
        TestClient bob = sim.connect("bob").crash();
        ada.act(new Gift(bob.id()));
        sim.skip(Duration.ofSeconds(30));
        List<String> reported = new ArrayList<>();
        sim.expectFailures(failure -> reported.add(failure.what()));
        Consumer<Rules> dividing = rules -> rules.record(Now.Loot.class)
                .version(2)
                .upgradeFrom(1, Was.Loot.class, old -> new Now.Loot(100 / old.coins()));

        deploy(sim, gifts(new Now.Loot(5), dividing), ada);
        ada.act(new Gift(bob.id()));
        bob.start();
        sim.settle();

        assertThat(reported).containsOnly("upgrading the event Loot");
        assertThat(sim.cluster().history().events(bob.id()).values())
                .extracting(Payload::json)
                .containsExactly("{\"coins\":0}", "{\"gold\":5}");
    }

    @SimulatedTest
    void anItemWhoseUpgradeFailsIsReported(Simulation sim) {
        TestClient ada = play(sim, with((rules, heroes) -> {
            rules.record(Was.Sword.class);
            heroes.onAction(Forge.class, (hero, forge) -> hero.wallet().mint(new Was.Sword(0)));
        }));
        TestClient bob = sim.connect("bob");
        bob.act(new Forge());
        bob.crash();
        sim.skip(Duration.ofSeconds(30));
        List<String> reported = new ArrayList<>();
        sim.expectFailures(failure -> reported.add(failure.what()));

        deploy(
                sim,
                with((rules, heroes) -> rules.record(Now.Sword.class)
                        .version(2)
                        .upgradeFrom(1, Was.Sword.class, old -> new Now.Sword(1, 100 / old.damage()))),
                ada);
        bob.start();
        sim.settle();

        assertThat(reported).containsOnly("upgrading an item");
    }

    @SimulatedTest
    void theResultOfAKeyAndItsRepeatInANewShape(Simulation sim) {
        TestClient ada = play(
                sim,
                with((rules, heroes) -> heroes.action(Was.Claim.class)
                        .oncePer((hero, claim) -> "day:" + claim.day())
                        .run((hero, claim) -> hero.reply(new Was.Loot(99)))));
        ada.act(new Was.Claim(3));
        sim.skip(Duration.ofSeconds(1));

        deploy(
                sim,
                with((rules, heroes) -> {
                    upgradeLoot(rules);
                    rules.record(Now.Claim.class)
                            .version(2)
                            .upgradeFrom(1, Was.Claim.class, old -> new Now.Claim(old.day()));
                    heroes.action(Now.Claim.class)
                            .oncePer((hero, claim) -> "day:" + claim.dayOfYear())
                            .run((hero, claim) -> hero.reply(new Now.Loot(5)));
                }),
                ada);

        ActionResult repeat = ada.act(new Now.Claim(3));
        assertThat(repeat.detail()).isEqualTo("{\"gold\":99}");
        assertThat(repeat.outcome()).isEqualTo(Outcome.KEY_USED);
        ada.act(new Now.Claim(4));
        assertThat(ada.act(new Was.Claim(4)).detail()).isEqualTo("{\"gold\":5}");
    }

    private static Game market(Consumer<Rules> swords) {
        return with((rules, heroes) -> {
            swords.accept(rules);
            Trades.define(rules, heroes, Duration.ofMinutes(10));
            heroes.onAction(Forge.class, (hero, forge) -> hero.wallet().mint(new Was.Sword(7)));
        });
    }

    @SimulatedTest
    void anItemInATradeWhetherItWasOfferedBeforeOrAfter(Simulation sim) {
        TestClient ada = play(sim, market(rules -> rules.record(Was.Sword.class)));
        TestClient bob = sim.connect("bob");
        ada.act(new Forge());
        bob.act(new Forge());
        ada.act(new Trades.OpenTrade(bob.id()));
        sim.settle();
        EntityId trade = ada.events(Trades.TradeUpdate.class).get(0).trade();
        offerSword(ada, trade);
        sim.settle();

        deploy(
                sim,
                market(rules -> rules.record(Now.Sword.class)
                        .version(2)
                        .upgradeFrom(1, Was.Sword.class, old -> new Now.Sword(old.damage(), old.damage() + 2))),
                ada);
        offerSword(bob, trade);
        sim.settle();

        List<Trades.TradeUpdate> updates = ada.events(Trades.TradeUpdate.class);
        Goods.ItemData present = new Goods.ItemData("Sword", 2, "{\"least\":7,\"most\":9}");
        assertThat(updates.get(updates.size() - 1).sides())
                .flatExtracting(side -> List.copyOf(side.offer().items().values()))
                .containsExactly(present, present);
    }

    private static void offerSword(TestClient client, EntityId trade) {
        String sword = client.status().itemData().keySet().iterator().next();
        assertThat(client.act(new Trades.OfferTrade(trade, Goods.item(sword))).applied())
                .isTrue();
    }

    @SimulatedTest
    void anAddedCollectionIsEmptyAndCanBeChangedInPlace(Simulation sim) {
        TestClient ada = play(sim, withState(new Was.Hero(9)));

        deploy(
                sim,
                withState(
                        new Now.Hero(0, null, null, null, null),
                        (rules, heroes) -> heroes.onAction(
                                Forge.class,
                                (hero, forge) -> hero.state().quests().add("anvil"))),
                ada);
        ada.act(new Forge());

        assertThat(Builds.plain(ada.status().stateJson()))
                .isEqualTo("{'hp':9,'quests':['anvil'],'titles':[],'skills':{},'owed':{}}");
    }

    @SimulatedTest
    void cellsThatGainAStateStartFromTheFirst(Simulation sim) {
        TestClient ada = play(sim, with((rules, heroes) -> rules.world(10, 10).cellSize(10)));

        deploy(
                sim,
                with((rules, heroes) -> {
                    rules.world(10, 10).cellSize(10);
                    rules.cells(Field.class, id -> new Field(100));
                }),
                ada);
        sim.skip(Duration.ofSeconds(10));

        assertThat(sim.stored().entities("cell"))
                .extracting(cell -> sim.stored().row(cell).content().state())
                .containsExactly("{\"grass\":100}");
    }

    @SimulatedTest
    void theStatusOfAPlayerWhoStaysConnectedAndIdleWhileANewBuildTakesItOver(Simulation sim) {
        sim.start(Builds.withState(new Was.Loot(99)), 2, 1).server(2).crash();
        TestClient ada = sim.connect("ada", sim.server(1));
        sim.server(2).install(Builds.withState(new Now.Loot(0), (rules, heroes) -> upgradeLoot(rules)));
        sim.server(2).start();
        ada.crash().through(sim.server(2)).start().act(new Builds.Poke());
        sim.skip(Duration.ofSeconds(1));
        assertThat(ada.status().state(Was.Loot.class)).isEqualTo(new Was.Loot(99));

        sim.server(1).crash();
        sim.skip(Duration.ofSeconds(2));

        assertThat(ada.status().state(Now.Loot.class)).isEqualTo(new Now.Loot(99));
    }

    @SimulatedTest
    void aPlayerFromBeforeTheGameHadAWorldGetsABodyAtItsNextLogin(Simulation sim) {
        Position start = Position.of(3, 4);
        TestClient ada = play(sim, with((rules, heroes) -> {}));

        deploy(
                sim,
                with((rules, heroes) -> {
                    rules.world(60, 60);
                    heroes.startAt(id -> start);
                }),
                ada);

        assertThat(sim.stored().position(ada.id())).isEqualTo(start);
    }
}
