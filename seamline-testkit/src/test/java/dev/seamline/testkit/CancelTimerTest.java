package dev.seamline.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.seamline.api.Game;
import dev.seamline.api.RecordName;
import dev.seamline.api.Rules;
import dev.seamline.protocol.Outcome;
import dev.seamline.testkit.Sandbox.Go;
import dev.seamline.testkit.sim.SimServer;
import java.time.Duration;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** One timer among many of its type is cancelled by its record. */
class CancelTimerTest {
    record Buff(String name) {}

    record Dispel(String name) {}

    record Expire(String name) {}

    record Poison(String name) {}

    record Hex(Set<String> runes) {}

    record Curse(List<String> runes, boolean lifted) {}

    record Fumble(String name) {}

    /** Counts how often one is made, and so how many timers are read. */
    record Counted(int number) {
        static final AtomicInteger MADE = new AtomicInteger();

        Counted {
            MADE.incrementAndGet();
        }
    }

    @RecordName("Expire")
    record NewExpire(String buff, int rank) {}

    private static final Duration MINUTE = Duration.ofMinutes(1);

    private static final Game GAME = Sandbox.game((rules, heroes) -> {
        heroes.onAction(Buff.class, (hero, buff) -> {
            hero.cancel(new Expire(buff.name()));
            hero.after(Duration.ofSeconds(30), new Expire(buff.name()));
        });
        heroes.onAction(Dispel.class, (hero, dispel) -> hero.cancel(new Expire(dispel.name())));
        heroes.onTimer(Expire.class, (hero, expire) -> {
                    hero.wallet().grant(expire.name(), 1);
                    if (expire.name().startsWith("cracked")) {
                        throw new IllegalStateException("Cracked.");
                    }
                })
                .onAction(Fumble.class, (hero, fumble) -> {
                    hero.cancel(new Expire(fumble.name()));
                    hero.reject("No.");
                })
                .onAction(Poison.class, (hero, poison) -> hero.every(Duration.ofSeconds(1), poison))
                .onTimer(Poison.class, (hero, poison) -> {
                    hero.wallet().grant(poison.name(), 1);
                    if (hero.wallet().balance(poison.name()) == poison.name().length()) {
                        hero.cancel(poison);
                    }
                })
                .onAction(Curse.class, (hero, curse) -> {
                    Hex hex = new Hex(new LinkedHashSet<>(curse.runes()));
                    if (curse.lifted()) {
                        hero.cancel(hex);
                    } else {
                        hero.after(Duration.ofSeconds(30), hex);
                    }
                })
                .onTimer(Hex.class, (hero, hex) -> hero.wallet().grant("hex", 1));
    });

    private final Simulation sim = new Simulation(1);

    private static Game newer(Consumer<Rules> versions) {
        return Sandbox.game((rules, heroes) -> {
            versions.accept(rules);
            heroes.onAction(Buff.class, (hero, buff) -> hero.after(MINUTE, new NewExpire(buff.name(), 0)))
                    .onAction(Dispel.class, (hero, dispel) -> hero.cancel(new NewExpire(dispel.name(), 0)))
                    .onTimer(NewExpire.class, (hero, expire) -> hero.wallet().grant(expire.buff(), 1));
        });
    }

    private void restart(Game build) {
        SimServer server = sim.cluster().servers().get(0);
        server.install(build);
        server.crash();
        server.start();
    }

    @Test
    void theOthersStayAndARejectedHandlerCancelsNothing() {
        TestClient ada = sim.start(GAME, 2, 1).connect("ada");
        List.of("haste", "shield", "might", "shield").forEach(name -> ada.act(new Buff(name)));
        assertThat(ada.act(new Fumble("might")).applied()).isFalse();
        sim.ownerOf(ada.id()).drain();
        sim.skip(Duration.ofSeconds(5));
        assertThat(ada.act(new Dispel("haste")).applied()).isTrue();
        assertThat(ada.act(new Dispel("never cast")).applied()).isTrue();
        sim.ownerOf(ada.id()).crash();
        sim.settle();
        sim.skip(MINUTE);

        assertThat(ada.status().balances()).isEqualTo(Map.of("shield", 1L, "might", 1L));
        sim.verify();
    }

    @Test
    void aRepeatingTimerEndsItself() {
        TestClient ada = sim.start(GAME).connect("ada");
        ada.act(new Poison("asp"));
        ada.act(new Poison("viper"));
        sim.skip(Duration.ofSeconds(10));

        assertThat(ada.status().balances()).isEqualTo(Map.of("asp", 3L, "viper", 5L));
    }

    @Test
    void aFailedTimerIsFoundAfterItsTries() {
        sim.expectFailures(failure -> true);
        TestClient ada = sim.start(GAME).connect("ada");
        ada.act(new Buff("cracked bell"));
        ada.act(new Buff("cracked pot"));
        sim.skip(Duration.ofSeconds(35));
        assertThat(sim.stored().failedTimers()).hasSize(2);

        ada.act(new Dispel("cracked bell"));
        assertThat(sim.stored().failedTimers()).extracting("number").containsExactly(2L);
    }

    @Test
    void allEqualOnesGoWhateverTheOrderOfASet() {
        TestClient ada = sim.start(GAME).connect("ada");
        ada.act(new Curse(List.of("a", "b"), false));
        ada.act(new Curse(List.of("a", "b"), false));
        ada.act(new Curse(List.of("a", "c"), false));
        ada.act(new Curse(List.of("b", "a"), true));
        sim.skip(MINUTE);

        assertThat(ada.balance("hex")).isEqualTo(1);
    }

    @Test
    void aNewBuildFindsWhatAnOlderOneSetAndAnOlderOneDoesNotGuess() {
        Game older = Sandbox.game((rules, heroes) -> heroes.onAction(
                        Buff.class, (hero, buff) -> hero.after(MINUTE, new Expire(buff.name())))
                .onAction(Dispel.class, (hero, dispel) -> hero.cancel(new Expire(dispel.name())))
                .onTimer(Expire.class, (hero, expire) -> {}));
        Game newer = newer(rules -> rules.record(NewExpire.class).version(2).renameFrom(1, "name", "buff"));
        sim.start(older, 1, 1);
        SimServer upgraded = sim.cluster().addServer(newer, 1);
        TestClient ada = sim.connect("ada");
        upgraded.crash();
        ada.act(new Buff("haste"));
        ada.act(new Buff("might"));
        SimServer old = sim.ownerOf(ada.id());
        upgraded.start();
        sim.skip(Duration.ofSeconds(3));
        old.crash();
        ada.act(new Dispel("haste"));
        ada.act(new Buff("shield"));

        sim.expectFailures(
                failure -> String.valueOf(failure.cause().getMessage()).contains("Run the newer build"));
        restart(older);
        sim.skip(Duration.ofSeconds(3));
        upgraded.crash();
        assertThat(ada.act(new Dispel("shield")).outcome()).isEqualTo(Outcome.FAILED);

        restart(newer);
        sim.skip(MINUTE.multipliedBy(2));
        assertThat(ada.status().balances()).isEqualTo(Map.of("might", 1L, "shield", 1L));
    }

    @Test
    void amongTenThousandOnlyTheFirstCancelReadsThemEvenIfItIsRejected() {
        Game game = Sandbox.game((rules, heroes) -> heroes.onAction(
                        Go.class,
                        (hero, go) -> IntStream.range(0, 10_000).forEach(i -> hero.after(MINUTE, new Counted(i))))
                .onAction(Counted.class, (hero, counted) -> {
                    hero.after(MINUTE, new Counted(-1));
                    hero.cancel(counted);
                    hero.require(counted.number() > 0, "No.");
                })
                .onTimer(Counted.class, (hero, counted) -> {}));
        TestClient ada = sim.start(game).connect("ada");
        ada.act(new Go());
        ada.act(new Counted(0));

        int before = Counted.MADE.get();
        assertThat(ada.act(new Counted(0)).applied()).isFalse();
        assertThat(ada.act(new Counted(5_000)).applied()).isTrue();

        assertThat(Counted.MADE.get() - before).isLessThan(30);
        assertThat(sim.stored().row(ada.id()).content().runtime())
                .contains("\\\":4999}", "\\\":0}")
                .doesNotContain("\\\":5000}");
    }
}
