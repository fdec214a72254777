package dev.seamline.examples;

import dev.seamline.api.Game;
import dev.seamline.commands.GameCommands;

/** Walk over a meadow that several nodes share, claim a potion once a day, and drink it. */
public final class Meadow {
    public record Hero(int hp) {}

    public record Walk(double dx, double dy) {}

    public record ClaimDaily() {}

    public record Drink() {}

    public static final Game GAME = Game.define("meadow", rules -> {
        rules.world(400, 400);
        var heroes = rules.player(Hero.class, id -> new Hero(50));

        heroes.onInput(Walk.class, (hero, walk) -> hero.move(walk.dx(), walk.dy(), /* speed= */ 5));

        heroes.action(ClaimDaily.class)
                .onceFor((hero, claim) -> "day:" + hero.now().getEpochSecond() / 86_400)
                .run((hero, claim) -> hero.wallet().grant("potion", 1));

        heroes.onAction(Drink.class, (hero, drink) -> {
            hero.wallet().spend("potion", 1); // Rejects the action if there is none.
            hero.set(new Hero(hero.state().hp() + 25));
        });
    });

    public static void main(String[] args) {
        GameCommands.run(GAME, args);
    }
}
