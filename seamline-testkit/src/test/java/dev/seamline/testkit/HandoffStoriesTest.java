package dev.seamline.testkit;

import static dev.seamline.testkit.HandoffGame.COIN;
import static dev.seamline.testkit.HandoffGame.EAST;
import static dev.seamline.testkit.HandoffGame.MIDDLE;
import static dev.seamline.testkit.HandoffGame.WEST;
import static dev.seamline.testkit.HandoffGame.carrying;
import static org.assertj.core.api.Assertions.assertThat;

import dev.seamline.api.EntityId;
import dev.seamline.api.Goods;
import dev.seamline.api.MatchSettled;
import dev.seamline.api.Position;
import dev.seamline.client.PendingAction;
import dev.seamline.core.cluster.PeerMessage;
import dev.seamline.core.model.NodeId;
import dev.seamline.core.node.Node;
import dev.seamline.core.port.Branch;
import dev.seamline.core.store.Batch;
import dev.seamline.core.store.EntityRow;
import dev.seamline.core.store.Fenced;
import dev.seamline.core.store.Load;
import dev.seamline.core.store.Reads;
import dev.seamline.core.store.Writes;
import dev.seamline.testkit.check.StoredRuntime;
import dev.seamline.testkit.sim.Hold;
import dev.seamline.testkit.sim.Packet;
import dev.seamline.testkit.sim.SimNode;
import dev.seamline.testkit.sim.SimServer;
import dev.seamline.testkit.store.MemoryStore;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Stops a handoff at each of its steps, and breaks something there. */
class HandoffStoriesTest {
    enum Fault {
        CRASH_SOURCE,
        CRASH_TARGET,
        FREEZE_SOURCE,
        CRASH_GATEWAY,
        DROP_CLIENT,
        ABANDON_CLIENT
    }

    /** What becomes of the packets that were kept back. */
    enum Packets {
        LATE,
        LOST
    }

    private final Simulation sim = new Simulation(1).start(HandoffGame.GAME);
    private final SimServer source = HandoffGame.serverAt(sim, WEST);
    private final SimServer target = HandoffGame.serverAt(sim, MIDDLE);
    private final SimServer gateway = HandoffGame.serverAt(sim, EAST);
    private final NodeId a = source.nodes().get(0).node().id();
    private final NodeId b = target.nodes().get(0).node().id();
    private final TestClient ada = HandoffGame.settler(sim, "ada");

    static Stream<Arguments> stories() {
        return Arrays.stream(HandoffStop.values())
                .flatMap(point -> Arrays.stream(Fault.values())
                        .flatMap(fault ->
                                Arrays.stream(Packets.values()).map(fate -> Arguments.of(point, fault, fate))));
    }

    @ParameterizedTest
    @MethodSource("stories")
    void everyInputActionAndRewardTakesEffectOnce(HandoffStop point, Fault fault, Packets fate) {
        EntityId pet =
                ada.act(new HandoffGame.Adopt()).result(HandoffGame.Made.class).id();
        sim.invariant(
                "the pet is with its player",
                () -> Objects.equals(row().owner(), sim.stored().row(pet).owner()));
        sim.invariant(
                "state and position come from one commit",
                () -> HandoffGame.hero(sim, ada).x()
                        == sim.stored().position(ada.id()).x());
        ada.keepSending(new HandoffGame.Walk(0), Duration.ofMillis(500));
        ada.act(new HandoffGame.Duel(List.of(ada.id()), Goods.of("cup", 1), 3));
        Hold<Packet> held = stopAt(point);
        List<PendingAction> notes = IntStream.range(0, 5)
                .mapToObj(i -> ada.send(new HandoffGame.Note(i)))
                .toList();
        ada.keepSending(new HandoffGame.Walk(1), Duration.ofMillis(100));

        strike(fault);
        sim.skip(Duration.ofMillis(300));
        if (fate == Packets.LATE) {
            held.release();
        } else {
            held.stop();
        }
        if (fault == Fault.ABANDON_CLIENT) {
            sim.skip(Duration.ofSeconds(25));
            assertThat(holders()).as("an orphan").isEmpty();
            assertThat(row().owner()).isNull();
            ada.start().act(new HandoffGame.Write("back"));
        }
        notes.forEach(note -> assertThat(ada.await(note).applied()).isTrue());
        long lastInput = ada.input(new HandoffGame.Walk(0));
        sim.skip(Duration.ofSeconds(10));
        sim.verify();

        assertThat(holders()).containsExactly(row().owner());
        assertThat(HandoffGame.hero(sim, ada).steps()).isEqualTo(lastInput);
        if (fault != Fault.ABANDON_CLIENT) {
            assertThat(lastInput).isEqualTo(13);
            assertThat(HandoffGame.hero(sim, ada).x()).isEqualTo(MIDDLE.x() + 1);
        }
        assertThat(HandoffGame.hero(sim, ada).notes()).containsExactly(0, 1, 2, 3, 4);
        assertThat(ada.status().balances()).isEqualTo(Map.of("cup", 1L));
        assertThat(ada.events(MatchSettled.class)).hasSize(1);
        assertThat(sim.stored().entities(EntityId.PLAYER)).containsExactly(ada.id());
    }

    private Hold<Packet> stopAt(HandoffStop point) {
        Hold<Packet> held = point.hold(sim, target);
        ada.send(new HandoffGame.Leap(MIDDLE));
        sim.await("the handoff is " + point, held::hasCaught);
        assertThat(row().owner()).isEqualTo(point.isAfterTheCutover() ? b : a);
        return held;
    }

    private void strike(Fault fault) {
        switch (fault) {
            case CRASH_SOURCE -> source.crash();
            case CRASH_TARGET -> target.crash();
            case FREEZE_SOURCE -> source.freeze(5_000);
            case CRASH_GATEWAY -> gateway.crashGateway();
            case DROP_CLIENT -> ada.goOffline(Duration.ofMillis(700));
            case ABANDON_CLIENT -> ada.crash();
        }
    }

    @Test
    void withoutACutoverTheSourceStaysOwner() {
        Hold<Packet> acks =
                sim.network().hold(packet -> isAtEpochFour() && packet.message() instanceof PeerMessage.Prepared);
        prepareThroughInput121(acks);
        ada.input(new HandoffGame.Walk(-1));

        sim.await("the source gives up", () -> sim.count(Branch.HANDOFF_ABORTED) > 0);
        ada.act(HandoffGame.earn(1));

        assertThat(acks.caught()).hasSizeGreaterThan(1);
        assertThat(acks.caught().stream().map(Packet::message).distinct()).hasSize(1);
        acks.release();
        sim.verify();
        assertThat(row().owner()).isEqualTo(a);
        assertThat(row().epoch()).isEqualTo(4);
        assertThat(HandoffGame.hero(sim, ada).steps()).isEqualTo(122);
    }

    @Test
    void afterACutoverTheOldEpochIsRefusedAndTheTargetResumesAfterItsPrefix() {
        Hold<Packet> acks =
                sim.network().hold(packet -> isAtEpochFour() && packet.message() instanceof PeerMessage.Prepared);
        EntityRow atEpochFour = prepareThroughInput121(acks);
        String handoff = ((PeerMessage.Prepared) acks.caught().get(0).message()).handoff();
        acks.stop();
        Hold<Batch> replies = sim.store().loseReplies(batch -> batch.node().equals(a));

        sim.await("the cutover is in", () -> b.equals(row().owner()));
        assertThat(row().handoff()).isEqualTo(handoff);
        assertThat(row().epoch()).isEqualTo(5);
        assertThat(HandoffGame.hero(sim, ada).steps()).isEqualTo(121);
        ada.input(new HandoffGame.Walk(1));
        replies.stop();

        Writes stale = Writes.open();
        stale.updated().add(new Writes.Update(4, atEpochFour));
        MemoryStore rows = sim.store().rows();
        assertThat(rows.commit(new Batch(a, rows.lastBatch(a) + 1, Load.IDLE, stale, List.of(), Reads.NONE)))
                .isEqualTo(Fenced.NOT_OWNER);
        ada.act(HandoffGame.earn(1));
        sim.verify();
        assertThat(holders()).containsExactly(b);
        assertThat(row().epoch()).isEqualTo(5);
        assertThat(HandoffGame.hero(sim, ada).steps()).isEqualTo(122);
    }

    private boolean isAtEpochFour() {
        return row().epoch() == 4;
    }

    /** Returns the row that the source has stored: epoch 4, with input 120 applied. */
    private EntityRow prepareThroughInput121(Hold<Packet> acks) {
        if (row().epoch() == 1) {
            HandoffGame.goTo(sim, ada, EAST);
        }
        HandoffGame.goTo(sim, ada, MIDDLE);
        HandoffGame.goTo(sim, ada, WEST);
        ada.keepSending(new HandoffGame.Walk(0), Duration.ofSeconds(6));
        ada.act(new HandoffGame.Leap(Position.of(21.8, 30)));
        EntityRow stored = row();
        assertThat(stored.epoch()).isEqualTo(4);
        assertThat(HandoffGame.hero(sim, ada).steps()).isEqualTo(120);

        Hold<Packet> prepares = sim.network().hold(carrying(PeerMessage.Prepare.class));
        assertThat(ada.input(new HandoffGame.Walk(1))).isEqualTo(121);
        sim.await("the source prepares", prepares::hasCaught);
        EntityRow copy = ((PeerMessage.Prepare) prepares.caught().get(0).message())
                .rows()
                .get(0);
        assertThat(StoredRuntime.of(copy).player().sessions().get(0).appliedInput())
                .isEqualTo(121);
        prepares.release();
        sim.await("the ack is lost", acks::hasCaught);
        return stored;
    }

    @Test
    void aLateFinalStateIsNeverActivatedOverANewerOne() {
        Hold<Packet> late = sim.network().hold(carrying(PeerMessage.FinalState.class));
        ada.send(new HandoffGame.Leap(MIDDLE));
        sim.await("the source gives up", () -> sim.count(Branch.HANDOFF_ABORTED) > 0);
        ada.act(HandoffGame.earn(5));
        late.stop();
        Hold<Packet> notice = sim.network().hold(carrying(PeerMessage.CutOver.class));
        sim.await("a second handoff has cut over", notice::hasCaught);

        late.release();
        notice.release();

        assertThat(ada.act(HandoffGame.earn(1))
                        .result(HandoffGame.Balance.class)
                        .coins())
                .isEqualTo(6);
        sim.verify();
        assertThat(holders()).containsExactly(b);
    }

    @Test
    void aWholeHandoffThatIsRepeatedAfterTheEntityHasLeftAgainActivatesNothing() {
        List<Packet> seen = new ArrayList<>();
        sim.network().tamper(packet -> {
            seen.add(packet);
            return packet.message();
        });
        HandoffGame.goTo(sim, ada, MIDDLE);
        List<PeerMessage> steps = seen.stream()
                .filter(packet -> packet.to().equals(b) && packet.message() instanceof PeerMessage.HandoffStep)
                .map(Packet::message)
                .toList();
        HandoffGame.goTo(sim, ada, WEST);

        assertThat(steps).hasSize(3).allSatisfy(target.nodes().get(0).node()::receive);

        assertThat(holders()).containsExactly(a);
        sim.verify();
    }

    @Test
    void aWriteInFlightIsRefusedAfterAFailover() {
        Hold<Batch> write = sim.store().holdCommits(batch -> batch.node().equals(a));
        PendingAction earn = ada.send(HandoffGame.earn(5));
        sim.await("another node has the player", () -> !a.equals(row().owner()));
        assertThat(ada.await(earn).applied()).isTrue();

        write.release();

        sim.verify();
        assertThat(sim.count(Branch.NODE_FENCED)).isEqualTo(1);
        assertThat(sim.stored().balance(ada.id(), COIN)).isEqualTo(5);
        assertThat(holders()).containsExactly(row().owner());
    }

    @Test
    void aTargetThatIsEvictedWhileTheCutoverCommitsLeavesNoOrphan() {
        Hold<Batch> cutover = sim.store()
                .holdCommits(batch -> batch.writes().updated().stream()
                        .anyMatch(update -> update.row().id().equals(ada.id())
                                && b.equals(update.row().owner())));
        ada.send(new HandoffGame.Leap(MIDDLE));
        sim.await("the cutover is in flight", cutover::hasCaught);
        ada.crash();
        target.crash();
        sim.await("the target is evicted", () -> !sim.store().rows().alive(b));

        cutover.release();

        assertThat(row().owner()).isEqualTo(b);
        sim.verify();
        assertThat(holders()).containsExactly(row().owner()).doesNotContain(b);
    }

    @Test
    void theTargetRunsTheActionsThatTheSourceDidNot() {
        Hold<Packet> prepared = sim.network().hold(carrying(PeerMessage.Prepared.class));
        ada.send(new HandoffGame.Leap(MIDDLE));
        sim.await("the handoff has begun", prepared::hasCaught);
        IntStream.rangeClosed(10, 14).forEach(number -> ada.send(new HandoffGame.Note(number)));
        sim.skip(Duration.ofMillis(2));
        prepared.release();
        List<PendingAction> rest = IntStream.rangeClosed(15, 20)
                .mapToObj(i -> ada.send(new HandoffGame.Note(i)))
                .toList();
        long sentMs = sim.cluster().scheduler().nowMs();

        sim.await("the cutover is in", () -> b.equals(row().owner()));
        assertThat(HandoffGame.hero(sim, ada).notes()).containsExactly(10, 11, 12, 13, 14);
        rest.forEach(ada::await);

        assertThat(HandoffGame.hero(sim, ada).notes())
                .isEqualTo(IntStream.rangeClosed(10, 20).boxed().toList());
        // Each hop takes 1 ms, and the shortest retry timer is 100 ms.
        assertThat(sim.cluster().scheduler().nowMs() - sentMs).isLessThan(20);
        assertThat(ada.process().machine().counters().resends()).isZero();
        sim.verify();
    }

    @Test
    void aRouterThatIsKeptOnTheOldOwnerLosesNoAction() {
        Hold<Packet> held = stopAt(HandoffStop.WHILE_THE_ROUTE_IS_OLD);
        List<PendingAction> notes = IntStream.range(0, 100)
                .mapToObj(i -> ada.send(new HandoffGame.Note(i)))
                .toList();
        sim.skip(Duration.ofSeconds(1));
        held.stop();

        notes.forEach(ada::await);

        assertThat(sim.count(Branch.STALE_ROUTE_REFUSED)).isPositive();
        assertThat(HandoffGame.hero(sim, ada).notes())
                .isEqualTo(IntStream.range(0, 100).boxed().toList());
        sim.verify();
    }

    private EntityRow row() {
        return sim.stored().row(ada.id());
    }

    private List<NodeId> holders() {
        return sim.cluster().nodes().stream()
                .map(SimNode::node)
                .filter(node -> node != null && node.holds(ada.id()))
                .map(Node::id)
                .toList();
    }
}
