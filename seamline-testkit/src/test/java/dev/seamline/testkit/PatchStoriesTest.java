package dev.seamline.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.seamline.api.Game;
import dev.seamline.api.Player;
import dev.seamline.api.Position;
import dev.seamline.client.ClientListener;
import dev.seamline.client.PlayerStatus;
import dev.seamline.client.WorldSnapshot;
import dev.seamline.protocol.Json;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.random.RandomGenerator;

/** Whatever happens to the patches on their way, the Java client shows only whole records, and names what changed. */
class PatchStoriesTest {
    /** The hashes say what the rest of it and the wallet must be. */
    record Hero(int mana, Map<String, String> quests, int questsHash, int walletHash) {}

    record Blade(String rune) {}

    record Live(long seed, int changes) {}

    record Travel(Position to) {}

    private static final List<String> WORDS = List.of("🎲", "🎯", "\ufeff", "\",\"", "\\", "}]", "an old tale ");

    private static final Game GAME = Game.define("saga", rules -> {
        rules.world(120, 80).cellSize(20).viewRadius(15);
        rules.record(Blade.class);
        rules.player(Hero.class, id -> new Hero(0, Map.of(), 0, 0))
                .onTick(me -> {
                    Hero was = me.state();
                    me.set(new Hero(was.mana() + 1, was.quests(), was.questsHash(), was.walletHash()));
                })
                .onAction(Travel.class, (me, travel) -> me.moveTo(travel.to()))
                .onAction(Live.class, PatchStoriesTest::live);
    });

    private static void live(Player<Hero> me, Live live) {
        Random random = new Random(live.seed());
        Map<String, String> quests = new TreeMap<>(me.state().quests());
        List<String> blades = new ArrayList<>(me.wallet().items(Blade.class).keySet());
        for (int i = 0; i < live.changes(); i++) {
            switch (random.nextInt(blades.isEmpty() ? 8 : 10)) {
                case 0, 1, 2 -> quests.put("q" + random.nextInt(200), words(random, 60));
                case 3 -> quests.remove("q" + random.nextInt(200));
                case 4 -> me.wallet().grant("coin", 1);
                case 8 -> me.wallet().spend(blades.remove(random.nextInt(blades.size())), 1);
                case 9 -> me.wallet().update(blades.get(random.nextInt(blades.size())), new Blade(words(random, 2)));
                default -> blades.add(me.wallet().mint(new Blade(words(random, 2))));
            }
        }
        int walletHash = hashOf(me.wallet().balances().amounts(), me.wallet().items(Blade.class));
        me.set(new Hero(me.state().mana(), quests, quests.hashCode(), walletHash));
    }

    private static int hashOf(Map<String, Long> balances, Map<String, Blade> blades) {
        return balances.hashCode() + blades.hashCode();
    }

    private static String words(Random random, int count) {
        return String.join(
                "", random.ints(count, 0, WORDS.size()).mapToObj(WORDS::get).toList());
    }

    @SimulatedTest(seeds = 8)
    void aLargeCharacterStaysWholeThroughAStorm(Simulation sim) {
        List<PlayerStatus> statuses = new ArrayList<>(List.of(new PlayerStatus(0, 0, "{}", Map.of(), Map.of())));
        List<WorldSnapshot> snapshots = new ArrayList<>();
        TestClient ada = sim.start(GAME).client("ada", new ClientListener() {
            @Override
            public void onStatus(PlayerStatus status) {
                statuses.add(status);
            }

            @Override
            public void onSnapshot(WorldSnapshot snapshot) {
                snapshots.add(snapshot);
            }
        });
        List<Integer> starts = new ArrayList<>();
        ada.onStart(() -> starts.add(statuses.size())).start();
        RandomGenerator random = sim.random();
        assertThat(ada.act(new Live(random.nextLong(), 600)).applied()).isTrue();

        sim.storm();
        for (int step = 1; step <= 60; step++) {
            if (ada.isRunning()) {
                ada.send(new Live(random.nextLong(), step % 15 == 0 ? 300 : 1 + random.nextInt(4)));
                ada.send(new Travel(Position.of(random.nextInt(120), random.nextInt(80))));
                if (step % 20 == 10) {
                    ada.goOffline(Duration.ofMillis(100));
                }
            }
            sim.skip(Duration.ofMillis(300));
        }
        sim.settle();
        assertThat(ada.act(new Live(random.nextLong(), 9)).applied()).isTrue();
        Hero stored = sim.stored().state(ada.id(), Hero.class);
        sim.await("she has it all", () -> ada.status().state(Hero.class).mana() >= stored.mana());

        assertThat(ada.status().state(Hero.class).quests()).isEqualTo(stored.quests());
        assertThat(snapshots.stream().map(WorldSnapshot::epoch).distinct()).hasSizeGreaterThan(1);
        // Only now, so that this also shows that nothing which the game kept has changed since.
        for (int i = 1; i < statuses.size(); i++) {
            check(statuses.get(starts.contains(i) ? 0 : i - 1), statuses.get(i));
        }
        for (int i = 1; i < snapshots.size(); i++) {
            WorldSnapshot was = snapshots.get(i - 1);
            WorldSnapshot is = snapshots.get(i);
            Hero hero = is.state(Hero.class);
            assertThat(hero.quests().hashCode()).isEqualTo(hero.questsHash());
            assertThat(is.changedFields(was))
                    .isEqualTo(changed(
                            fields(was.view().stateJson()), fields(is.view().stateJson())));
        }
    }

    private static void check(PlayerStatus was, PlayerStatus is) {
        Hero hero = is.state(Hero.class);
        assertThat(hero.quests().hashCode()).isEqualTo(hero.questsHash());
        assertThat(hashOf(is.balances(), is.items(Blade.class))).isEqualTo(hero.walletHash());
        assertThat(is.changedFields()).isEqualTo(changed(fields(was.stateJson()), fields(is.stateJson())));
        assertThat(is.changedAssets()).isEqualTo(changed(was.balances(), is.balances()));
        assertThat(is.changedItems()).isEqualTo(changed(was.itemData(), is.itemData()));
    }

    private static Map<String, Object> fields(String json) {
        return Json.LENIENT.readerForMapOf(Object.class).readValue(json);
    }

    private static Set<String> changed(Map<String, ?> was, Map<String, ?> is) {
        Set<String> keys = new TreeSet<>(was.keySet());
        keys.addAll(is.keySet());
        keys.removeIf(key -> Objects.equals(was.get(key), is.get(key)));
        return keys;
    }
}
