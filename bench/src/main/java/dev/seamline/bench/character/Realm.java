package dev.seamline.bench.character;

import static java.util.Objects.requireNonNull;

import dev.seamline.api.Game;
import dev.seamline.api.Player;
import dev.seamline.bench.rig.Bots;
import dev.seamline.core.config.Limit;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.random.RandomGenerator;
import java.util.stream.Collectors;

/** The workload's game, as a server program. It is written plainly, with no thought for what a change costs. */
public final class Realm {
    /** If this property is true, each hero's mana rises every tick. */
    static final String MANA_RISES = "bench.manaRises";

    /** The JSON of one entry of the quest log, with its key. */
    static final int QUEST_BYTES = 58;

    /** The least that a game may set, so that those whose turn is over soon get no more ticks. */
    static final int RESTING_LOGOUT_MS = 1_000;

    private static final int STAY_MS = 3_600_000;
    private static final int GIVER_LETTERS = 9;
    private static final int NAME_LETTERS = 16;
    private static final int LORE_LETTERS = 80;

    record Hero(int level, long experience, long mana, Map<String, Quest> quests) {
        Hero trained() {
            return new Hero(level, experience + 1, mana, quests);
        }

        Hero withMana(long now) {
            return new Hero(level, experience, now, quests);
        }

        Hero withQuests(Map<String, Quest> now) {
            return new Hero(level, experience, mana, now);
        }
    }

    record Quest(String giver, int stage, int progress) {
        Quest advanced() {
            return new Quest(giver, stage, progress + 1);
        }
    }

    /** Its JSON has about 150 bytes. */
    record Gear(String name, String lore, int damage, int sharpness) {
        Gear sharpened() {
            return new Gear(name, lore, damage, sharpness + 1);
        }
    }

    /** Gives a new hero its quests and items. */
    record Outfit(int quests, int items) {}

    record Train() {}

    record Advance(String quest) {}

    record AdvanceByCopy(String quest) {}

    record Sharpen(String item) {}

    private Realm() {}

    public static void main(String[] args) {
        Game game = Game.define("bench-character", rules -> {
            rules.record(Gear.class);
            var heroes = rules.player(Hero.class, id -> new Hero(1, 0, 0, Map.of()))
                    .onAction(Outfit.class, Realm::outfit)
                    .onAction(Train.class, (hero, train) -> {
                        hero.set(hero.state().trained());
                        hero.wallet().grant("coin", 1);
                    })
                    .onAction(
                            Advance.class,
                            (hero, advance) -> advance(hero.state().quests(), advance.quest()))
                    .onAction(AdvanceByCopy.class, (hero, advance) -> {
                        Map<String, Quest> quests = new HashMap<>(hero.state().quests());
                        advance(quests, advance.quest());
                        hero.set(hero.state().withQuests(quests));
                    })
                    .onAction(Sharpen.class, (hero, sharpen) -> {
                        Gear gear =
                                requireNonNull(hero.wallet().items(Gear.class).get(sharpen.item()));
                        hero.wallet().update(sharpen.item(), gear.sharpened());
                    });
            if (Boolean.getBoolean(MANA_RISES)) {
                rules.logoutDelay(Duration.ofMillis(RESTING_LOGOUT_MS));
                heroes.onTick(
                        hero -> hero.set(hero.state().withMana(hero.state().mana() + 1)));
            }
        });
        Bots.unthrottledServer(game)
                // Going dormant is a write, which would count against those whose turn it is.
                .limit(Limit.IDLE_MS, STAY_MS)
                .authenticator(Optional::of)
                .run(args);
    }

    static void advance(Map<String, Quest> quests, String name) {
        quests.put(name, requireNonNull(quests.get(name)).advanced());
    }

    private static void outfit(Player<Hero> hero, Outfit outfit) {
        RandomGenerator random = hero.random();
        Map<String, Quest> quests = new HashMap<>(hero.state().quests());
        for (int i = 0; i < outfit.quests(); i++) {
            quests.put("quest-" + (1_000 + quests.size()), new Quest(letters(random, GIVER_LETTERS), 1, 0));
        }
        hero.set(hero.state().withQuests(quests));
        for (int i = 0; i < outfit.items(); i++) {
            hero.wallet()
                    .mint(new Gear(
                            letters(random, NAME_LETTERS),
                            letters(random, LORE_LETTERS),
                            random.nextInt(100, 1_000),
                            0));
        }
    }

    /** Random, so that no store can squeeze them much. */
    private static String letters(RandomGenerator random, int count) {
        return random.ints(count, 'a', 'z' + 1).mapToObj(Character::toString).collect(Collectors.joining());
    }
}
