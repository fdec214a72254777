package dev.seamline.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.seamline.api.Entity;
import dev.seamline.api.EntityId;
import dev.seamline.api.Game;
import dev.seamline.api.Goods;
import dev.seamline.api.trade.Trades;
import dev.seamline.client.ActionResult;
import dev.seamline.core.backend.Order;
import dev.seamline.protocol.Outcome;
import dev.seamline.testkit.Sandbox.Chest;
import dev.seamline.testkit.Sandbox.Go;
import dev.seamline.testkit.Sandbox.Lift;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;

/** A locked item stays in its wallet. */
class ItemLockTest {
    record Sword(List<String> runes) {}

    record Wear(String item) {}

    record TakeOff(String item) {}

    record Duel() {}

    private static final EntityId BOB = EntityId.player("bob");
    private static final Duration MOMENT = Duration.ofSeconds(2);

    private Consumer<Entity<?>> script = hero -> {};
    private String sword = "";

    private final Game game = Sandbox.game((rules, heroes) -> {
        rules.record(Sword.class);
        heroes.onAction(Wear.class, (hero, wear) -> hero.wallet().lock(wear.item()));
        heroes.onAction(TakeOff.class, (hero, off) -> hero.wallet().unlock(off.item()));
        heroes.onAction(Go.class, (hero, go) -> script.accept(hero)).onMessage(Lift.class, (hero, lift) -> {});
        rules.match(Duel.class).onSpawn(duel -> duel.wallet().lock(duel.wallet().mint(new Sword(List.of()))));
        rules.entity(Chest.class).onMessage(Lift.class, (chest, lift, delivery) -> {
            delivery.goods().items().keySet().forEach(chest.wallet()::lock);
            chest.despawn(BOB);
        });
        Trades.define(rules, heroes, Duration.ofMinutes(1));
    });

    private final Simulation sim = new Simulation(1).start(game, 3, 1);
    private final TestClient ada = sim.connect("ada");
    private final TestClient bob = sim.connect("bob");

    private ActionResult run(Consumer<Entity<?>> handler) {
        script = handler;
        return ada.act(new Go());
    }

    private void mint() {
        run(hero -> {
            sword = hero.wallet().mint(new Sword(new ArrayList<>(List.of("x".repeat(300)))));
            hero.wallet().grant("gold", 5);
        });
    }

    private void wear() {
        mint();
        assertThat(ada.act(new Wear(sword)).applied()).isTrue();
    }

    private void assertRefused(ActionResult result) {
        assertThat(result.outcome()).isEqualTo(Outcome.REJECTED);
        assertThat(result.reason()).isEqualTo("The item " + sword + " is locked. Unlock it first.");
        assertThat(ada.status().balances()).isEqualTo(Map.of("gold", 5L, sword, 1L));
    }

    @Test
    void noWayOutIsOpenUntilItIsUnlocked() {
        wear();
        assertThat(ada.status().isLocked(sword)).isTrue();
        assertThat(ada.status().changedItems()).containsExactly(sword);
        Goods goods = Goods.item(sword).and("gold", 1);

        assertRefused(run(hero -> hero.give(BOB, goods)));
        assertRefused(run(hero -> hero.award(BOB, goods)));
        assertRefused(run(hero -> hero.send(BOB, new Lift(), goods)));
        assertRefused(run(hero -> hero.wallet().spend(sword, 1)));
        assertRefused(run(hero -> hero.spawnMatch(new Duel(), Map.of(hero.id(), goods))));
        ada.act(new Trades.OpenTrade(BOB));
        sim.skip(MOMENT);
        assertRefused(
                ada.act(new Trades.OfferTrade(sim.stored().entities("Trade").get(0), goods)));

        ada.act(new TakeOff(sword));
        assertThat(ada.status().isLocked(sword)).isFalse();
        assertThat(run(hero -> hero.give(BOB, goods)).applied()).isTrue();
        sim.skip(MOMENT);
        assertThat(bob.balance(sword)).isEqualTo(1);
        sim.verify();
    }

    @Test
    void itOutlastsUpdatesHandoffsAndCrashes() {
        wear();
        run(hero -> hero.wallet().update(sword, new Sword(List.of("fire"))));
        sim.ownerOf(ada.id()).drain();
        sim.skip(MOMENT);
        run(hero -> hero.wallet().items(Sword.class).get(sword).runes().add("ice"));
        sim.ownerOf(ada.id()).crash();
        sim.settle();

        assertRefused(run(hero -> hero.wallet().spend(sword, 1)));
        assertThat(ada.status().item(sword, Sword.class)).contains(new Sword(List.of("fire", "ice")));
        assertThat(ada.status().isLocked(sword)).isTrue();
        assertThat(sim.stored().isLocked(ada.id(), sword)).isTrue();
        sim.verify();
    }

    @Test
    void itRollsBackWithItsHandlerAndKeepsChangesInPlace() {
        mint();
        run(hero -> {
            hero.wallet().lock(sword);
            hero.reject("No.");
        });
        assertThat(sim.stored().isLocked(ada.id(), sword)).isFalse();

        run(hero -> {
            Map<String, Sword> swords = hero.wallet().items(Sword.class);
            hero.wallet().lock(sword);
            swords.get(sword).runes().set(0, "fire");
        });
        run(hero -> {
            hero.wallet().unlock(sword);
            hero.reject("No.");
        });
        assertThat(run(hero -> hero.require(hero.wallet().isLocked(sword), "Loose."))
                        .applied())
                .isTrue();
        assertThat(ada.status().item(sword, Sword.class)).contains(new Sword(List.of("fire")));
    }

    @Test
    void onlyAnItemThatIsHeldHasALock() {
        mint();
        assertThat(bob.act(new Wear(sword)).reason()).isEqualTo("The wallet holds no item " + sword + ".");
        assertThat(bob.act(new TakeOff(sword)).outcome()).isEqualTo(Outcome.REJECTED);
        assertThat(ada.act(new Wear("gold")).reason()).isEqualTo("Only a unique item has a lock, and gold is none.");
        sim.verify();
    }

    @Test
    void anHeirGetsItUnlocked() {
        mint();
        run(hero -> hero.send(hero.spawn(new Chest()), new Lift(), Goods.item(sword)));
        sim.skip(MOMENT);

        assertThat(bob.balance(sword)).isEqualTo(1);
        assertThat(bob.status().isLocked(sword)).isFalse();
        sim.verify();
    }

    @Test
    void anErasureBurnsIt() {
        wear();
        ada.crash();
        sim.order(Order.erase(ada.id()));

        assertThat(sim.stored().supply(sword)).isZero();
    }

    @Test
    void aMatchCannotLock() {
        List<String> failures = new ArrayList<>();
        sim.expectFailures(failure -> failures.add(failure.cause().getMessage()));
        run(hero -> hero.spawn(new Duel()));

        assertThat(failures).contains("A match or an ephemeral entity cannot lock an item.");
    }
}
