package dev.seamline.server;

import dev.seamline.api.EntityId;
import dev.seamline.api.Game;
import dev.seamline.api.Goods;
import dev.seamline.api.Standing;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A game in which a player's ID gets everywhere. */
final class Market {
    record Hero(String motto) {}

    record Sword(EntityId smith) {}

    record Guild(List<EntityId> members) {}

    record Bout() {}

    record Motto(String text) {}

    record Claim(String quest) {}

    record Forge(EntityId customer) {}

    record Join() {}

    record Fight() {}

    record Commission(EntityId customer) {}

    private Market() {}

    static ServerBuilder server(String db) {
        return Seamline.server(game())
                .db(db)
                .port(0)
                .authenticator(Optional::of)
                .apiToken(Api.TOKEN)
                .flags("--build", "b7");
    }

    private static Game game() {
        return Game.define("market", rules -> {
            rules.version("r3").record(Sword.class);
            var heroes = rules.player(Hero.class, id -> new Hero(""))
                    .bag(4)
                    .onAction(Motto.class, (hero, motto) -> hero.set(new Hero(motto.text())))
                    .onAction(
                            Forge.class,
                            (hero, forge) -> hero.give(
                                    forge.customer(), Goods.item(hero.wallet().mint(new Sword(hero.id())))))
                    .onAction(Join.class, (hero, join) -> {
                        hero.send(hero.named(Guild.class, "north"), join);
                        hero.publish(new Sword(hero.id()));
                    })
                    .onAction(
                            Fight.class,
                            (hero, fight) -> hero.spawnMatch(new Bout(), Map.of(hero.id(), Goods.of("gold", 3))));
            heroes.action(Claim.class)
                    .oncePer((hero, claim) -> claim.quest())
                    .run((hero, claim) -> hero.wallet().grant("gold", 10));
            heroes.action(Commission.class)
                    .onceFor((hero, order) -> "one")
                    .run((hero, order) -> hero.ask(hero.named(Guild.class, "far"), order, Goods.of("gold", 7)));
            rules.named(Guild.class, id -> new Guild(List.of()))
                    .onAsk(Commission.class, (guild, order) -> {
                        Sword sword = new Sword(order.customer());
                        guild.reply(sword, Goods.item(guild.wallet().mint(sword)));
                    })
                    .onMessage(Join.class, (guild, join, delivery) -> guild.set(new Guild(List.of(delivery.sender()))));
            rules.match(Bout.class)
                    .recorded()
                    .onTick(bout ->
                            bout.finish(List.of(new Standing(bout.players().get(0), "win", 1, Goods.of("cup", 1)))))
                    .onReview((bout, played) -> {
                        throw new IllegalStateException("The referee is away.");
                    });
        });
    }
}
