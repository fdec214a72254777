package dev.seamline.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.seamline.api.Game;
import dev.seamline.api.Position;
import dev.seamline.client.ClientListener;
import dev.seamline.core.cluster.PeerMessage;
import dev.seamline.core.port.Branch;
import dev.seamline.protocol.ClientFrame;
import dev.seamline.protocol.ServerFrame;
import dev.seamline.testkit.sim.Hold;
import dev.seamline.testkit.sim.Packet;
import dev.seamline.testkit.sim.SimServer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.IntConsumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A player whose row has chunks changes nodes, while its client acknowledges and its handlers run. */
class LargeHandoffTest {
    record Hero(int xp, List<String> log) {}

    record Gear(String name) {}

    record Equip() {}

    record Train() {}

    record Leap(double x) {}

    record Ring() {}

    record Ding() {}

    record Tame() {}

    record Pet(List<String> tricks) {}

    record Note(int index, String line) {}

    private static final Pet PET = new Pet(Collections.nCopies(200, "Rolls over and plays dead"));

    private static final Game GAME = Game.define("border", rules -> {
        rules.world(40, 20).cellSize(20);
        rules.record(Gear.class);
        rules.entity(Pet.class);
        rules.player(Hero.class, id -> new Hero(0, List.of()))
                .startAt(id -> Position.of(10, 10))
                .onAction(Equip.class, (hero, equip) -> {
                    for (int i = 0; i < 50; i++) {
                        hero.wallet().mint(new Gear("Sword of the North " + i));
                        hero.state().log().add("On day " + i + " the rain would not stop at all.");
                    }
                })
                .onAction(
                        Train.class,
                        (hero, train) -> hero.set(
                                new Hero(hero.state().xp() + 1, hero.state().log())))
                .onAction(Leap.class, (hero, leap) -> hero.moveTo(Position.of(leap.x(), 10)))
                .onAction(Tame.class, (hero, tame) -> hero.spawnAttached(PET))
                .onAction(Note.class, (hero, note) -> hero.state().log().add(note.index(), note.line()))
                .onAction(Ring.class, (hero, ring) -> hero.emit(new Ding()));
    });

    private final Simulation sim = new Simulation(1);
    private final List<ServerFrame.Status> statuses = new ArrayList<>();

    private TestClient login() {
        sim.network().tamper(packet -> {
            if (packet.message() instanceof PeerMessage.ToClient sent
                    && sent.frame() instanceof ServerFrame.Status status) {
                statuses.add(status);
            }
            return packet.message();
        });
        TestClient ada =
                sim.start(GAME, 2, 1).client("ada", new ClientListener() {}).start();
        assertThat(ada.act(new Equip()).applied()).isTrue();
        sim.skip(Duration.ofSeconds(6));
        statuses.clear();
        return ada;
    }

    private static long eventsSeenIn(Packet packet) {
        return packet.message() instanceof PeerMessage.FromClient sent && sent.frame() instanceof ClientFrame.Ack ack
                ? ack.eventsSeen()
                : 0;
    }

    @Test
    void theNextOwnerGoesOnWithPatches() {
        TestClient ada = login();
        SimServer source = sim.ownerOf(ada.id());

        ada.act(new Leap(30));
        sim.await("she is handed off", () -> sim.ownerOf(ada.id()) != source);
        sim.skip(Duration.ofSeconds(1));
        ada.act(new Train());

        assertThat(ada.status().state(Hero.class).xp()).isOne();
        assertThat(statuses.stream().map(ServerFrame.Status::baseVersion))
                .singleElement()
                .isNotEqualTo(0L);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void whatChangesAndWhoJoinsWhileTheCopyIsPreparedIsStoredWhole(boolean givenUpOnce) {
        TestClient ada = login();
        SimServer source = sim.ownerOf(ada.id());
        List<String> log = new ArrayList<>(ada.status().state(Hero.class).log());
        IntConsumer note = index -> {
            log.add(index, "x".repeat(1_500));
            assertThat(ada.act(new Note(index, log.get(index))).applied()).isTrue();
        };
        Hold<Packet> prepared = sim.network().hold(packet -> packet.message() instanceof PeerMessage.Prepared);
        Hold<Packet> confirmed = sim.network().hold(packet -> packet.message() instanceof PeerMessage.Confirmed);
        ada.act(new Leap(30));
        sim.await("her copy is prepared", prepared::hasCaught);

        note.accept(10);
        ada.act(new Tame());
        prepared.release();
        if (givenUpOnce) {
            sim.await("it is given up", () -> sim.count(Branch.HANDOFF_ABORTED) == 1);
            note.accept(30);
        }
        confirmed.release();
        sim.await(
                "she is handed off",
                () -> sim.count(Branch.HANDOFF_COMPLETED_FROM_COPY) > 0 && sim.ownerOf(ada.id()) != source);
        note.accept(20);

        assertThat(sim.stored().state(ada.id(), Hero.class).log()).isEqualTo(log);
        assertThat(ada.status().state(Hero.class).log()).isEqualTo(log);
        assertThat(sim.stored().entities("Pet").stream().map(pet -> sim.stored().state(pet, Pet.class)))
                .containsExactly(PET);
    }

    /** The unread events then have the same text in the prepared copy and in the final state, but other numbers. */
    @Test
    @Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
    void anEventMayTakeThePlaceOfAnEqualOneWhileTheCopyIsPrepared() {
        TestClient ada = login();
        SimServer source = sim.ownerOf(ada.id());
        Hold<Packet> firstAck = sim.network().hold(packet -> eventsSeenIn(packet) == 1);
        Hold<Packet> secondAck = sim.network().hold(packet -> eventsSeenIn(packet) == 2);
        Hold<Packet> prepared = sim.network().hold(packet -> packet.message() instanceof PeerMessage.Prepared);
        ada.act(new Ring());
        sim.await("she has the first", firstAck::hasCaught);
        ada.act(new Leap(30));
        sim.await("her copy is prepared", prepared::hasCaught);

        firstAck.release();
        ada.act(new Ring());
        prepared.release();
        sim.await(
                "she is handed off",
                () -> sim.count(Branch.HANDOFF_COMPLETED_FROM_COPY) > 0 && sim.ownerOf(ada.id()) != source);
        secondAck.release();
        sim.skip(Duration.ofSeconds(1));
        ada.act(new Ring());
        sim.skip(Duration.ofSeconds(1));

        assertThat(sim.count(Branch.HANDOFF_ABORTED)).isZero();
        assertThat(ada.events(Ding.class)).hasSize(3);
    }
}
