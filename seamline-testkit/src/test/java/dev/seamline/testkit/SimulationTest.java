package dev.seamline.testkit;

import static dev.seamline.testkit.HandoffGame.COIN;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.seamline.api.Goods;
import dev.seamline.core.config.LimitExceeded;
import dev.seamline.core.model.NodeId;
import dev.seamline.core.store.Cause;
import dev.seamline.core.store.Transfer;
import dev.seamline.core.store.Writes;
import java.time.Duration;
import org.junit.jupiter.api.Test;

/** The kit must be able to fail, and to say why. */
class SimulationTest {
    private final Simulation sim = new Simulation(42).start(HandoffGame.GAME);
    private final TestClient ada = sim.connect("ada");

    @Test
    void aBrokenInvariantFailsWithItsNameAndTheSeed() {
        sim.invariant("there is at most one coin", () -> sim.stored().supply(COIN) <= 1);
        ada.act(HandoffGame.earn(1));
        sim.skip(Duration.ofSeconds(1));
        ada.send(HandoffGame.earn(1));

        assertThatThrownBy(() -> sim.skip(Duration.ofSeconds(1)))
                .isInstanceOf(SimulationFailure.class)
                .hasMessageContainingAll("Seed 42", "there is at most one coin");
    }

    @Test
    void aHandlerThatFailsEndsTheRunWithTheStoryOfItsEntity() {
        ada.act(HandoffGame.earn(7));
        sim.server(2).crashGateway();

        assertThatThrownBy(() -> ada.act(HandoffGame.earn(Goods.MAX_AMOUNT)))
                .hasMessageContainingAll(
                        "player/ada",
                        "action Earn",
                        "gains 7 coin by action:player/ada:1:1",
                        "gateway of server 2 crashes")
                .hasCauseInstanceOf(LimitExceeded.class);
    }

    @Test
    void aCrashIsNotTakenForABrokenPromise() {
        IllegalStateException bug = new IllegalStateException("a bug");
        sim.network().tamper(packet -> {
            throw bug;
        });

        assertThatThrownBy(() -> ada.act(HandoffGame.earn(1)))
                .hasMessageStartingWith("Seed 42: NO_CRASH (nothing throws outside a handler) is broken")
                .hasCause(bug);
    }

    @Test
    void waitingForWhatNeverComesEnds() {
        assertThatThrownBy(() -> sim.await("pigs fly", () -> false)).hasMessageContaining("until pigs fly");
    }

    @Test
    void verifyFindsGoodsThatCameFromNowhere() {
        Writes byHand = Writes.open();
        byHand.transfers().add(new Transfer(null, ada.id(), COIN, 5, new Cause("tick:x:1", "x", null), 0));
        sim.store().rows().write(new NodeId(99), byHand);

        assertThatThrownBy(sim::verify).hasMessageContaining("P5 (goods are conserved) is broken for player/ada");
    }
}
