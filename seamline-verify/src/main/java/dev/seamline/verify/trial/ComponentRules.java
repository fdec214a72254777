package dev.seamline.verify.trial;

import dev.seamline.api.Player;
import dev.seamline.api.PlayerRules;
import dev.seamline.api.Visibility;
import dev.seamline.testkit.check.Promise;
import java.util.List;

/**
 * A component of each visibility. They change together, in actions, inputs, ticks, timers and messages that may be undone,
 * so one that is kept, lost or handed off without the others shows.
 */
final class ComponentRules {
    private static final int MOST_LINES = 24;

    /** Its lines are changed in place, and may outgrow a row's head. */
    record Diary(List<Long> lines) {}

    /** The sum of the diary's lines. */
    record Seal(long sum) {}

    /** The number of its lines. */
    record Badge(int lines) {}

    private ComponentRules() {}

    static void define(PlayerRules<TrialGame.Hero> heroes) {
        heroes.component(new Diary(List.of()), Visibility.OWNER)
                .component(new Seal(0))
                .component(new Badge(0), Visibility.PUBLIC)
                .onConnect(ComponentRules::edit);
    }

    static void edit(Player<TrialGame.Hero> hero) {
        List<Long> lines = hero.get(Diary.class).lines();
        Seal seal = hero.get(Seal.class);
        Badge badge = hero.get(Badge.class);
        Marks.wrongIf(
                seal.sum() != sumOf(lines) || badge.lines() != lines.size(),
                hero,
                Promise.P5,
                () -> "its components disagree: " + lines + ", " + seal + ", " + badge);
        if (lines.size() == MOST_LINES) {
            lines.subList(0, hero.random().nextInt(1, MOST_LINES)).clear();
        }
        lines.add(hero.random().nextInt(lines.size() + 1), hero.random().nextLong(1L << 50));
        hero.put(new Seal(sumOf(lines)));
        hero.put(new Badge(lines.size()));
    }

    private static long sumOf(List<Long> lines) {
        return lines.stream().mapToLong(Long::longValue).sum();
    }
}
