package dev.seamline.testkit;

import static dev.seamline.testkit.HandoffGame.COIN;
import static dev.seamline.testkit.HandoffGame.earn;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.seamline.api.EntityId;
import dev.seamline.client.ClientClosedException;
import dev.seamline.client.ClientListener;
import dev.seamline.client.ClientOptions;
import dev.seamline.client.GameEvent;
import dev.seamline.client.OutcomeUnknownException;
import dev.seamline.client.PendingAction;
import dev.seamline.client.SavedSession;
import dev.seamline.core.cluster.PeerMessage;
import dev.seamline.core.config.Limit;
import dev.seamline.core.config.WorkLimit;
import dev.seamline.core.model.NodeId;
import dev.seamline.core.port.Branch;
import dev.seamline.core.store.EntityRow;
import dev.seamline.core.store.Writes;
import dev.seamline.protocol.Json;
import dev.seamline.protocol.ServerFrame;
import dev.seamline.testkit.sim.ClientProcess;
import dev.seamline.testkit.sim.Hold;
import dev.seamline.testkit.sim.Packet;
import dev.seamline.testkit.sim.Weather;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

class SessionsTest {
    /** Keeps the order of a client's calls. */
    private static final class Calls implements ClientListener {
        final List<String> made = new ArrayList<>();

        @Override
        public void onConnected(ServerFrame.Welcome welcome) {
            made.add("connected");
        }

        @Override
        public void onEvent(GameEvent event) {
            made.add("event " + event.number());
        }

        @Override
        public void onEventsLost(long first, long last) {
            made.add("lost " + first + " to " + last);
        }

        @Override
        public void onClosed(ClientClosedException cause) {
            made.add("closed " + cause.code().orElseThrow());
        }
    }

    @SimulatedTest
    void loginWaitsForTheStoreAndNeverMakesABlankPlayer(Simulation sim) {
        TestClient ada = sim.start(HandoffGame.GAME).connect("ada");
        ada.act(earn(5));
        ada.crash().forget();
        sim.ownerOf(ada.id()).vanish();
        sim.cluster().servers().forEach(server -> sim.store().awayFrom(server, 20_000));

        ada.start();
        sim.skip(Duration.ofSeconds(19));
        assertThat(ada.process().machine().isConnected()).isFalse();

        assertThat(ada.act(earn(1)).result(HandoffGame.Balance.class).coins()).isEqualTo(6);
    }

    @SimulatedTest(seeds = 10)
    void twoNodesThatMakeOnePlayerAtOnceAgreeAndNeitherStops(Simulation sim) {
        sim.start(HandoffGame.GAME);
        List<TestClient> devices = Stream.of(1, 2)
                .map(server -> sim.client("ada", new Calls())
                        .through(sim.server(server))
                        .start())
                .toList();

        sim.skip(Duration.ofSeconds(3));

        assertThat(sim.count(Branch.CLAIM_LOST)).isPositive();
        assertThat(sim.count(Branch.NODE_FENCED)).isZero();
        assertThat(devices)
                .filteredOn(device -> device.process().machine().isConnected())
                .hasSize(1);
    }

    @SimulatedTest
    void aLoginThroughAnotherGatewayFindsWhatWasJustReceived(Simulation sim) {
        TestClient ada = sim.start(HandoffGame.GAME).connect("ada", sim.server(1));
        TestClient bob = sim.connect("bob");
        bob.act(earn(5));
        bob.act(new HandoffGame.Pay(ada.id(), 5));
        ada.crash().forget().through(sim.server(2)).start();

        assertThat(ada.act(new HandoffGame.Spend(COIN, 5)).applied()).isTrue();
        assertThat(sim.stored().entities(EntityId.PLAYER)).hasSize(2);
    }

    @SimulatedTest
    void aResumeWithAllThatOthersCanSeeChangesNothing(Simulation sim) {
        TestClient ada = sim.start(HandoffGame.GAME).connect("ada");
        sim.skip(Duration.ofSeconds(6));
        EntityRow before = sim.stored().row(ada.id());
        SavedSession guessed = new SavedSession(ada.id().text(), 1, ada.id().text(), 99, 1, List.of(), 0);
        AtomicBoolean expired = new AtomicBoolean();
        ClientListener guesser = new ClientListener() {
            @Override
            public void onSessionExpired() {
                expired.set(true);
            }
        };
        ClientProcess other =
                new ClientProcess(sim.cluster(), ClientOptions.of("ada"), () -> sim.server(1), guesser, guessed);

        sim.await("the guess is refused", expired::get);
        other.crash();
        sim.skip(Duration.ofSeconds(1));

        assertThat(sim.stored().row(ada.id())).isEqualTo(before);
        ada.crash().start();
        assertThat(ada.act(earn(1)).applied()).isTrue();
        assertThat(ada.process().machine().save().session()).isEqualTo(1);
    }

    @SimulatedTest
    void anotherPlayersSaveHidesNoEventAndExpiresNoAction(Simulation sim) {
        TestClient ada = sim.start(HandoffGame.GAME).connect("ada");
        TestClient bob = sim.connect("bob").crash();
        ada.act(new HandoffGame.Tell(ada.id(), "to ada"));
        ada.act(new HandoffGame.Tell(bob.id(), "to bob"));
        sim.skip(Duration.ofSeconds(1));
        ada.send(earn(1));
        SavedSession saved = ada.process().machine().save();
        assertThat(saved.eventsSeen()).isEqualTo(1);

        Calls calls = new Calls();
        ClientProcess mixed =
                new ClientProcess(sim.cluster(), ClientOptions.of("bob"), () -> sim.server(1), calls, saved);
        PendingAction adas = mixed.machine().unanswered().get(0);
        sim.skip(Duration.ofSeconds(2));
        adas.resend();
        sim.skip(Duration.ofSeconds(1));

        assertThat(calls.made).containsExactly("connected", "event 1");
        assertThatThrownBy(() -> adas.future().getNow(null))
                .hasCauseInstanceOf(OutcomeUnknownException.class)
                .hasMessageContainingAll("player/ada", "player/bob");
        assertThat(sim.stored().balance(bob.id(), COIN)).isZero();
        assertThat(sim.stored().balance(ada.id(), COIN)).isEqualTo(1);
    }

    @SimulatedTest
    void aDelayedAttachDoesNotDisplaceANewerConnection(Simulation sim) {
        sim.start(HandoffGame.GAME);
        Hold<Packet> attach = sim.network().hold(HandoffGame.carrying(PeerMessage.Attach.class));
        TestClient old = sim.client("ada", new Calls()).start();
        sim.await("the attach is on its way", attach::hasCaught);
        old.crash();
        attach.stop();
        Calls calls = new Calls();
        TestClient ada = sim.client("ada", calls).start();
        sim.await("the newer client is in", () -> !calls.made.isEmpty());

        attach.release();

        assertThat(ada.act(earn(1)).applied()).isTrue();
        assertThat(sim.count(Branch.STALE_ATTACH_REFUSED)).isPositive();
        assertThat(calls.made).containsExactly("connected");
    }

    @SimulatedTest
    void aSecondLoginReplacesTheFirst(Simulation sim) {
        Calls calls = new Calls();
        sim.start(HandoffGame.GAME).client("ada", calls).start();
        sim.skip(Duration.ofSeconds(1));

        sim.connect("ada");
        sim.skip(Duration.ofSeconds(1));

        assertThat(calls.made).containsExactly("connected", "closed REPLACED");
    }

    @SimulatedTest(seeds = 10)
    void eventsThatWaitedComeOnceAndAfterTheReconnectCall(Simulation sim) {
        Calls calls = new Calls();
        TestClient ada = sim.start(HandoffGame.GAME).client("ada", calls).start();
        TestClient bob = sim.connect("bob");
        ada.act(earn(1));
        ada.goOffline(Duration.ofSeconds(1));
        bob.act(new HandoffGame.Tell(ada.id(), "one"));
        bob.act(new HandoffGame.Tell(ada.id(), "two"));

        sim.cluster().weather(new Weather(30, 0.1, 0.3, 0, 0));
        sim.skip(Duration.ofSeconds(8));

        assertThat(calls.made).containsExactly("connected", "connected", "event 1", "event 2");
    }

    @SimulatedTest
    void eventsPastTheirLimitAreReportedAsLost(Simulation sim) {
        sim.expectFailures(failure -> failure.limit() == WorkLimit.EVENT_BYTES);
        // A client that has crashed counts as logged in for a while, and so has twice this.
        sim.limit(Limit.EVENT_BYTES, 32_768);
        Calls calls = new Calls();
        TestClient ada = sim.start(HandoffGame.GAME).client("ada", calls).start();
        TestClient bob = sim.connect("bob");
        ada.act(earn(1));
        ada.crash();
        IntStream.range(0, 10).forEach(i -> bob.act(new HandoffGame.Tell(ada.id(), "x".repeat(15_000))));
        sim.settle();
        assertThat(sim.stored().row(ada.id()).content().runtime().length()).isLessThan(66_000);

        ada.start();
        sim.settle();

        assertThat(calls.made).endsWith("lost 1 to 6", "event 7", "event 8", "event 9", "event 10");
    }

    @ParameterizedTest
    @ValueSource(longs = {1L << 15, 1L << 16, 1L << 31, 1L << 32, 1L << 52})
    void noCounterStallsAtAPowerOfTwo(long limit) {
        Simulation sim = new Simulation(limit).start(HandoffGame.GAME);
        TestClient first = sim.connect("ada");
        String secret = first.process().machine().save().secret();
        first.crash();
        sim.await("the player is dormant", () -> sim.stored().row(first.id()).owner() == null);
        long near = limit - 5;
        startCountersAt(sim, first.id(), near);
        Calls calls = new Calls();
        SavedSession saved = new SavedSession(first.id().text(), 1, secret, 1, near, List.of(), near);
        ClientProcess ada =
                new ClientProcess(sim.cluster(), ClientOptions.of("ada"), () -> sim.server(1), calls, saved);
        sim.await("the client is in", ada.machine()::isConnected);

        sim.cluster().weather(new Weather(20, 0.1, 0.1, 0, 0));
        for (int i = 0; i < 10; i++) {
            ada.call(machine -> machine.input(new HandoffGame.Walk(0)));
            ada.call(machine -> machine.act(new HandoffGame.Tell(first.id(), "hello")));
            sim.skip(Duration.ofMillis(50));
        }
        sim.skip(Duration.ofSeconds(10));
        sim.verify();

        assertThat(HandoffGame.hero(sim, first).steps()).isEqualTo(10);
        assertThat(calls.made).hasSize(11).endsWith("event " + (near + 10));
    }

    private static void startCountersAt(Simulation sim, EntityId player, long near) {
        EntityRow row = sim.stored().row(player);
        JsonNode runtime = Json.LENIENT.readTree(row.content().runtime());
        ((ObjectNode) runtime.at("/seat")).put("generation", near);
        ((ObjectNode) runtime.at("/seat/sessions/0")).put("floor", near).put("appliedInput", near);
        ((ObjectNode) runtime.at("/seat")).putObject("events").put("last", near).put("acked", near);
        EntityRow.Content content =
                new EntityRow.Content(near, row.content().state(), 1, "{}", "{}", runtime.toString());
        Writes byHand = Writes.open();
        byHand.created().add(new EntityRow(player, null, near, null, null, null, null, content));
        sim.store().rows().write(new NodeId(99), byHand);
    }
}
