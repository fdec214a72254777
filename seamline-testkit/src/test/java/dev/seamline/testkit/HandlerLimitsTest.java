package dev.seamline.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.seamline.api.Game;
import dev.seamline.api.Player;
import dev.seamline.client.ActionResult;
import dev.seamline.core.config.Limit;
import dev.seamline.protocol.Outcome;
import dev.seamline.testkit.Sandbox.Hero;
import java.time.Duration;
import java.util.Collections;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** A limit that covers several calls of a handler holds for each of them. {@link LimitsTest} tries only one. */
class HandlerLimitsTest {
    record Scroll(String text) {}

    record Wisp(String text) {}

    record Nest() {}

    private static final String LONG = "x".repeat(200);
    private static final Scroll SCROLL = new Scroll(LONG);

    private static Arguments call(String name, Limit limit, Consumer<Player<Hero>> call) {
        return Arguments.of(name, limit, call);
    }

    static Stream<Arguments> largeCalls() {
        return Stream.of(
                call("send", Limit.RECORD_BYTES, me -> me.send(me.id(), SCROLL)),
                call("after", Limit.RECORD_BYTES, me -> me.after(Duration.ZERO, SCROLL)),
                call("reply", Limit.RECORD_BYTES, me -> me.reply(SCROLL)),
                call("publish", Limit.RECORD_BYTES, me -> me.publish(SCROLL)),
                call("spawn", Limit.STATE_BYTES, me -> me.spawn(SCROLL)),
                call("spawnEphemeral", Limit.STATE_BYTES, me -> me.spawnEphemeral(new Wisp(LONG), me.position())));
    }

    static Stream<Arguments> countedCalls() {
        return Stream.of(
                call("send", Limit.HANDLER_EFFECTS, me -> me.send(me.id(), SCROLL)),
                call("after", Limit.HANDLER_EFFECTS, me -> me.after(Duration.ZERO, SCROLL)),
                call("publish", Limit.HANDLER_EFFECTS, me -> me.publish(SCROLL)),
                call("spawn", Limit.HANDLER_EFFECTS, me -> me.spawn(SCROLL)),
                call("spawnEphemeral", Limit.HANDLER_EFFECTS, me -> me.spawnEphemeral(new Wisp(""), me.position())),
                call("emit", Limit.HANDLER_EFFECTS, me -> me.emit(SCROLL)),
                call("mint", Limit.HANDLER_EFFECTS, me -> me.wallet().mint(SCROLL)),
                call("grant", Limit.HANDLER_EFFECTS, me -> me.wallet().grant("coin", 1)));
    }

    /** Her action makes the call as often as it says. */
    private static TestClient ada(Simulation sim, Consumer<Player<Hero>> call) {
        Game game = Sandbox.game((rules, heroes) -> {
            rules.entity(Scroll.class);
            rules.ephemeral(Wisp.class, 1);
            rules.entity(Nest.class).onSpawn(nest -> nest.wallet().grant("egg", 1));
            heroes.onMessage(Scroll.class, (me, scroll) -> {})
                    .onTimer(Scroll.class, (me, scroll) -> {})
                    .onAction(
                            Sandbox.Count.class,
                            (me, count) -> Collections.nCopies(count.n(), me).forEach(call));
        });
        sim.expectFailures(failure -> failure.limit() != null);
        return Range.at(sim.start(game, 1, 1), "ada", 10, 10);
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("largeCalls")
    void aRecordThatIsTooLargeFailsItsHandler(String name, Limit limit, Consumer<Player<Hero>> call) {
        ActionResult result = ada(new Simulation(1).limit(limit, 210), call).act(new Sandbox.Count(1));

        assertThat(result.outcome()).isEqualTo(Outcome.FAILED);
        assertThat(result.reason()).endsWith("would take 211 bytes; the limit is 210.");
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("countedCalls")
    void eachKindOfEffectIsCounted(String name, Limit limit, Consumer<Player<Hero>> call) {
        TestClient ada = ada(new Simulation(1).limit(limit, 2), call);

        assertThat(ada.act(new Sandbox.Count(2)).outcome()).isEqualTo(Outcome.APPLIED);
        assertThat(ada.act(new Sandbox.Count(3)).reason()).contains("at most 2 messages");
    }

    @Test
    void spawnHandlersHaveOnlyWhatTheirCauseHasLeftAndTheRestRunLater() {
        Simulation sim = new Simulation(1).limit(Limit.HANDLER_EFFECTS, 3);
        TestClient ada = ada(sim, me -> me.spawn(new Nest()));

        assertThat(ada.act(new Sandbox.Count(2)).outcome()).isEqualTo(Outcome.APPLIED);
        assertThat(sim.stored().supply("egg")).isEqualTo(1);
        sim.verify();
        assertThat(sim.stored().supply("egg")).isEqualTo(2);
    }

    @Test
    void spendingAndUpdatingAnItemAreCountedToo() {
        Consumer<Player<Hero>> fourEffects = me -> {
            me.wallet().grant("coin", 1);
            me.wallet().spend("coin", 1);
            me.wallet().update(me.wallet().mint(SCROLL), new Scroll(""));
        };

        assertThat(ada(new Simulation(1).limit(Limit.HANDLER_EFFECTS, 4), fourEffects)
                        .act(new Sandbox.Count(1))
                        .outcome())
                .isEqualTo(Outcome.APPLIED);
        assertThat(ada(new Simulation(1).limit(Limit.HANDLER_EFFECTS, 3), fourEffects)
                        .act(new Sandbox.Count(1))
                        .reason())
                .contains("at most 3 messages");
    }
}
