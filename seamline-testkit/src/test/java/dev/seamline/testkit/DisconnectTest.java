package dev.seamline.testkit;

import static dev.seamline.testkit.Support.ADA;
import static org.assertj.core.api.Assertions.assertThat;

import dev.seamline.api.EntityId;
import dev.seamline.api.Game;
import dev.seamline.client.ClientClosedException;
import dev.seamline.client.ClientListener;
import dev.seamline.client.PendingAction;
import dev.seamline.core.backend.Order;
import dev.seamline.core.cluster.PeerMessage;
import dev.seamline.core.port.Branch;
import dev.seamline.core.store.Batch;
import dev.seamline.protocol.CloseCode;
import dev.seamline.protocol.Outcome;
import dev.seamline.protocol.ServerFrame;
import dev.seamline.testkit.Support.Ban;
import dev.seamline.testkit.Support.Banned;
import dev.seamline.testkit.Support.Earn;
import dev.seamline.testkit.Support.Kick;
import dev.seamline.testkit.sim.Hold;
import dev.seamline.testkit.sim.Packet;
import dev.seamline.testkit.sim.SimServer;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;

/** A game that ends a player's session, or does not let it in. */
class DisconnectTest {
    record Quit(boolean really) {}

    record Goodbye() {}

    record Step(boolean cheating) {}

    record Close() {}

    record Shop() {}

    record Buy() {}

    private static final EntityId SHOP = EntityId.of("Shop", "main");

    private static final Game GAME = Support.game((rules, heroes) -> heroes.onAction(Quit.class, (hero, quit) -> {
                hero.emit(new Goodbye());
                hero.disconnect("Farewell.");
                hero.require(quit.really(), "Stay.");
            })
            .onInput(Step.class, (hero, step) -> {
                if (step.cheating()) {
                    hero.disconnect("Too fast.");
                } else {
                    hero.wallet().grant("steps", 1);
                }
            })
            .onCommand(
                    Close.class, (hero, close) -> hero.put(new Banned(hero.now().plusSeconds(3_600)))));

    private static List<Long> counts(Simulation sim, String... assets) {
        return Stream.of(assets).map(asset -> sim.stored().balance(ADA, asset)).toList();
    }

    private static void assertKicked(TestClient client, String reason) {
        ClientClosedException closed = client.awaitClosed();
        assertThat(closed.code()).contains(CloseCode.KICKED);
        assertThat(closed.reason()).isEqualTo(reason);
    }

    @SimulatedTest(seeds = 3)
    void theClientGetsWhatItsLastActionCausedAndThenTheReasonAndStaysAway(Simulation sim) {
        TestClient ada = sim.start(GAME).connect("ada");
        assertThat(ada.act(new Quit(false)).outcome()).isEqualTo(Outcome.REJECTED);
        assertThat(ada.act(new Earn()).applied()).isTrue();

        PendingAction quit = ada.send(new Quit(true));
        sim.await("it is stored", () -> quit.future().isDone());
        PendingAction late = ada.send(new Earn());

        assertKicked(ada, "Farewell.");
        assertThat(ada.await(quit).applied()).isTrue();
        assertThat(ada.await(late).outcome()).isEqualTo(Outcome.EXPIRED);
        assertThat(ada.events(Goodbye.class)).hasSize(1);
        sim.skip(Duration.ofSeconds(15));
        assertThat(counts(sim, "coin", "logins", "logouts")).containsExactly(1L, 1L, 1L);

        assertThat(ada.crash().start().act(new Earn()).applied())
                .as("a new login")
                .isTrue();
        assertThat(counts(sim, "coin", "logins", "logouts")).containsExactly(2L, 2L, 1L);
    }

    @SimulatedTest
    void noInputRunsAfterTheOneThatDisconnects(Simulation sim) {
        TestClient ada = sim.start(GAME).connect("ada");
        Hold<Packet> frames = sim.network().hold(packet -> packet.message() instanceof PeerMessage.FromClient);
        Stream.of(false, true, false, false).map(Step::new).forEach(ada::input);
        sim.skip(Duration.ofMillis(100));
        frames.release();

        assertKicked(ada, "Too fast.");
        assertThat(counts(sim, "steps")).containsExactly(1L);
    }

    @SimulatedTest(seeds = 3)
    void aClientThatHasMissedEverythingGetsItsAnswersAndTheReasonWhenItResumes(Simulation sim) {
        TestClient ada = sim.start(GAME).connect("ada");
        Hold<Packet> lost = sim.network()
                .hold(packet -> packet.message() instanceof PeerMessage.Farewell
                        || (packet.message() instanceof PeerMessage.ToClient sent
                                && sent.frame() instanceof ServerFrame.Answer));
        PendingAction earned = ada.send(new Earn());
        sim.await("it has run", lost::hasCaught);
        sim.order(Order.command(ADA, "k", new Kick("Cool down.")));
        PendingAction late = ada.send(new Earn());
        sim.skip(Duration.ofSeconds(1));

        ada.crash();
        sim.ownerOf(ADA).crash();
        lost.stop();
        ada.start();

        assertKicked(ada, "Cool down.");
        assertThat(ada.await(earned).applied()).isTrue();
        assertThat(ada.await(late).outcome()).isEqualTo(Outcome.EXPIRED);
        assertThat(counts(sim, "coin", "logins", "logouts")).containsExactly(1L, 1L, 1L);
    }

    @SimulatedTest(seeds = 3)
    void theNextOwnerFinishesADisconnectThatACrashHasCutShort(Simulation sim) {
        TestClient ada = sim.start(GAME).connect("ada");
        ada.send(new Quit(true));
        sim.await(
                "it is stored", () -> sim.stored().row(ADA).content().runtime().contains("Farewell."));
        assertThat(counts(sim, "logouts")).containsExactly(0L);

        sim.ownerOf(ADA).crash();

        assertKicked(ada, "Farewell.");
        assertThat(counts(sim, "logins", "logouts")).containsExactly(1L, 1L);
    }

    @SimulatedTest
    void aDisconnectWithAnEmptyOrABrokenReasonOutlastsItsOwner(Simulation sim) {
        sim.start(GAME);
        for (String reason : List.of("", "\0\ud83c")) {
            String name = "p" + reason.length();
            TestClient client = sim.connect(name).crash();
            sim.order(Order.command(EntityId.player(name), "k", new Kick(reason)));
            sim.ownerOf(EntityId.player(name)).crash();

            assertThat(client.start().awaitClosed().code()).contains(CloseCode.KICKED);
        }
    }

    @SimulatedTest(seeds = 5)
    void aDisconnectHoldsInAHandoff(Simulation sim) {
        TestClient ada = sim.start(GAME).connect("ada");
        sim.skip(Duration.ofSeconds(3));
        long before = sim.count(Branch.HANDOFF_CUT_OVER);
        Hold<Packet> prepared = sim.network().hold(packet -> packet.message() instanceof PeerMessage.Prepared);
        ada.act(new Support.Leap(115));
        sim.await("the handoff has begun", prepared::hasCaught);

        ada.send(new Quit(true));
        sim.await(
                "it is stored", () -> sim.stored().row(ADA).content().runtime().contains("Farewell."));
        prepared.release();

        assertKicked(ada, "Farewell.");
        sim.skip(Duration.ofSeconds(1));
        assertThat(sim.count(Branch.HANDOFF_CUT_OVER)).isGreaterThan(before);
        assertThat(counts(sim, "logins", "logouts")).containsExactly(1L, 1L);
    }

    @SimulatedTest(seeds = 3)
    void theCloseWaitsForAnActionThatHasAskedAndTheLogoutDoesNot(Simulation sim) {
        sim.start(
                Support.game((rules, heroes) -> {
                    heroes.onAction(Buy.class, (hero, buy) -> hero.ask(SHOP, buy))
                            .onAction(Quit.class, (hero, quit) -> hero.disconnect("Out."));
                    rules.named(Shop.class, id -> new Shop())
                            .onCommand(Close.class, (shop, close) -> {})
                            .onAsk(Buy.class, (shop, buy) -> shop.reply(new Goodbye()));
                }),
                2,
                1);
        sim.order(Order.command(SHOP, "wake", new Close()));
        SimServer shop = sim.ownerOf(SHOP);
        TestClient ada = sim.connect("ada", sim.server(shop == sim.server(1) ? 2 : 1));
        sim.skip(Duration.ofSeconds(3));
        if (sim.ownerOf(ADA) == shop) {
            ada.act(new Support.Leap(115));
            sim.await("it has left the shop's server", () -> sim.ownerOf(ADA) != shop);
        }
        Hold<Batch> decision = sim.store()
                .holdCommits(batch -> batch.writes().updated().stream()
                        .anyMatch(update -> update.row().id().equals(SHOP)));
        PendingAction buy = ada.send(new Buy());
        sim.await("the shop has decided", decision::hasCaught);

        ada.send(new Quit(true));
        sim.await("it is logged out", () -> sim.stored().balance(ADA, "logouts") == 1);
        sim.skip(Duration.ofMillis(200));
        assertThat(buy.future()).isNotDone();
        decision.release();

        assertKicked(ada, "Out.");
        assertThat(ada.await(buy).result(Goodbye.class)).isEqualTo(new Goodbye());
    }

    @SimulatedTest
    void aBannedPlayerIsToldUntilWhenAndComesBackAfterIt(Simulation sim) {
        TestClient ada = sim.start(GAME).connect("ada");
        sim.order(Order.command(ADA, "ban-1", new Ban(Duration.ofSeconds(5))));
        assertKicked(ada, "You are banned.");

        ClientClosedException refused = ada.crash().start().awaitClosed();

        assertThat(refused.code()).contains(CloseCode.LOGIN_REFUSED);
        assertThat(refused.reason())
                .isEqualTo("You are banned until "
                        + sim.stored().component(ADA, Banned.class).until() + ".");
        assertThat(counts(sim, "logins", "logouts")).containsExactly(1L, 1L);
        sim.skip(Duration.ofSeconds(5));
        assertThat(ada.crash().start().act(new Earn()).applied()).isTrue();
    }

    @SimulatedTest
    void aRefusedLoginLeavesTheConnectedClientAloneUntilThatReconnects(Simulation sim) {
        TestClient ada = sim.start(GAME).connect("ada");
        sim.order(Order.command(ADA, "k", new Close()));

        TestClient second = sim.client("ada", new ClientListener() {}).start();
        assertThat(second.awaitClosed().code()).contains(CloseCode.LOGIN_REFUSED);
        assertThat(ada.act(new Earn()).applied()).isTrue();
        assertThat(ada.process().machine().counters().reconnects()).isZero();

        ada.goOffline(Duration.ofMillis(100));
        assertThat(ada.awaitClosed().code()).contains(CloseCode.LOGIN_REFUSED);
        assertThat(counts(sim, "logins", "logouts")).containsExactly(1L, 0L);
    }

    @SimulatedTest
    void aCheckThatThrowsRefusesAndIsReportedAndNoCheckChangesAnything(Simulation sim) {
        AtomicBoolean broken = new AtomicBoolean(true);
        AtomicBoolean reported = new AtomicBoolean();
        sim.expectFailures(failure -> {
            reported.set(true);
            return failure.what().contains("login");
        });
        sim.start(Support.game((rules, heroes) -> heroes.allowLoginIf(
                hero -> {
                    hero.wallet().grant("coin", 1);
                    if (broken.get()) {
                        throw new IllegalStateException("The list of bans is torn.");
                    }
                    return true;
                },
                "No.")));
        TestClient ada = sim.client("ada", new ClientListener() {}).start();
        sim.skip(Duration.ofSeconds(5));
        assertThat(reported).isTrue();
        assertThat(counts(sim, "logins")).containsExactly(0L);

        broken.set(false);
        ada.act(new Earn());
        assertThat(counts(sim, "coin", "logins")).containsExactly(1L, 1L);
    }

    @SimulatedTest
    void aPlayerWhoIsNotLoggedInIsNotDisconnectedLater(Simulation sim) {
        TestClient ada = sim.start(GAME).connect("ada").crash();
        sim.await("it is logged out", () -> sim.stored().balance(ADA, "logouts") == 1);

        sim.order(Order.command(ADA, "k", new Kick("Nobody hears this.")));

        assertThat(ada.start().act(new Earn()).applied()).isTrue();
    }
}
