package dev.seamline.core.node;

import static org.assertj.core.api.Assertions.assertThat;

import dev.seamline.api.EntityId;
import dev.seamline.api.Game;
import dev.seamline.api.spec.Trigger;
import dev.seamline.core.config.Limit;
import dev.seamline.core.config.Limits;
import dev.seamline.core.model.Operation;
import dev.seamline.core.rules.Rulebook;
import dev.seamline.core.store.SetAside;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WatchdogVerdictTest {
    record Hero() {}

    private static final Rulebook RULES =
            new Rulebook(Game.define("tale", rules -> rules.player(Hero.class, id -> new Hero())), "");

    private Watchdog watchdog = new Watchdog(RULES, Limits.DEFAULTS);

    private long nowMs;

    /** Samples one run until it is stuck or has ended, and returns the last verdict. */
    private SetAside.Reason watch(String player, long forMs, long heldMsPerSample, long chars) {
        Operation operation = new Operation(Trigger.ACTION, "Dig", () -> "dig");
        Watchdog.Run run = new Watchdog.Run(new EntityId("player/" + player), operation, chars);
        SetAside.Reason verdict = null;
        for (long endMs = nowMs + forMs; nowMs <= endMs; nowMs += Watchdog.SAMPLE_MS) {
            SetAside found = watchdog.sample(run, heldMsPerSample, nowMs);
            verdict = found == null ? verdict : found.reason();
            if (verdict == SetAside.Reason.STUCK) {
                break;
            }
        }
        return verdict;
    }

    @ParameterizedTest(name = "with {0}% of a processor and {1} characters to read, after {2} ms")
    @CsvSource({"100, 0, 2000", "50, 0, 2500", "40, 0, 2500", "10, 0, 10000", "100, 400000, 2400", "100, 40000000, 3000"
    })
    void aRunIsStuckOnceItHasHadItsTime(int percent, long chars, long afterMs) {
        assertThat(watch("ada", 60_000, percent, chars)).isEqualTo(SetAside.Reason.STUCK);
        assertThat(nowMs).isEqualTo(afterMs);
    }

    @Test
    void underAShortLeaseTheVerdictComesBeforeTheEviction() {
        watchdog = new Watchdog(RULES, Limits.DEFAULTS.with(Limit.LEASE_MS, 1_800));

        assertThat(watch("ada", 60_000, 100, 0)).isEqualTo(SetAside.Reason.STUCK);
        assertThat(nowMs).isEqualTo(1_200);
    }

    @Test
    void aPauseBetweenTwoSamplesCountsForLittle() {
        assertThat(watch("ada", 2 * Watchdog.SAMPLE_MS, 30_000, 0)).isNull();
    }

    @Test
    void onlyTheThirdSlowRunOfOneEntityWithinAMinuteSetsItAside() {
        assertThat(watch("ada", 500, 100, 0)).isNull();
        nowMs += 60_000;
        assertThat(watch("ada", 500, 100, 0)).isNull();
        assertThat(watch("bob", 500, 100, 0)).isNull();
        assertThat(watch("ada", 400, 100, 0)).isNull();
        assertThat(watch("ada", 500, 100, 0)).isNull();
        assertThat(watch("ada", 500, 100, 0)).isEqualTo(SetAside.Reason.SLOW);
    }
}
