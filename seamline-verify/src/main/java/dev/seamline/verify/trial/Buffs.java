package dev.seamline.verify.trial;

import dev.seamline.api.Entity;
import dev.seamline.api.PlayerRules;
import dev.seamline.api.Schedule;
import dev.seamline.testkit.check.Promise;
import dev.seamline.verify.trial.Marks.Kind;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalTime;
import java.time.ZoneId;
import java.util.List;
import java.util.random.RandomGenerator;

/** The trial's timers that are cancelled one at a time, or follow the calendar. Each must end exactly once. */
final class Buffs {
    /** A wallet has an asset that starts so for each buff that has not ended. */
    private static final String BUFF = "timer of buff ";

    /** Its clocks never change, so a real cluster finds each bell within seconds on any night. */
    private static final ZoneId ZONE = ZoneId.of("Asia/Kathmandu");

    private static final int LONGEST_MS = 4_000;

    record Cast(String tag, int delayMs, boolean repeating) {}

    record Dispel(CharacterRules.Ending ending) {}

    record Fade(String buff) {}

    record Wind(String tag, int delayMs) {}

    /** A daily timer, of which a run sees one round. */
    record Bell(String tag, Schedule schedule, Instant first) {}

    record Hush(Bell bell) {}

    private Buffs() {}

    static Record next(String tag, RandomGenerator random) {
        int delayMs = random.nextInt(1, LONGEST_MS);
        return switch (random.nextInt(6)) {
            case 0 -> new Wind(tag, delayMs);
            case 1, 2 -> new Dispel(CharacterRules.Ending.draw(random));
            default -> new Cast(tag, delayMs, random.nextBoolean());
        };
    }

    static void define(PlayerRules<TrialGame.Hero> heroes) {
        heroes.onAction(Cast.class, TrialGame.marked(Buffs::cast))
                .onAction(Dispel.class, TrialGame.marked(Buffs::dispel))
                .onTimer(Fade.class, Buffs::end)
                .onAction(Wind.class, TrialGame.marked(Buffs::wind))
                .onTimer(Bell.class, Buffs::ring)
                .onTimer(Hush.class, (hero, hush) -> hero.cancel(hush.bell()));
    }

    private static void cast(Entity<?> hero, Cast cast) {
        for (Fade fade : List.of(new Fade(BUFF + cast.tag() + 'a'), new Fade(BUFF + cast.tag() + 'b'))) {
            Marks.leave(hero, Kind.OWED, fade.buff());
            hero.wallet().grant(fade.buff(), 1);
            if (cast.repeating()) {
                hero.every(Duration.ofMillis(cast.delayMs()), fade);
            } else {
                hero.after(Duration.ofMillis(cast.delayMs()), fade);
            }
        }
    }

    private static void dispel(Entity<?> hero, Dispel dispel) {
        hero.wallet().balances().amounts().keySet().stream()
                .filter(asset -> asset.startsWith(BUFF))
                .findFirst()
                .ifPresent(buff -> end(hero, new Fade(buff)));
        dispel.ending().end(hero);
    }

    /** A timer that fires after its cancel leaves this mark again, and one that was cancelled by mistake never does. */
    private static void end(Entity<?> hero, Fade fade) {
        Marks.leave(hero, Kind.PAID, fade.buff());
        hero.cancel(fade);
        if (hero.wallet().balance(fade.buff()) > 0) {
            hero.wallet().spend(fade.buff(), 1);
        }
    }

    private static void wind(Entity<?> hero, Wind wind) {
        Instant first = hero.now().plusMillis(wind.delayMs());
        Bell bell =
                new Bell("timer of bell " + wind.tag(), Schedule.daily(LocalTime.ofInstant(first, ZONE), ZONE), first);
        Marks.leave(hero, Kind.OWED, bell.tag());
        hero.every(bell.schedule(), bell);
        hero.every(bell.schedule(), bell);
        // It stays for a while, so that a second round would show.
        hero.after(Duration.ofMillis(wind.delayMs()).plusSeconds(1), new Hush(bell));
    }

    private static void ring(Entity<?> hero, Bell bell) {
        Marks.leave(hero, Kind.PAID, bell.tag());
        Marks.wrongIf(
                !bell.schedule().periodStart(hero.now()).equals(bell.first()),
                hero,
                Promise.P4,
                () -> bell.tag() + " rang at " + hero.now() + ", outside the period from " + bell.first());
    }
}
