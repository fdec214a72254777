package dev.seamline.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;

/** What a server does in the last moments before it leaves. */
class DrainTest {
    @SimulatedTest
    void theLastServerStoresTheStepsThatOnlyAwaitedACheckpoint(Simulation sim) {
        TestClient ada = sim.start(HandoffGame.GAME, 1, 1).connect("ada");
        ada.input(new HandoffGame.Walk(1));
        sim.skip(Duration.ofMillis(200));
        assertThat(HandoffGame.hero(sim, ada).steps()).isZero();

        sim.server(1).drain();
        sim.await("it has left", () -> !sim.server(1).isUp());

        assertThat(HandoffGame.hero(sim, ada).steps()).isEqualTo(1);
    }
}
