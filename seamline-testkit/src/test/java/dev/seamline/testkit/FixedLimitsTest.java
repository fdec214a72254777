package dev.seamline.testkit;

import static dev.seamline.testkit.Range.at;
import static org.assertj.core.api.Assertions.assertThat;

import dev.seamline.api.EntityId;
import dev.seamline.api.Player;
import dev.seamline.api.Position;
import dev.seamline.core.cluster.PeerMessage;
import dev.seamline.core.config.Limit;
import dev.seamline.core.config.WorkLimit;
import dev.seamline.protocol.ClientFrame;
import dev.seamline.protocol.Outcome;
import dev.seamline.protocol.Payload;
import dev.seamline.protocol.ServerFrame;
import dev.seamline.testkit.Sandbox.Go;
import dev.seamline.testkit.Sandbox.Hero;
import dev.seamline.testkit.sim.Hold;
import dev.seamline.testkit.sim.Packet;
import java.time.Duration;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The limits of the core that no setting changes. */
class FixedLimitsTest {
    record Scroll(String text) {}

    private final Simulation sim = new Simulation(1);

    private TestClient ada(BiConsumer<Player<Hero>, Integer> deed) {
        sim.expectFailures(failure ->
                failure.cause() instanceof IllegalArgumentException || failure.limit() == WorkLimit.NODE_SIGNALS);
        return sim.start(
                        Sandbox.game((rules, heroes) -> heroes.onTimer(Go.class, (me, go) -> {})
                                .onAction(Sandbox.Count.class, (me, count) -> deed.accept(me, count.n()))),
                        1,
                        1)
                .connect("ada");
    }

    private void assertMost(int most, Outcome past, BiConsumer<Player<Hero>, Integer> deed) {
        TestClient ada = ada(deed);
        assertThat(ada.act(new Sandbox.Count(most)).outcome()).isEqualTo(Outcome.APPLIED);
        assertThat(ada.act(new Sandbox.Count(most + 1)).outcome()).isEqualTo(past);
    }

    @Test
    void aNameHas256Characters() {
        assertMost(256, Outcome.FAILED, (me, chars) -> me.wallet().grant("x".repeat(chars), 1));
    }

    @Test
    void anEntityIdHas256Characters() {
        assertMost(
                256,
                Outcome.FAILED,
                (me, chars) -> me.reply(new Scroll(
                        EntityId.player("x".repeat(chars - "player/".length())).text())));
    }

    @Test
    void aKeyHas256Characters() {
        TestClient ada = sim.start(
                        Sandbox.game((rules, heroes) -> heroes.action(Scroll.class)
                                .oncePer((me, scroll) -> scroll.text())
                                .run((me, scroll) -> {})),
                        1,
                        1)
                .connect("ada");

        assertThat(ada.act(new Scroll("x".repeat(256))).outcome()).isEqualTo(Outcome.APPLIED);
        assertThat(ada.act(new Scroll("x".repeat(257))).outcome()).isEqualTo(Outcome.REJECTED);
    }

    @Test
    void anInputThatIsNestedTooDeepDoesNothing() {
        record Tree(List<Tree> a) {}
        sim.expectFailures(failure -> failure.what().equals("reading an input"));
        TestClient ada = sim.start(
                        Sandbox.game((rules, heroes) -> heroes.onInput(
                                Tree.class, (me, tree) -> me.wallet().grant("leaf", 1))),
                        1,
                        1)
                .connect("ada");

        // Each level is an object and a list.
        ada.process()
                .send(new ClientFrame.Inputs(
                        1,
                        Stream.of(33, 32)
                                .map(levels -> new Payload("Tree", "{\"a\":[".repeat(levels) + "]}".repeat(levels)))
                                .toList()));
        sim.skip(Duration.ofSeconds(1));

        assertThat(ada.snapshot().appliedInput()).isEqualTo(2);
        assertThat(ada.balance("leaf")).isEqualTo(1);
    }

    @Test
    void aTimerWaitsAHundredYears() {
        assertMost(100, Outcome.REJECTED, (me, years) -> me.after(Duration.ofDays(365L * years), new Go()));
    }

    @Test
    void aHeightIsCutOff() {
        TestClient ada = ada((me, z) -> me.moveTo(Position.of(1, 1).plus(0, 0, z)));
        ada.act(new Sandbox.Count(20_000_000));
        assertThat(sim.stored().position(ada.id()).z()).isEqualTo(10_000_000);
    }

    @Test
    void aNodeShows4096SignalsInATick() {
        sim.limit(Limit.TICK_SIGNALS, 9_000).limit(Limit.HANDLER_EFFECTS, 9_000);
        TestClient ada = ada((me, count) -> IntStream.range(0, count).forEach(i -> me.signal(new Go())));
        sim.skip(Duration.ofSeconds(1));
        Hold<Packet> signals = sim.network()
                .hold(packet -> packet.message() instanceof PeerMessage.ToClient sent
                        && sent.frame() instanceof ServerFrame.Signal);

        ada.act(new Sandbox.Count(5_000));
        sim.skip(Duration.ofSeconds(1));

        assertThat(signals.caught()).hasSize(4_096);
    }

    @Test
    void aCellTakesTwoMegabytesOfEphemeralsThroughAHandoff() {
        sim.expectFailures(failure -> failure.limit() == WorkLimit.HANDOFF_BYTES);
        sim.start(Sandbox.game((rules, heroes) -> {
            rules.ephemeral(Scroll.class, 1);
            heroes.onAction(
                    Go.class,
                    (me, go) -> IntStream.range(0, 40)
                            .forEach(i -> me.spawnEphemeral(new Scroll("x".repeat(60_000)), me.position())));
        }));
        TestClient ada = at(sim, "ada", 10, 10);
        ada.act(new Go());
        sim.skip(Duration.ofSeconds(1));
        assertThat(ada.snapshot().others()).hasSize(40);

        sim.ownerOf(ada.id()).drain();
        sim.skip(Duration.ofSeconds(5));

        assertThat(ada.snapshot().others()).hasSize((2 << 20) / 60_011);
    }
}
