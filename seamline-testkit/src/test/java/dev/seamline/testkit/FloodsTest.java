package dev.seamline.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.seamline.api.Game;
import dev.seamline.client.PendingAction;
import dev.seamline.core.cluster.PeerMessage;
import dev.seamline.core.node.Node;
import dev.seamline.protocol.ClientFrame;
import dev.seamline.protocol.ServerFrame;
import dev.seamline.testkit.sim.Hold;
import dev.seamline.testkit.sim.Packet;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** No small frame makes a node send or run much at once. */
class FloodsTest {
    record Scribe() {}

    record Copy(int letters) {}

    record Page(String text) {}

    private final AtomicInteger copies = new AtomicInteger();
    private final Game game = Game.define(
            "scribes",
            rules -> rules.player(Scribe.class, id -> new Scribe())
                    .action(Copy.class)
                    .inSequence()
                    .run((scribe, copy) -> {
                        copies.incrementAndGet();
                        scribe.wallet().grant("ink", 1);
                        scribe.emit(new Page(""));
                        scribe.reply(new Page("x".repeat(copy.letters())));
                    }));
    private final Simulation sim = new Simulation(1).start(game, 1, 1);
    private final TestClient ada = sim.connect("ada");

    private Hold<Packet> hold(Class<? extends ServerFrame> type) {
        return sim.network()
                .hold(packet -> packet.message() instanceof PeerMessage.ToClient to && type.isInstance(to.frame()));
    }

    private void flood(ClientFrame frame) {
        Collections.nCopies(500, frame).forEach(ada.process()::send);
        sim.skip(Duration.ofMillis(50));
    }

    @Test
    void staleAcksGetTheStatusAndTheEventsOncePerRetry() {
        // The floods come between two of the client's own heartbeats.
        sim.skip(Duration.ofMillis(550));
        Hold<Packet> events = hold(ServerFrame.Event.class);
        Hold<Packet> statuses = hold(ServerFrame.Status.class);
        ada.act(new Copy(1));
        ClientFrame stale = new ClientFrame.Ack(1, 0, 0);

        flood(stale);
        assertThat(statuses.caught()).hasSize(2);
        assertThat(events.caught()).hasSize(2);

        sim.skip(Duration.ofMillis(200));
        flood(stale);
        assertThat(statuses.caught()).hasSize(3);
        assertThat(events.caught()).hasSize(3);
    }

    @Test
    void repeatedLookupsGetNoMoreThanTheReceiptsHoldPerRetry() {
        Hold<Packet> answers = hold(ServerFrame.Answer.class);
        PendingAction action = ada.send(new Copy(16_000));
        sim.await("it is answered", answers::hasCaught);

        flood(new ClientFrame.Lookup(1));

        assertThat(answers.caught()).hasSize(1 + 5);
        answers.stop();
        assertThat(ada.await(action).applied()).isTrue();
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void actionsThatWaitedForAnotherRunOneToACall(boolean itComes) {
        Hold<Packet> first = sim.network()
                .hold(packet -> packet.message() instanceof PeerMessage.FromClient from
                        && from.frame() instanceof ClientFrame.Act act
                        && act.sequence() == 1);
        List<PendingAction> actions =
                IntStream.range(0, 20).mapToObj(i -> ada.send(new Copy(1))).toList();
        sim.skip(Duration.ofMillis(100));
        Node node = sim.server(1).nodes().get(0).node();
        PeerMessage.FromClient missing =
                (PeerMessage.FromClient) first.caught().get(0).message();

        node.receive(itComes ? missing : new PeerMessage.FromClient(missing.ticket(), new ClientFrame.Lookup(1)));
        assertThat(copies).hasValue(itComes ? 1 : 0);
        node.poll();
        assertThat(copies).hasValue(itComes ? 2 : 1);

        assertThat(ada.await(actions.get(19)).applied()).isTrue();
        assertThat(copies).hasValue(itComes ? 20 : 19);
    }
}
