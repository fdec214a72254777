package dev.seamline.testkit;

import static dev.seamline.testkit.Builds.act;
import static dev.seamline.testkit.Builds.stateOf;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.seamline.api.EntityId;
import dev.seamline.api.Game;
import dev.seamline.api.Goods;
import dev.seamline.api.Id;
import dev.seamline.api.InvalidValueException;
import dev.seamline.api.PlayerRules;
import dev.seamline.api.Visibility;
import dev.seamline.client.ActionResult;
import dev.seamline.core.backend.Order;
import dev.seamline.protocol.Outcome;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Sealed interfaces, arrays, decimals and typed IDs in one game, as its handlers and its clients use them. */
@SuppressWarnings("ArrayRecordComponent")
class TypesTest {
    sealed interface Ability {}

    record Fireball(int power) implements Ability {}

    record Heal(Id<Hero> target, BigDecimal share) implements Ability {}

    record Learn(Ability ability) {}

    sealed interface Loot {}

    record Sword(int[] runes) implements Loot {}

    record Potion(Ability effect) implements Loot {}

    record Junk() {}

    record Hero(List<Ability> book, int[] slots, Map<Id<Hero>, Integer> friends) {}

    record Guild(Id<Hero> founder, List<Ability> taught) {}

    record Whisper(Id<Hero> to, String text) {}

    record Found() {}

    record Founded(Id<Guild> guild) {}

    record Teach(Id<Guild> guild, Ability ability) {}

    record Bar(Ability[] keys) {}

    record Study(Id<Guild> guild) {}

    record Lesson() {}

    record Dig() {}

    record Etch(boolean regret) {}

    record Pay(BigDecimal price, int[] coupons, Ability bonus) {}

    private static final Game GAME = Game.define("types", rules -> {
        PlayerRules<Hero> heroes =
                rules.player(Hero.class, id -> new Hero(new ArrayList<>(), new int[2], new HashMap<>()));
        rules.record(Loot.class);
        rules.record(Junk.class);
        heroes.onAction(Learn.class, (hero, learn) -> hero.state().book().add(learn.ability()));
        heroes.onAction(Ability.class, (hero, ability) -> hero.after(Duration.ofSeconds(1), (Record) ability));
        heroes.onTimer(Ability.class, (hero, ability) -> hero.emit((Record) ability));
        heroes.action(Ability.class)
                .allowIf((hero, ability) -> hero.state().book().contains(ability), "Learn it first.");

        heroes.onAction(Whisper.class, (hero, whisper) -> hero.send(whisper.to(), whisper));
        heroes.onMessage(
                Whisper.class,
                (hero, whisper, from) ->
                        hero.state().friends().merge(from.sender().asPlayer(), 1, Integer::sum));
        heroes.onAction(Found.class, (hero, found) -> {
            Id<Guild> guild = hero.spawn(new Guild(hero.typedId(), List.of())).as(Guild.class);
            hero.wallet().grant("coin", 5);
            hero.give(guild, Goods.of("coin", 2));
            hero.award(guild, Goods.of("coin", 1));
            hero.reply(new Founded(guild));
        });
        heroes.onAction(Teach.class, (hero, teach) -> hero.send(teach.guild(), (Record) teach.ability()));
        rules.entity(Guild.class)
                .onMessage(
                        Ability.class,
                        (guild, ability) -> guild.state().taught().add(ability))
                .onAsk(
                        Lesson.class,
                        (guild, lesson) ->
                                guild.reply(new Learn(guild.state().taught().get(0))));
        heroes.component(new Bar(new Ability[1]), Visibility.OWNER)
                .onAction(Study.class, (hero, study) -> hero.ask(study.guild(), new Lesson()))
                .onReply(Learn.class, (hero, learn) -> hero.get(Bar.class).keys()[0] = learn.ability());

        heroes.onAction(Dig.class, (hero, dig) -> {
            hero.wallet().mint(new Sword(new int[1]));
            hero.wallet().mint(new Potion(new Fireball(2)));
            hero.wallet().mint(new Junk());
        });
        heroes.onAction(Etch.class, (hero, etch) -> {
            for (Loot loot : hero.wallet().items(Loot.class).values()) {
                hero.state().slots()[1]++;
                if (loot instanceof Sword sword) {
                    sword.runes()[0]++;
                }
            }
            hero.require(!etch.regret(), "Undone.");
        });
        heroes.action(Pay.class).onceFor((hero, pay) -> "order").run((hero, pay) -> {});
    });

    @SimulatedTest
    void oneHandlerServesEachVariantAsAnActionATimerAndAMessage(Simulation sim) {
        TestClient ada = sim.start(GAME).connect("ada");
        Heal heal = new Heal(Id.player("bob"), new BigDecimal("0.10"));

        assertThat(ada.act(heal).outcome()).isEqualTo(Outcome.FORBIDDEN);
        ada.act(new Learn(heal));
        act(ada, "Learn", "{'ability':{'power':3,'$type':'Fireball'}}");
        ada.act(heal);
        act(ada, "Fireball", "{'power':3}");
        Id<Guild> guild = ada.act(new Found()).result(Founded.class).guild();
        ada.act(new Teach(guild, heal));
        sim.skip(Duration.ofSeconds(3));

        assertThat(stateOf(sim, ada))
                .startsWith(
                        "{'book':[{'$type':'Heal','target':'player/bob','share':'0.10'},{'$type':'Fireball','power':3}]");
        assertThat(ada.events(Ability.class)).containsExactly(heal, new Fireball(3));
        assertThat(sim.stored().state(guild.untyped(), Guild.class))
                .isEqualTo(new Guild(Id.player("ada"), List.of(heal)));
        assertThat(sim.stored().balance(guild.untyped(), "coin")).isEqualTo(3);

        assertThat(ada.act(new Study(guild)).result(Learn.class).ability()).isEqualTo(heal);
        sim.skip(Duration.ofSeconds(1));
        assertThat(ada.status().component(Bar.class).keys()).containsExactly(heal);
        assertThat(sim.connect("bob").status().component(Bar.class).keys()).containsOnlyNulls();
    }

    @SimulatedTest
    void itemsOfAllVariantsAndArraysChangeInPlaceAndRollBack(Simulation sim) {
        TestClient ada = sim.start(GAME).connect("ada");
        ada.act(new Dig());

        assertThat(ada.act(new Etch(true)).outcome()).isEqualTo(Outcome.REJECTED);
        ada.act(new Etch(false));
        StoredRecordsTest.restartWith(sim, GAME);
        ada.act(new Etch(false));

        assertThat(ada.status().state(Hero.class).slots()).containsExactly(0, 4);
        Map<String, Loot> loot = ada.status().items(Loot.class);
        assertThat(loot.values())
                .usingRecursiveFieldByFieldElementComparator()
                .containsExactlyInAnyOrder(new Sword(new int[] {2}), new Potion(new Fireball(2)));
        assertThat(ada.status().itemData().keySet())
                .filteredOn(id -> ada.status().item(id, Loot.class).isPresent())
                .containsExactlyElementsOf(loot.keySet());
    }

    @SimulatedTest
    void aClientsMistakeIsRefusedWithItsField(Simulation sim) {
        TestClient ada = sim.start(GAME).connect("ada");
        String heal = "{'ability':{'$type':'Heal','target':'%s','share':%s}}";

        assertInvalid(
                act(ada, "Whisper", "{'to':'Guild/red','text':''}"),
                "to: It must be an ID of the kind player, but is Guild/red.");
        assertInvalid(
                act(ada, "Learn", heal.formatted("players/x", "'1'")),
                "ability.target: It must be an ID of the kind player");
        assertInvalid(act(ada, "Learn", heal.formatted("player/x", "0.1")), "share: ", "Send it as text");
        assertInvalid(
                act(ada, "Learn", heal.formatted("player/x", "'1e999999999'")), "ability.share: ", "a scale from");
        assertInvalid(act(ada, "Learn", heal.formatted("player/x", "'much'")), "ability.share: It must be a decimal");
        assertInvalid(act(ada, "Learn", "{'ability':{'power':3}}"), "ability: ", "without a $type", "Fireball, Heal");
        assertInvalid(
                act(ada, "Learn", "{'ability':{'$type':'Sword'}}"),
                "ability: Ability has no variant Sword. It has Fireball, Heal.");
        assertInvalid(act(ada, "Learn", "{'ability':{'$type':'Fireball'}}"), "power: Fireball needs this field");
        assertInvalid(
                act(ada, "Learn", "{'ability':{'$type':'Fireball','power':1,'x':1}}"), "x: There is no such field");
        assertInvalid(act(ada, "Pay", "{'price':'1','coupons':[null],'bonus':null}"), "coupons: Its type is int[]");
        assertThat(act(ada, "Whisper", "{'to':null,'text':''}").outcome()).isEqualTo(Outcome.REJECTED);
    }

    private static void assertInvalid(ActionResult result, String... parts) {
        assertThat(result.outcome()).isEqualTo(Outcome.INVALID);
        assertThat(result.detail()).contains(parts);
    }

    @SimulatedTest
    void aKeyComparesDecimalsArraysAndVariantsByValue(Simulation sim) {
        TestClient ada = sim.start(GAME).connect("ada");
        ada.act(new Pay(new BigDecimal("1.50"), new int[] {1, 2}, new Fireball(0)));

        assertThat(ada.act(new Pay(new BigDecimal("1.5"), new int[] {1, 2}, new Fireball(0)))
                        .outcome())
                .isEqualTo(Outcome.KEY_USED);
        assertThat(ada.act(new Pay(new BigDecimal("1.5"), new int[] {2, 1}, new Fireball(0)))
                        .outcome())
                .isEqualTo(Outcome.KEY_CONFLICT);
        assertThat(act(
                                ada,
                                "Pay",
                                "{'price':'1.5','coupons':[1,2],'bonus':{'$type':'Heal','target':null,'share':null}}")
                        .outcome())
                .isEqualTo(Outcome.KEY_CONFLICT);
    }

    @SimulatedTest
    void anErasedPlayerLeavesTypedIdsInKeysAndVariants(Simulation sim) {
        TestClient ada = sim.start(GAME).connect("ada");
        TestClient bob = sim.connect("bob");
        bob.act(new Whisper(ada.id().asPlayer(), "hi"));
        ada.act(new Learn(new Heal(bob.id().asPlayer(), BigDecimal.ONE)));
        sim.await("the whisper is stored", () -> stateOf(sim, ada).contains("'friends':{'player/bob':1}"));

        sim.order(Order.forget(ada.id(), bob.id(), EntityId.player("somebody")));

        Hero stored = sim.stored().state(ada.id(), Hero.class);
        assertThat(stored.friends()).containsOnlyKeys(List.of(Id.player("somebody")));
        assertThat(stored.book()).containsExactly(new Heal(Id.player("somebody"), BigDecimal.ONE));
    }

    @Test
    void anIdIsTypedOnlyAsItsOwnKind() {
        assertThat(Id.named(Guild.class, "red").is(new EntityId("Guild/red"))).isTrue();
        assertThatThrownBy(() -> EntityId.player("ada").as(Guild.class)).isInstanceOf(InvalidValueException.class);
        assertThatThrownBy(() -> new EntityId("Guild/red").asPlayer()).hasMessageContaining("not of the kind player");
    }

    @Test
    void aConditionThatWouldHoldForEachVariantAloneIsRefused() {
        assertThatThrownBy(() -> Builds.with(
                        (rules, heroes) -> heroes.action(Ability.class).inSequence()))
                .hasMessageContaining("Put it in a field");
        assertThatThrownBy(() -> Builds.with(
                        (rules, heroes) -> heroes.action(Ability.class).onceFor((hero, ability) -> "k")))
                .hasMessageContaining("oncePer");
    }
}
