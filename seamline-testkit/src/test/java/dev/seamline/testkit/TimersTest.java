package dev.seamline.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.seamline.api.EntityId;
import dev.seamline.api.Game;
import dev.seamline.api.Goods;
import dev.seamline.api.Player;
import dev.seamline.core.backend.Order;
import dev.seamline.core.cluster.PeerMessage;
import dev.seamline.core.config.Limit;
import dev.seamline.testkit.sim.Hold;
import dev.seamline.testkit.sim.Packet;
import java.time.Duration;
import java.util.function.Consumer;

/** A timer fires once, and sees all the goods that are stored for its entity. */
class TimersTest {
    record Hero() {}

    record Wind() {}

    record Ring() {}

    record Gift(EntityId to) {}

    private static final Duration DELAY = Duration.ofSeconds(1);
    /** Long enough for a commit, and far too short for a checkpoint. */
    private static final Duration MOMENT = Duration.ofMillis(200);

    private int rings;

    /** A handler that succeeds is stored for its own sake. One that rejects changes nothing but the list of timers. */
    @SimulatedTest
    void aFiredTimerIsStoredAtOnceThoughItsHandlerRejectsSoACrashDoesNotFireItAgain(Simulation sim) {
        TestClient ada = sim.start(game(hero -> hero.reject("Not now.")), 1, 1).connect("ada");
        ada.act(new Wind());
        sim.await("the timer fires", () -> rings > 0);
        sim.skip(MOMENT);

        sim.server(1).crash();
        sim.server(1).start();
        sim.skip(Duration.ofSeconds(10));

        assertThat(rings).isEqualTo(1);
    }

    @SimulatedTest
    void aFiredTimerIsStoredAtOnceWithItsFailure(Simulation sim) {
        sim.expectFailures(failure -> failure.cause() instanceof UnsupportedOperationException);
        sim.expectFailedTimers(timer -> true);
        sim.start(broken(), 1, 1).connect("ada").act(new Wind());
        sim.await("the timer fires", () -> rings > 0);

        sim.skip(MOMENT);

        assertThat(sim.stored().failedTimers()).hasSize(1);
    }

    @SimulatedTest
    void aTimerSpendsGoodsThatAreStoredBeforeTheirOwnerHasHeardOfThem(Simulation sim) {
        sim.limit(Limit.SURVEY_MS, 20_000).start(game(hero -> hero.wallet().spend("coin", 1)), 2, 1);
        TestClient ada = sim.connect("ada", sim.server(1));
        TestClient bob = sim.connect("bob", sim.server(2));
        Hold<Packet> nudges = sim.network().hold(HandoffGame.carrying(PeerMessage.Nudge.class));
        bob.act(new Gift(ada.id()));
        ada.act(new Wind());
        assertThat(nudges.hasCaught()).isTrue();
        assertThat(ada.balance("coin")).isZero();

        sim.skip(DELAY.plus(MOMENT));

        assertThat(sim.stored().supply("coin")).isZero();
    }

    @SimulatedTest
    void aTimerThatIsShortOfGoodsReadsTheInboxOnceAndIsThenOver(Simulation sim) {
        sim.start(game(hero -> hero.wallet().spend("coin", 1)), 1, 1)
                .connect("ada")
                .act(new Wind());

        sim.skip(DELAY.multipliedBy(3));

        assertThat(rings).as("runs before and after the read").isEqualTo(2);
    }

    @SimulatedTest
    void timersGoByTheStoresClock(Simulation sim) {
        sim.start(game(hero -> {}), 1, 1).connect("ada").act(new Wind());

        sim.store().stepClock(DELAY.toMillis());
        sim.skip(MOMENT.plusMillis(Limit.SURVEY_MS.byDefault()));

        assertThat(rings).isEqualTo(1);
    }

    @SimulatedTest
    void aFailedTimerDoesNotSitOutItsWaitOnANewNode(Simulation sim) {
        sim.expectFailures(failure -> failure.cause() instanceof UnsupportedOperationException);
        sim.start(broken(), 1, 1).connect("ada").act(new Wind());
        sim.await("the next wait is half a minute", () -> rings == 6);
        sim.skip(MOMENT);

        sim.server(1).crash();
        sim.server(1).install(game(hero -> {}));
        sim.server(1).start();
        sim.skip(Duration.ofSeconds(5));

        assertThat(sim.stored().failedTimers()).isEmpty();
    }

    @SimulatedTest
    void aDiscardedTimerIsGoneFromTheStoreWhenTheOperatorIsAnswered(Simulation sim) {
        sim.expectFailures(failure -> failure.cause() instanceof UnsupportedOperationException);
        TestClient ada = sim.start(broken(), 1, 1).connect("ada");
        ada.act(new Wind());
        sim.await("the timer has failed", () -> !sim.stored().failedTimers().isEmpty());

        sim.order(Order.discardTimer(ada.id(), 1));

        assertThat(sim.stored().failedTimers()).isEmpty();
    }

    private Game broken() {
        return game(hero -> {
            throw new UnsupportedOperationException();
        });
    }

    private Game game(Consumer<Player<Hero>> onRing) {
        return Game.define(
                "timers",
                rules -> rules.player(Hero.class, id -> new Hero())
                        .onAction(Wind.class, (hero, wind) -> hero.after(DELAY, new Ring()))
                        .onAction(Gift.class, (hero, gift) -> {
                            hero.wallet().grant("coin", 1);
                            hero.award(gift.to(), Goods.of("coin", 1));
                        })
                        .onTimer(Ring.class, (hero, ring) -> {
                            rings++;
                            onRing.accept(hero);
                        }));
    }
}
