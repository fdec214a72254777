package dev.seamline.verify.trial;

import dev.seamline.api.Entity;
import dev.seamline.api.PlayerRules;
import dev.seamline.api.Rules;
import dev.seamline.core.config.Limit;
import dev.seamline.core.config.LimitExceeded;
import dev.seamline.verify.trial.Marks.Kind;
import java.time.Duration;
import java.time.Instant;
import java.util.random.RandomGenerator;

/** The trial's work that fails: timers and spawn handlers that throw or meet a limit, for a while or for good. */
final class FailingHandlers {
    private static final int LONGEST_FAIL_MS = 5_000;

    /** How a handler fails. */
    enum Fault {
        THROW,
        LIMIT,
        /** It meets a limit, and catches that. */
        HIDDEN_LIMIT
    }

    /** An action: sets a timer, on the player or on an entity that soon goes dormant. It fails for good if {@code failMs} is negative. */
    record Light(String tag, int delayMs, int failMs, Fault fault, boolean inKeg) {}

    /** An action that always fails. */
    record Overdo(Fault fault) {}

    /** A timer that fails until a time. */
    record Fuse(String tag, Instant until, Fault fault) {}

    /** A timer that always fails. */
    record Dud(String tag, Fault fault) {}

    /** Its spawn handler fails until a time, and then sets the timer. */
    record Keg(Light light, Instant until) {}

    record Ballast(String text) {}

    private FailingHandlers() {}

    static Record draw(String tag, RandomGenerator random) {
        Fault fault = Fault.values()[random.nextInt(Fault.values().length)];
        int failMs = random.nextInt(4) == 0 ? -1 : random.nextInt(LONGEST_FAIL_MS);
        return random.nextInt(5) == 0
                ? new Overdo(fault)
                : new Light(tag, random.nextInt(2_000), failMs, fault, random.nextBoolean());
    }

    static void define(Rules rules, PlayerRules<TrialGame.Hero> heroes) {
        heroes.onAction(Overdo.class, TrialGame.marked((hero, overdo) -> fail(hero, overdo.fault())))
                .onAction(Light.class, TrialGame.marked((hero, light) -> {
                    Marks.leave(hero, Kind.LIT, light.tag());
                    if (light.inKeg()) {
                        hero.spawn(new Keg(
                                light, hero.now().plusMillis(hero.random().nextInt(-2_000, 2_000))));
                    } else {
                        light(hero, light);
                    }
                }))
                .onTimer(Fuse.class, FailingHandlers::burn)
                .onTimer(Dud.class, (hero, dud) -> fail(hero, dud.fault()));
        rules.entity(Keg.class)
                .onSpawn(keg -> {
                    light(keg, keg.state().light());
                    if (keg.now().isBefore(keg.state().until())) {
                        fail(keg, keg.state().light().fault());
                    }
                })
                .onTimer(Fuse.class, (keg, fuse) -> {
                    burn(keg, fuse);
                    keg.despawn();
                })
                .onTimer(Dud.class, (keg, dud) -> fail(keg, dud.fault()));
    }

    private static void light(Entity<?> entity, Light light) {
        entity.after(
                Duration.ofMillis(light.delayMs()),
                light.failMs() < 0
                        ? new Dud(light.tag(), light.fault())
                        : new Fuse(light.tag(), entity.now().plusMillis(light.failMs()), light.fault()));
    }

    /** The mark comes first, so a failure must take it back. */
    private static void burn(Entity<?> entity, Fuse fuse) {
        Marks.leave(entity, Kind.FIRED, fuse.tag());
        if (entity.now().isBefore(fuse.until())) {
            fail(entity, fuse.fault());
        }
    }

    private static void fail(Entity<?> entity, Fault fault) {
        if (fault == Fault.THROW) {
            throw new TrialGame.Spoilt();
        }
        try {
            entity.publish(new Ballast("x".repeat(Limit.RECORD_BYTES.byDefault())));
        } catch (LimitExceeded e) {
            if (fault == Fault.LIMIT) {
                throw e;
            }
        }
    }
}
