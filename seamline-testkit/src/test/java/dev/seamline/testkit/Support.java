package dev.seamline.testkit;

import dev.seamline.api.EntityId;
import dev.seamline.api.Game;
import dev.seamline.api.PlayerRules;
import dev.seamline.api.Position;
import dev.seamline.api.Rules;
import java.time.Duration;
import java.time.Instant;
import java.util.function.BiConsumer;

/** A game with the commands of a support desk. The manual quotes it. */
final class Support {
    static final EntityId ADA = EntityId.player("ada");

    record Hero() {}

    record Banned(Instant until) {}

    record Sword(String name) {}

    record Gift(String name) {}

    record Given(String item) {}

    record Ban(Duration length) {}

    record Kick(String reason) {}

    record Earn() {}

    record Leap(double x) {}

    private Support() {}

    static Game game(BiConsumer<Rules, PlayerRules<Hero>> more) {
        return Game.define("support", rules -> {
            rules.world(120, 20).cellSize(20);
            rules.record(Sword.class);
            PlayerRules<Hero> heroes = rules.player(Hero.class, id -> new Hero())
                    .startAt(id -> Position.of(5, 10))
                    .onConnect(hero -> hero.wallet().grant("logins", 1))
                    .onDisconnect(hero -> hero.wallet().grant("logouts", 1))
                    .onCommand(Kick.class, (hero, kick) -> hero.disconnect(kick.reason()))
                    .onAction(Earn.class, (hero, earn) -> hero.wallet().grant("coin", 1))
                    .onAction(Leap.class, (hero, leap) -> hero.moveTo(Position.of(leap.x(), 10)));

            heroes.onCommand(Gift.class, (hero, gift) -> {
                hero.require(!gift.name().isBlank(), "A sword needs a name.");
                hero.reply(new Given(hero.wallet().mint(new Sword(gift.name()))));
            });

            heroes.component(new Banned(Instant.EPOCH));
            heroes.onCommand(Ban.class, (hero, ban) -> {
                hero.put(new Banned(hero.now().plus(ban.length())));
                hero.disconnect("You are banned.");
            });
            heroes.allowLoginIf(
                    hero -> hero.now().isAfter(hero.get(Banned.class).until()),
                    hero -> "You are banned until " + hero.get(Banned.class).until() + ".");
            more.accept(rules, heroes);
        });
    }

    static Game game() {
        return game((rules, heroes) -> {});
    }
}
