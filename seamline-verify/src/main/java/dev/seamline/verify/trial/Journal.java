package dev.seamline.verify.trial;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/**
 * The bulk of a character's state. Each edit adds what it has changed to a digest, and none computes the digest anew. So
 * a journal that was put together wrongly stays wrong, and anyone who holds it can tell.
 *
 * @param counters the digest and some settings, in a map so that an edit needs no {@code set}
 */
record Journal(Map<String, Long> counters, Map<String, Quest> quests, List<String> log, Set<String> titles, Lore lore) {
    static final int PAGE_CHARS = 2_000;

    private static final String DIGEST = "digest";

    /** How many quests, lines and titles it may have. */
    private static final String ROOM = "room";

    private static final int FIRST_ROOM = 7;

    /** Some take two UTF-16 units and differ only in the second, and some are escaped in JSON. */
    private static final List<String> WORDS =
            List.of("😀", "😁", "🗡️", "é", "龍", "\"", "\\", "\n", "dragon ", "of the ", "mill ", "},{", "north ", "7");

    record Quest(String title, List<Goal> goals, Map<String, Integer> kills, Optional<String> note) {}

    sealed interface Goal {}

    record Errand(String text, int done) implements Goal {}

    /** It is changed in place. The digest needs it to be hashed by value. */
    @SuppressWarnings("ArrayRecordComponent") // A game may well have one.
    record Hunt(int[] tally) implements Goal {
        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Hunt hunt && Arrays.equals(tally, hunt.tally);
        }

        @Override
        public int hashCode() {
            return Arrays.hashCode(tally);
        }
    }

    /** It can be changed only by copy. */
    record Lore(List<String> pages) {
        Lore {
            pages = List.copyOf(pages);
        }
    }

    /** One of about 2 KB. */
    static Journal first(RandomGenerator random) {
        Journal journal = of(List.of());
        journal.fill(FIRST_ROOM, random);
        return journal;
    }

    static Journal of(List<String> pages) {
        Journal journal = new Journal(
                new TreeMap<>(), new TreeMap<>(), new ArrayList<>(), new LinkedHashSet<>(), new Lore(pages));
        journal.counters.put(DIGEST, journal.sum());
        return journal;
    }

    static String text(int chars, RandomGenerator random) {
        StringBuilder text = new StringBuilder();
        while (text.length() < chars) {
            text.append(WORDS.get(random.nextInt(WORDS.size())));
        }
        return text.toString();
    }

    long counter(String name) {
        return counters.getOrDefault(name, 0L);
    }

    boolean matchesDigest() {
        return counter(DIGEST) == sum();
    }

    private long sum() {
        long sum = share("log", log) + share("titles", List.copyOf(titles)) + share("lore", lore);
        for (Map.Entry<String, Quest> quest : quests.entrySet()) {
            sum += share(quest.getKey(), quest.getValue());
        }
        return sum;
    }

    private static long share(String name, @Nullable Object part) {
        long mixed =
                part == null ? 0 : (((long) name.hashCode() << Integer.SIZE) + part.hashCode()) * 0x9E3779B97F4A7C15L;
        return mixed ^ (mixed >>> 29);
    }

    private void change(String name, Supplier<@Nullable Object> part, Runnable edit) {
        long before = share(name, part.get());
        edit.run();
        counters.merge(DIGEST, share(name, part.get()) - before, Long::sum);
    }

    /** Gives it this much room, and uses it. */
    void fill(int room, RandomGenerator random) {
        counters.put(ROOM, (long) room);
        for (int i = quests.size(); i < room; i++) {
            String key = questKey(i);
            change(key, () -> quests.get(key), () -> quests.put(key, quest(random)));
            change("log", () -> log, () -> log.add(text(30, random)));
            change("titles", () -> List.copyOf(titles), () -> titles.add(text(8, random)));
        }
    }

    private static String questKey(int number) {
        return (number % 3 == 0 ? "📜" : "q") + number;
    }

    private static Quest quest(RandomGenerator random) {
        return new Quest(text(12, random), new ArrayList<>(List.of(goal(random))), new TreeMap<>(), Optional.empty());
    }

    private static Goal goal(RandomGenerator random) {
        return random.nextBoolean() ? new Errand(text(12, random), 0) : new Hunt(new int[3]);
    }

    private static Goal advance(Goal goal, RandomGenerator random) {
        if (goal instanceof Errand errand) {
            return errand.done == 9 ? goal(random) : new Errand(errand.text, errand.done + 1);
        }
        int[] tally = ((Hunt) goal).tally;
        tally[random.nextInt(tally.length)]++;
        return goal;
    }

    /** Makes one small edit. Returns this very journal if that was in place. */
    Journal edit(RandomGenerator random) {
        Journal next = switch (random.nextInt(8)) {
            case 0 -> new Journal(new HashMap<>(counters), new HashMap<>(quests), log, titles, lore);
            case 1 -> new Journal(counters, quests, new ArrayList<>(log), new LinkedHashSet<>(titles), lore);
            default -> this;
        };
        int room = (int) counter(ROOM);
        switch (random.nextInt(4)) {
            case 0 -> next.change("log", next::log, () -> editLog(next.log, room, random));
            case 1 ->
                next.change("titles", () -> List.copyOf(next.titles), () -> editTitles(next.titles, room, random));
            default -> {
                String key = questKey(random.nextInt(room));
                next.change(key, () -> next.quests.get(key), () -> editQuest(next.quests, key, random));
            }
        }
        return next;
    }

    private static void editLog(List<String> log, int room, RandomGenerator random) {
        switch (log.isEmpty() ? 0 : random.nextInt(6)) {
            case 0, 1 -> log.add(text(30, random));
            case 2 -> log.add(random.nextInt(log.size()), log.get(0));
            case 3 -> log.set(random.nextInt(log.size()), text(30, random));
            case 4 -> Collections.swap(log, 0, random.nextInt(log.size()));
            default -> log.remove(random.nextInt(log.size()));
        }
        log.subList(0, Math.max(0, log.size() - room)).clear();
    }

    private static void editTitles(Set<String> titles, int room, RandomGenerator random) {
        if (titles.size() < room) {
            titles.add(text(8, random));
        } else {
            titles.removeIf(title -> random.nextInt(room) == 0);
        }
    }

    private static void editQuest(Map<String, Quest> quests, String key, RandomGenerator random) {
        Quest quest = quests.get(key);
        if (quest == null) {
            quests.put(key, quest(random));
            return;
        }
        switch (random.nextInt(6)) {
            case 0 -> quests.remove(key);
            case 1 -> quest.goals.add(goal(random));
            case 2 -> quest.goals.replaceAll(goal -> advance(goal, random));
            case 3 ->
                quests.put(
                        key,
                        new Quest(
                                quest.title,
                                quest.goals,
                                new HashMap<>(quest.kills),
                                quest.note.isEmpty() ? Optional.of(text(5, random)) : Optional.empty()));
            default -> quest.kills.merge(WORDS.get(random.nextInt(WORDS.size())), 1, Integer::sum);
        }
    }

    /** A copy with so many pages of lore, of which a run of {@code fresh} ones is written anew. */
    Journal withPages(int count, int fresh, RandomGenerator random) {
        List<String> pages = new ArrayList<>();
        int first = random.nextInt(Math.max(0, count - fresh) + 1);
        for (int i = 0; i < count; i++) {
            boolean kept = i < lore.pages.size() && (i < first || i >= first + fresh);
            pages.add(kept ? lore.pages.get(i) : text(PAGE_CHARS, random));
        }
        Lore next = new Lore(pages);
        counters.merge(DIGEST, share("lore", next) - share("lore", lore), Long::sum);
        return new Journal(counters, quests, log, titles, next);
    }
}
