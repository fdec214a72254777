package dev.seamline.testkit;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import dev.seamline.api.Delivery;
import dev.seamline.api.Entity;
import dev.seamline.api.Game;
import dev.seamline.api.Goods;
import dev.seamline.api.Player;
import dev.seamline.api.Position;
import dev.seamline.client.ClientListener;
import dev.seamline.client.PendingAction;
import dev.seamline.client.PlayerStatus;
import dev.seamline.client.WorldSnapshot;
import dev.seamline.core.cluster.PeerMessage;
import dev.seamline.core.port.Branch;
import dev.seamline.core.store.Batch;
import dev.seamline.core.store.CommitResult;
import dev.seamline.core.store.EntityRow;
import dev.seamline.protocol.FrameWriter;
import dev.seamline.protocol.Json;
import dev.seamline.testkit.sim.Hold;
import dev.seamline.testkit.sim.Packet;
import dev.seamline.testkit.sim.SimServer;
import java.lang.management.ManagementFactory;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Counts bytes, not time: with the default limits, a change costs as little for a large character as for a small one. */
class ChangeCostTest {
    private static final int REWARDS = 100;
    private static final Duration AFTERMATH = Duration.ofMillis(300);

    record Hero(long xp, int mana, boolean resting, Map<String, Quest> quests, List<String> log) {
        Hero with(long otherXp, int otherMana, boolean otherResting) {
            return new Hero(otherXp, otherMana, otherResting, quests, log);
        }
    }

    record Quest(String title, int stage) {}

    record Gear(String name, int wear) {}

    record Equip(int items, int stateChars) {}

    record Leap(double x) {}

    record Make(Change change) {}

    record Bell() {}

    record News(String text) {}

    record Patron() {}

    /** An action, and then a message that has the patron award items whose names are this long. */
    record Ask(int awards, int itemsEach, int nameChars) {}

    /** Each with the most bytes that it may cost in the store, to the client and in a final state. */
    enum Change {
        NUMBER_AND_COIN(1_000, 250, 700),
        MAP_ENTRY_IN_PLACE(1_700, 350, 1_700),
        MAP_ENTRY_BY_COPY(1_700, 350, 1_700),
        LIST_APPENDED(1_700, 350, 1_700),
        LIST_REMOVED(1_700, 250, 2_000),
        ITEM_UPDATED(1_700, 350, 1_700),
        TIMER(1_700, 150, 1_700),
        EVENT(1_700, 250, 1_700),
        /** For ten seconds, each tick changes a number. */
        RESTING(2_000, 6_000, 800);

        final int stored;
        final int sent;
        final int handedOff;

        Change(int stored, int sent, int handedOff) {
            this.stored = stored;
            this.sent = sent;
            this.handedOff = handedOff;
        }
    }

    private final Simulation sim = new Simulation(1);
    private long storedBytes;
    private long sentBytes;
    private long finalStateBytes;

    /** The simulator's present step is the store's or the client's, whose checks read a whole character. */
    private boolean stepIsChecked;

    private static Game game(int items) {
        return Game.define("cost", rules -> {
            rules.world(40, 20).cellSize(20);
            rules.record(Gear.class);
            rules.named(Patron.class, id -> new Patron()).onMessage(Ask.class, ChangeCostTest::award);
            rules.player(Hero.class, id -> new Hero(0, 0, false, Map.of(), List.of()))
                    .bag(items + 1)
                    .startAt(id -> Position.of(10, 10))
                    .onAction(Equip.class, ChangeCostTest::equip)
                    .onAction(Leap.class, (hero, leap) -> hero.moveTo(Position.of(leap.x(), 10)))
                    .onAction(Make.class, (hero, make) -> make(hero, make.change()))
                    .onAction(Ask.class, (hero, ask) -> hero.send(hero.named(Patron.class, "main"), ask))
                    .onTimer(Bell.class, (hero, bell) -> {})
                    .onTick(hero -> {
                        if (hero.state().resting()) {
                            hero.set(hero.state()
                                    .with(hero.state().xp(), hero.state().mana() + 1, true));
                        }
                    });
        });
    }

    private static void equip(Player<Hero> hero, Equip equip) {
        hero.wallet().grant("coin", 1);
        for (int i = 0; i < equip.items(); i++) {
            hero.wallet().mint(new Gear("Sword of the North " + i, 0));
        }
        for (int i = 0; i < equip.stateChars() / 95; i++) {
            hero.state().quests().put("quest " + i, new Quest("The mill's rats 🐀 " + i, 0));
            hero.state().log().add("On day " + i + " the rain would not stop at all.");
        }
        for (int i = 0; i < equip.items() / 5; i++) {
            hero.after(Duration.ofHours(1 + i), new Bell());
        }
    }

    private static void make(Player<Hero> hero, Change change) {
        Hero was = hero.state();
        switch (change) {
            case NUMBER_AND_COIN -> {
                hero.set(was.with(was.xp() + 1, was.mana(), was.resting()));
                hero.wallet().grant("coin", 1);
            }
            case MAP_ENTRY_IN_PLACE ->
                was.quests()
                        .put("quest 20", new Quest("Done", (int) hero.random().nextLong(1_000)));
            case MAP_ENTRY_BY_COPY -> {
                Map<String, Quest> quests = new HashMap<>(was.quests());
                quests.put("quest 30", new Quest("Done", (int) hero.random().nextLong(1_000)));
                hero.set(new Hero(was.xp(), was.mana(), was.resting(), Map.copyOf(quests), List.copyOf(was.log())));
            }
            case LIST_APPENDED -> was.log().add("The sun came out.");
            case LIST_REMOVED -> was.log().remove(0);
            case ITEM_UPDATED -> {
                Map<String, Gear> gear = hero.wallet().items(Gear.class);
                String id = List.copyOf(gear.keySet()).get(gear.size() / 2);
                hero.wallet()
                        .update(
                                id,
                                new Gear("Worn", requireNonNull(gear.get(id)).wear() + 1));
            }
            case TIMER -> hero.after(Duration.ofHours(20), new Bell());
            case EVENT -> hero.emit(new News("Your sword has been sold."));
            case RESTING -> hero.set(was.with(was.xp(), was.mana(), true));
        }
    }

    private static void award(Entity<Patron> patron, Ask ask, Delivery delivery) {
        for (int i = 0; i < ask.awards(); i++) {
            Map<String, Long> items = new TreeMap<>();
            while (items.size() < ask.itemsEach()) {
                items.put(patron.wallet().mint(new Gear("x".repeat(ask.nameChars()), 0)), 1L);
            }
            patron.award(delivery.sender(), new Goods(items));
        }
    }

    private TestClient login(int items, int stateChars) {
        sim.store().tamper(this::commit);
        sim.network().tamper(this::carry);
        sim.start(game(items), 2, 1);
        TestClient ada = sim.client("ada", new ClientListener() {
                    @Override
                    public void onStatus(PlayerStatus status) {
                        stepIsChecked = true;
                    }

                    @Override
                    public void onSnapshot(WorldSnapshot snapshot) {
                        stepIsChecked = true;
                    }
                })
                .start();
        assertThat(ada.act(new Equip(items, stateChars)).applied()).isTrue();
        sim.skip(Duration.ofSeconds(6));
        assertThat(ada.status().itemData()).hasSize(items);
        assertThat(ada.status().stateJson().length()).isGreaterThanOrEqualTo(stateChars);
        storedBytes = 0;
        sentBytes = 0;
        return ada;
    }

    private CommitResult commit(Batch batch) {
        stepIsChecked = true;
        batch.writes().created().forEach(row -> storedBytes += bytesOf(row));
        batch.writes().updated().forEach(update -> storedBytes += bytesOf(update.row()));
        Stream.concat(batch.writes().transfers().stream(), batch.writes().sent().stream())
                .forEach(row -> storedBytes += bytesOf(row.toString()));
        return sim.store().rows().commit(batch);
    }

    private PeerMessage carry(Packet packet) {
        if (packet.message() instanceof PeerMessage.ToClient sent) {
            sentBytes += new FrameWriter().write(sent.frame()).size();
        } else if (packet.message() instanceof PeerMessage.FinalState state) {
            state.rows().forEach(row -> finalStateBytes += bytesOf(row));
        }
        return packet.message();
    }

    /** A chunk that is deleted counts too, by its key. */
    private static long bytesOf(EntityRow row) {
        EntityRow.Content content = row.content();
        return bytesOf(content.state() + content.wallet() + content.pending() + content.runtime())
                + row.chunks().stream()
                        .mapToLong(chunk -> bytesOf(row.id().text() + chunk.place() + chunk.text()))
                        .sum();
    }

    private static long bytesOf(String text) {
        return text.getBytes(StandardCharsets.UTF_8).length;
    }

    /** Has the player change nodes, and something happen between the prepared copy and the final state. */
    private void handOff(TestClient ada, Runnable meanwhile) {
        Hold<Packet> prepared = sim.network().hold(packet -> packet.message() instanceof PeerMessage.Prepared);
        SimServer source = sim.ownerOf(ada.id());
        ada.act(new Leap(30));
        sim.await("its copy is prepared", prepared::hasCaught);
        finalStateBytes = 0;
        meanwhile.run();
        prepared.release();
        sim.await("it is handed off", () -> sim.ownerOf(ada.id()) != source);
        assertThat(sim.count(Branch.HANDOFF_ABORTED)).isZero();
    }

    static Stream<Arguments> changesOfEachCharacter() {
        return Arrays.stream(Change.values())
                .flatMap(change -> Stream.of(Arguments.of(change, 200, 4_000), Arguments.of(change, 1_000, 60_000)));
    }

    @ParameterizedTest
    @MethodSource("changesOfEachCharacter")
    void aChangeCostsWhatItChanges(Change change, int items, int stateChars) {
        TestClient ada = login(items, stateChars);

        assertThat(ada.act(new Make(change)).applied()).isTrue();
        sim.skip(change == Change.RESTING ? Duration.ofSeconds(10) : AFTERMATH);
        long stored = storedBytes;
        long sent = sentBytes;
        handOff(ada, () -> {
            ada.act(new Make(change));
            sim.skip(AFTERMATH);
        });

        assertThat(stored).as("bytes stored").isBetween(1L, (long) change.stored);
        assertThat(sent).as("bytes sent to the client").isBetween(1L, (long) change.sent);
        assertThat(finalStateBytes).as("bytes of the final state").isBetween(1L, (long) change.handedOff);
    }

    @ParameterizedTest
    @CsvSource({"200, 4000", "1000, 60000"})
    void rewardsCostNoMoreWhenEightMebibytesArePending(int items, int stateChars) {
        TestClient ada = login(items, stateChars);
        ada.act(new Ask(1, 8_500, 950));
        sim.skip(Duration.ofSeconds(1));
        long chars = sim.stored().row(ada.id()).chars();
        storedBytes = 0;
        sentBytes = 0;

        ada.act(new Ask(REWARDS, 1, 20));
        sim.skip(AFTERMATH);

        EntityRow row = sim.stored().row(ada.id());
        assertThat(chars).isGreaterThan(8 << 20);
        assertThat(Json.LENIENT.readTree(row.content().pending()).size()).isEqualTo(8_500 + REWARDS);
        assertThat(storedBytes).as("bytes stored").isLessThan(REWARDS * 700L);
        assertThat(sentBytes).as("bytes sent to the client").isLessThan(250);
        handOff(ada, () -> ada.act(new Ask(REWARDS, 1, 20)));
        assertThat(sim.count(Branch.HANDOFF_THROUGH_STORE)).isOne();
        assertThat(finalStateBytes).isZero();
    }

    /** The least of many rounds leaves out class loading, and a compiler can only lower it. */
    @ParameterizedTest
    @CsvSource({"200, 4000", "1000, 60000"})
    void aNumberAndACoinAllocateLittleOnTheServer(int items, int stateChars) {
        TestClient ada = login(items, stateChars);

        long least = IntStream.range(0, 20)
                .mapToLong(round -> allocatedFor(ada))
                .min()
                .orElseThrow();

        assertThat(least).isBetween(1L, 32_000L);
    }

    /** What the nodes and the gateways allocate for one action, from its arrival to its answer. */
    private long allocatedFor(TestClient ada) {
        var threads = (com.sun.management.ThreadMXBean) ManagementFactory.getThreadMXBean();
        PendingAction action = ada.send(new Make(Change.NUMBER_AND_COIN));
        AtomicLong sum = new AtomicLong();
        AtomicLong before = new AtomicLong(threads.getCurrentThreadAllocatedBytes());
        sim.await("it is answered", () -> {
            long now = threads.getCurrentThreadAllocatedBytes();
            long ofStep = now - before.getAndSet(now);
            sum.addAndGet(stepIsChecked ? 0 : ofStep);
            stepIsChecked = false;
            return action.future().isDone();
        });
        return sum.get();
    }
}
