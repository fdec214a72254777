package dev.seamline.examples;

import static org.assertj.core.api.Assertions.assertThat;

import dev.seamline.api.Game;
import dev.seamline.api.Goods;
import dev.seamline.api.PlayerRules;
import dev.seamline.api.Rules;
import dev.seamline.client.ActionResult;
import dev.seamline.protocol.Outcome;
import dev.seamline.testkit.SimulatedTest;
import dev.seamline.testkit.Simulation;
import dev.seamline.testkit.TestClient;
import java.util.stream.IntStream;

/** Compiles and runs the examples of docs/asks.md. */
class AsksExampleTest {
    record Hero(int purchases) {}

    record Shop() {}

    record Buy(String ware, long gold) {}

    record Bought(String ware) {}

    record Guild() {}

    record Town(boolean atPeace) {}

    record BuyCannon() {}

    record Permit() {}

    private static void shop(Rules rules, PlayerRules<Hero> heroes) {
        heroes.onAction(
                Buy.class,
                (hero, buy) -> hero.ask(hero.named(Shop.class, "smithy"), buy, Goods.of("gold", buy.gold())));

        rules.named(Shop.class, id -> new Shop())
                .onSpawn(shop -> shop.wallet().grant("sword", 10))
                .onAsk(Buy.class, (shop, buy, from) -> {
                    shop.require(buy.ware().equals("sword") && buy.gold() == 30, "A sword costs 30 gold.");
                    shop.require(shop.wallet().balance("sword") > 0, "Sold out.");
                    shop.reply(new Bought("sword"), Goods.of("sword", 1));
                });
    }

    private static final Game GAME = Game.define("asks", rules -> {
        var heroes = rules.player(Hero.class, id -> new Hero(0))
                .onSpawn(hero -> hero.wallet().grant("gold", 1_000));
        shop(rules, heroes);

        heroes.onReply(
                Bought.class, (hero, bought) -> hero.set(new Hero(hero.state().purchases() + 1)));

        heroes.onAction(
                BuyCannon.class,
                (hero, buy) -> hero.ask(hero.named(Guild.class, "gunners"), buy, Goods.of("gold", 500)));
        rules.named(Town.class, id -> new Town(false))
                .onAsk(
                        Permit.class,
                        (town, permit) -> town.require(!town.state().atPeace(), "The town is at peace."));
        var guilds = rules.named(Guild.class, id -> new Guild())
                .onSpawn(guild -> guild.wallet().grant("cannon", 1));

        guilds.onAsk(BuyCannon.class, (guild, buy) -> {
            guild.reply(new Bought("cannon"), Goods.of("cannon", 1));
            guild.ask(guild.named(Town.class, "capital"), new Permit(), Goods.of("gold", 50));
        });
    });

    @SimulatedTest
    void theEleventhBuyerIsToldWhyNotAndHasNotPaid(Simulation sim) {
        TestClient ada = sim.start(GAME).connect("ada");

        IntStream.range(0, 10)
                .forEach(i -> assertThat(ada.act(new Buy("sword", 30)).result(Bought.class))
                        .isEqualTo(new Bought("sword")));

        assertThat(ada.act(new Buy("sword", 30))).isEqualTo(new ActionResult(Outcome.REJECTED, "Sold out."));
        assertThat(ada.balance("gold")).isEqualTo(700);
        assertThat(ada.status().state(Hero.class).purchases()).isEqualTo(10);
    }

    @SimulatedTest
    void theGuildSellsItsCannonOnceTheTownAgrees(Simulation sim) {
        TestClient ada = sim.start(GAME).connect("ada");

        assertThat(ada.act(new BuyCannon()).result(Bought.class)).isEqualTo(new Bought("cannon"));

        assertThat(ada.balance("cannon")).isEqualTo(1);
        assertThat(sim.stored().balance(sim.stored().entities("Guild").get(0), "gold"))
                .isEqualTo(450);
        assertThat(sim.stored().balance(sim.stored().entities("Town").get(0), "gold"))
                .isEqualTo(50);
    }
}
