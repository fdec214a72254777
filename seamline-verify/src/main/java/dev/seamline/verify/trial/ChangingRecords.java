package dev.seamline.verify.trial;

import dev.seamline.api.Entity;
import dev.seamline.api.PlayerRules;
import dev.seamline.api.Rules;
import dev.seamline.testkit.check.Promise;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.random.RandomGenerator;
import java.util.stream.LongStream;

/**
 * The trial's records that change between two builds, and that handlers change in place. Each player has a logbook,
 * whose state must add up to what its wallet holds: no upgrade and no rollback touches a wallet.
 */
final class ChangingRecords {
    private static final String INK = "ink";
    private static final int MAX_PAGES = 6;

    /** The records of the older build. Bots send its action to either. */
    static final class First {
        enum Mood {
            GLAD,
            GRIM
        }

        record Write(int lines, boolean spoil) {}

        record Entry(int lines, boolean spoil) {}

        record Dry(int lines) {}

        record Page(int lines, First.Mood mood) {}

        record Logbook(int torn, String owner, List<First.Page> pages, Map<First.Mood, Integer> wet) {}

        private First() {}
    }

    enum Mood {
        MERRY,
        GRIM
    }

    record Write(int words, boolean spoil) {}

    record Entry(long words, boolean spoil) {}

    record Dry(int halfWords) {}

    record Page(int words, Mood mood) {}

    record Logbook(long tornOut, List<Page> pages, Map<Mood, Integer> wet, Set<Integer> sizes) {}

    private ChangingRecords() {}

    static Record nextWrite(RandomGenerator random) {
        return new First.Write(random.nextInt(1, 9), random.nextInt(4) == 0);
    }

    /** Whether it is an older build that has met what a newer one wrote, and has left it alone. */
    static boolean isNewerData(Throwable cause) {
        return String.valueOf(cause.getMessage()).matches("(Logbook|Entry|Dry) is stored at version 2.*");
    }

    static void defineFirst(Rules rules, PlayerRules<TrialGame.Hero> heroes) {
        heroes.onAction(
                First.Write.class,
                TrialGame.marked((hero, write) -> hero.send(
                        hero.named(First.Logbook.class, hero.id().name()),
                        new First.Entry(write.lines(), write.spoil()))));
        rules.named(First.Logbook.class, id -> new First.Logbook(0, id.name(), List.of(), Map.of()))
                .onMessage(First.Entry.class, (book, entry) -> {
                    First.Logbook state = book.state();
                    check(book, state.torn(), state.pages().stream().mapToLong(First.Page::lines), state.wet());
                    state.pages().add(new First.Page(entry.lines(), First.Mood.GLAD));
                    state.wet().merge(First.Mood.GLAD, entry.lines(), Integer::sum);
                    wrote(book, entry.lines(), new First.Dry(entry.lines()), entry.spoil());
                    if (state.pages().size() > MAX_PAGES) {
                        int torn = state.torn() + state.pages().remove(0).lines();
                        book.set(new First.Logbook(torn, state.owner(), state.pages(), state.wet()));
                    }
                })
                .onTimer(First.Dry.class, (book, dry) -> {
                    book.state().wet().merge(First.Mood.GLAD, -dry.lines(), Integer::sum);
                    dried(book, dry.lines());
                });
    }

    static void defineSecond(Rules rules, PlayerRules<TrialGame.Hero> heroes) {
        rules.record(Write.class).version(2).renameFrom(1, "lines", "words");
        rules.record(Entry.class).version(2).renameFrom(1, "lines", "words").retypeFrom(1, "words");
        rules.record(Dry.class).version(2).upgradeFrom(1, First.Dry.class, old -> new Dry(2 * old.lines()));
        rules.record(Logbook.class)
                .version(2)
                .renameFrom(1, "torn", "tornOut")
                .retypeFrom(1, "tornOut")
                .dropFrom(1, "owner")
                .renameFrom(1, Page.class, "lines", "words")
                .renameFrom(1, Mood.class, "GLAD", "MERRY");
        heroes.onAction(
                Write.class,
                TrialGame.marked((hero, write) -> hero.send(
                        hero.named(Logbook.class, hero.id().name()), new Entry(write.words(), write.spoil()))));
        rules.named(Logbook.class, id -> new Logbook(0, List.of(), Map.of(), Set.of()))
                .onMessage(Entry.class, (book, entry) -> {
                    Logbook state = book.state();
                    int words = (int) entry.words();
                    check(book, state.tornOut(), state.pages().stream().mapToLong(Page::words), state.wet());
                    state.pages().add(new Page(words, Mood.MERRY));
                    state.wet().merge(Mood.MERRY, words, Integer::sum);
                    state.sizes().add(words);
                    wrote(book, words, new Dry(2 * words), entry.spoil());
                    if (state.pages().size() > MAX_PAGES) {
                        long tornOut = state.tornOut() + state.pages().remove(0).words();
                        book.set(new Logbook(tornOut, state.pages(), state.wet(), state.sizes()));
                    }
                })
                .onTimer(Dry.class, (book, dry) -> {
                    book.state().wet().merge(Mood.MERRY, -dry.halfWords() / 2, Integer::sum);
                    dried(book, dry.halfWords() / 2);
                });
    }

    /** It comes after the changes in place, so a spoilt entry must take them back. */
    private static void wrote(Entity<?> book, int amount, Record dry, boolean spoil) {
        book.require(!spoil, "Spoilt on purpose.");
        if (isRead(book, amount)) {
            book.wallet().grant(INK, amount);
            book.wallet().grant("wet " + INK, amount);
            book.after(Duration.ofMillis(book.random().nextInt(4_000)), dry);
        }
    }

    private static void dried(Entity<?> book, int amount) {
        if (isRead(book, amount)) {
            book.wallet().spend("wet " + INK, amount);
        }
    }

    private static boolean isRead(Entity<?> book, int amount) {
        Marks.wrongIf(amount == 0, book, Promise.P10, () -> "a number was read as 0 after its record had changed");
        return amount != 0;
    }

    private static void check(Entity<?> book, long torn, LongStream pages, Map<?, Integer> wet) {
        List<Long> inState = List.of(
                torn + pages.sum(),
                wet.values().stream().mapToLong(each -> each).sum());
        List<Long> inWallet = List.of(book.wallet().balance(INK), book.wallet().balance("wet " + INK));
        Marks.wrongIf(
                !inState.equals(inWallet) || wet.size() > 1,
                book,
                Promise.P10,
                () -> "its state adds up to " + inState + ", but its wallet holds " + inWallet);
    }
}
