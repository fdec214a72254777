package dev.seamline.bench.character;

import static java.util.Objects.requireNonNull;

import dev.seamline.client.PlayerStatus;
import dev.seamline.client.WorldSnapshot;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ThreadLocalRandom;

/** What a character must hold, worked out from its first status and the answers since. */
final class Sheet {
    private final Map<String, Realm.Gear> items;
    private final List<String> itemIds;
    private final List<String> questNames;
    private Realm.Hero hero;
    private long coins;

    Sheet(PlayerStatus first) {
        Realm.Hero stored = first.state(Realm.Hero.class);
        hero = stored.withQuests(new HashMap<>(stored.quests()));
        items = new HashMap<>(first.items(Realm.Gear.class));
        itemIds = List.copyOf(items.keySet());
        questNames = List.copyOf(hero.quests().keySet());
    }

    boolean holds(Realm.Outfit outfit) {
        return questNames.size() == outfit.quests() && itemIds.size() == outfit.items();
    }

    Record nextAction(Run run) {
        return switch (run) {
            case NUMBER -> new Realm.Train();
            case ENTRY -> new Realm.Advance(anyOf(questNames));
            case COPY -> new Realm.AdvanceByCopy(anyOf(questNames));
            case ITEM -> new Realm.Sharpen(anyOf(itemIds));
            case REST -> throw new IllegalArgumentException("A resting player makes no action.");
        };
    }

    void applied(Record action) {
        if (action instanceof Realm.Advance advance) {
            Realm.advance(hero.quests(), advance.quest());
        } else if (action instanceof Realm.AdvanceByCopy advance) {
            Realm.advance(hero.quests(), advance.quest());
        } else if (action instanceof Realm.Sharpen sharpen) {
            items.put(sharpen.item(), requireNonNull(items.get(sharpen.item())).sharpened());
        } else {
            hero = hero.trained();
            coins++;
        }
    }

    /** Mana is left out, since no answer tells of it. */
    boolean matches(PlayerStatus status) {
        return status.balance("coin") == coins
                && status.state(Realm.Hero.class).withMana(hero.mana()).equals(hero)
                && status.items(Realm.Gear.class).equals(items);
    }

    /** Whether a snapshot shows more mana than this, and all else unchanged. */
    boolean rested(WorldSnapshot snapshot, long manaBefore) {
        Realm.Hero shown = snapshot.state(Realm.Hero.class);
        return shown.mana() > manaBefore && shown.withMana(hero.mana()).equals(hero);
    }

    private static String anyOf(List<String> names) {
        return names.get(ThreadLocalRandom.current().nextInt(names.size()));
    }
}
