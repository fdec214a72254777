package dev.seamline.verify.trial;

import dev.seamline.api.Entity;
import dev.seamline.api.EntityId;
import dev.seamline.api.Player;
import dev.seamline.api.PlayerRules;
import dev.seamline.api.Rules;
import java.time.Duration;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;

/** What makes the trial's characters large, and changes them: edits of the journal, timers and bursts of events. */
final class CharacterRules {
    private static final int LARGE_PAGES = 72;
    private static final int LARGE_ROOM = 60;
    private static final int MULE_PAGES = 1_000;

    /** Together they are too much for a snapshot. */
    private static final int TICK_PAGES = 5;

    /** The counter of the ticks that are yet to edit the journal. */
    private static final String BUSY_TICKS = "busy";

    private static final String MULES = "mules";

    /** What a handler does once it has made its changes. */
    enum Ending {
        KEEP,
        REJECT,
        THROW;

        static Ending draw(RandomGenerator random) {
            return random.nextInt(5) > 0 ? KEEP : random.nextBoolean() ? REJECT : THROW;
        }

        void end(Entity<?> entity) {
            if (this == THROW) {
                throw new TrialGame.Spoilt();
            }
            entity.require(this == KEEP, "Spoilt on purpose.");
        }
    }

    /** Makes the journal large, and writes some of its pages anew. */
    record Grow(int freshPages, boolean withMule, Ending ending) {}

    /** Drops the journal's pages. */
    record Shrink() {}

    /** Edits the journal now, and in each of so many ticks. */
    record Study(int edits, int ticks, Ending ending) {}

    /** Sets timers, each of which edits the journal. */
    record Plan(String tag, int timers) {}

    record Chime(String tag) {}

    /** Has a player, who may be offline, get a letter. */
    record Post(EntityId to, Letter letter) {}

    /** A message that edits its receiver's journal, and causes events of so many characters. */
    record Letter(String tag, int events, int chars, Ending ending) {}

    record Mule(Journal journal) {}

    private CharacterRules() {}

    /** A bot's next action for its character. */
    static Record next(CharacterSize size, String tag, EntityId other, RandomGenerator random) {
        Ending ending = Ending.draw(random);
        boolean large = size != CharacterSize.SMALL;
        return switch (random.nextInt(large ? 14 : 10)) {
            case 0, 1 -> new Study(random.nextInt(1, 6), 0, ending);
            case 2, 10 -> new Study(1, random.nextInt(1, 8), ending);
            case 3 -> new Plan(tag, random.nextInt(1, large ? 60 : 5));
            case 4, 5 ->
                new Post(
                        other,
                        large && random.nextInt(3) == 0
                                ? new Letter(tag, 50, 2_000, ending)
                                : new Letter(tag, random.nextInt(6), 20, ending));
            case 11, 12 -> new Grow(1 << random.nextInt(8), size == CharacterSize.HUGE, ending);
            case 13 -> random.nextInt(4) == 0 ? new Shrink() : new Grow(0, false, Ending.KEEP);
            default -> ItemRules.next(large, other, ending, random);
        };
    }

    static void define(Rules rules, PlayerRules<TrialGame.Hero> heroes) {
        rules.entity(Mule.class);
        ComponentRules.define(heroes);
        heroes.onAction(Grow.class, TrialGame.marked(CharacterRules::grow))
                .onAction(
                        Shrink.class,
                        TrialGame.marked(
                                (hero, shrink) -> keep(hero, journal(hero).withPages(0, 0, hero.random()))))
                .onAction(Study.class, TrialGame.marked(CharacterRules::study))
                .onAction(Plan.class, TrialGame.marked(CharacterRules::plan))
                .onAction(Post.class, TrialGame.marked((hero, post) -> hero.send(post.to(), post.letter())))
                .onMessage(Letter.class, CharacterRules::read)
                .onTimer(Chime.class, (hero, chime) -> {
                    Marks.leave(hero, Marks.Kind.PAID, chime.tag());
                    edit(hero);
                })
                .onTick(CharacterRules::tick);
    }

    private static Journal journal(Player<TrialGame.Hero> hero) {
        return hero.state().journal();
    }

    @SuppressWarnings("ReferenceEquality") // A change in place must count with no call of set.
    private static void keep(Player<TrialGame.Hero> hero, Journal journal) {
        TrialGame.Hero was = hero.state();
        if (journal != was.journal()) {
            hero.set(new TrialGame.Hero(was.session(), was.step(), was.run(), was.line(), journal));
        }
    }

    static void edit(Player<TrialGame.Hero> hero) {
        keep(hero, journal(hero).edit(hero.random()));
        ComponentRules.edit(hero);
    }

    private static void grow(Player<TrialGame.Hero> hero, Grow grow) {
        journal(hero).fill(LARGE_ROOM, hero.random());
        keep(hero, journal(hero).withPages(LARGE_PAGES, grow.freshPages(), hero.random()));
        if (grow.withMule() && journal(hero).counters().putIfAbsent(MULES, 1L) == null) {
            hero.spawnAttached(new Mule(Journal.of(IntStream.range(0, MULE_PAGES)
                    .mapToObj(page -> Integer.toString(1_000 + page).repeat(Journal.PAGE_CHARS / 4))
                    .toList())));
        }
        grow.ending().end(hero);
    }

    private static void study(Player<TrialGame.Hero> hero, Study study) {
        IntStream.range(0, study.edits()).forEach(i -> edit(hero));
        journal(hero).counters().merge(BUSY_TICKS, (long) study.ticks(), Math::max);
        study.ending().end(hero);
    }

    private static void tick(Player<TrialGame.Hero> hero) {
        if (journal(hero).counter(BUSY_TICKS) > 0) {
            journal(hero).counters().merge(BUSY_TICKS, -1L, Long::sum);
            edit(hero);
            int pages = journal(hero).lore().pages().size();
            if (pages > 0 && hero.random().nextInt(4) == 0) {
                keep(hero, journal(hero).withPages(pages, TICK_PAGES, hero.random()));
            }
            Ending.draw(hero.random()).end(hero);
        }
    }

    private static void plan(Player<TrialGame.Hero> hero, Plan plan) {
        for (int i = 0; i < plan.timers(); i++) {
            String tag = "timer " + plan.tag() + '.' + i;
            Marks.leave(hero, Marks.Kind.OWED, tag);
            hero.after(Duration.ofMillis(hero.random().nextInt(2_000)), new Chime(tag));
        }
    }

    private static void read(Player<TrialGame.Hero> hero, Letter letter) {
        edit(hero);
        for (int i = 0; i < letter.events(); i++) {
            TrialGame.notice(hero, letter.tag() + '.' + i, Journal.text(letter.chars(), hero.random()));
        }
        letter.ending().end(hero);
    }
}
