package dev.seamline.examples;

import static org.assertj.core.api.Assertions.assertThat;

import dev.seamline.api.Game;
import dev.seamline.testkit.SimulatedTest;
import dev.seamline.testkit.Simulation;
import dev.seamline.testkit.TestClient;
import java.util.List;
import java.util.Map;

/** The examples of docs/content.md. */
class ContentExampleTest {
    record Item(String id, String name, int price, List<String> tags) {}

    record Items(Map<String, Item> byId) {}

    record Tuning(String welcomeGift, int welcomeGold) {}

    record Hero() {}

    record Buy(String item) {}

    private static final Game GAME = Game.define("shop", rules -> {
        rules.content(Items.class, "items.csv").makePublic();
        rules.content(Tuning.class, "tuning.json").check((tuning, check) -> {
            Items items = check.content(Items.class);
            check.require(items.byId().containsKey(tuning.welcomeGift()), "The welcome gift is no item.");
        });
        var heroes = rules.player(Hero.class, id -> new Hero()).onSpawn(hero -> {
            Tuning tuning = hero.content(Tuning.class);
            hero.wallet().grant("gold", tuning.welcomeGold());
            hero.wallet().grant(tuning.welcomeGift(), 1);
        });
        heroes.onAction(Buy.class, (hero, buy) -> {
            Item item = hero.content(Items.class).byId().get(buy.item());
            if (item == null) {
                hero.reject("There is no such item.");
            } else {
                hero.wallet().spend("gold", item.price());
                hero.wallet().grant(item.id(), 1);
            }
        });
    });

    @SimulatedTest
    void aSaleStartsWithoutARestart(Simulation sim) {
        TestClient ada = sim.start(GAME).connect("ada");
        ada.act(new Buy("potion"));
        sim.publishContent(Map.of("items.csv", "id,name,price,tags\npotion,Potion,2,"));
        ada.act(new Buy("potion"));

        assertThat(ada.balance("gold")).isEqualTo(150 - 5 - 2);
        assertThat(ada.act(new Buy("sword")).reason()).isEqualTo("There is no such item.");
    }
}
