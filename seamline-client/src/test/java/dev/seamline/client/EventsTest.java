package dev.seamline.client;

import static org.assertj.core.api.Assertions.assertThat;

import dev.seamline.client.TestMachine.Buy;
import dev.seamline.protocol.ClientFrame.Ack;
import dev.seamline.protocol.Payload;
import dev.seamline.protocol.ServerFrame;
import dev.seamline.protocol.TextPatch;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class EventsTest {
    private final TestMachine rig = new TestMachine();

    @Test
    void areShownOnceInOrderAfterTheConnectionAndAckedAtTheNextPoll() {
        rig.accept();
        events(1, 1);
        rig.online().pass(10);
        events(1, 3, 2, 3, 1, 2, 1);
        rig.client.poll();

        assertThat(rig.heard).containsExactly("connected", "event 1", "event 2", "event 3");
        assertThat(rig.frames(Ack.class)).extracting(Ack::eventsSeen).containsExactly(0L, 3L);
    }

    @Test
    void aGapIsReportedButHeldEventsInsideItAreShown() {
        rig.online();
        events(1, 3);
        events(6, 7, 6);

        assertThat(rig.heard).containsExactly("connected", "lost 1..2", "event 3", "lost 4..5", "event 6", "event 7");
    }

    @Test
    void theReorderBufferIsBounded() {
        rig.online();
        for (int number = 1000; number >= 1; number--) {
            events(1, number);
        }
        assertThat(rig.client.save().eventsSeen()).isEqualTo(Events.MAX_EARLY + 1);
    }

    @Test
    void aWelcomeSetsWhereTheyResume() {
        assertThat(seenAfterWelcome(5, 9)).isEqualTo(5);
        assertThat(seenAfterWelcome(3, 9)).isEqualTo(5);
        assertThat(seenAfterWelcome(1, 2)).isEqualTo(1);
    }

    @Test
    void aListenerMayThrowActAndSaveInMidRun() {
        List<Long> saved = new ArrayList<>();
        rig.eventHook = event -> {
            saved.add(rig.client.save().eventsSeen());
            rig.client.act(event.as(Buy.class));
            throw new IllegalStateException("a fault in the game, on purpose");
        };
        rig.online();
        events(1, 2, 1, 1);

        assertThat(saved).containsExactly(1L, 2L);
        assertThat(rig.client.unanswered()).hasSize(2);
    }

    @Test
    void theHighestStatusWinsAndIsAcked() {
        rig.online();
        rig.client.receive(new ServerFrame.Status(
                9, 2, 0, ServerFrame.Status.Part.ONLY, TextPatch.whole("{\"count\":4}"), Map.of("gold", 5L), Map.of()));
        rig.client.receive(new ServerFrame.Status(
                8, 1, 0, ServerFrame.Status.Part.ONLY, TextPatch.whole("{}"), Map.of(), Map.of()));
        rig.client.poll();

        PlayerStatus status = rig.client.status().orElseThrow();
        assertThat(status.state(Buy.class)).isEqualTo(new Buy(4));
        assertThat(status.balance("gold")).isEqualTo(5);
        assertThat(status.balance("gems")).isZero();
        assertThat(rig.last(Ack.class).statusVersion()).isEqualTo(9);
    }

    private long seenAfterWelcome(long eventsAcked, long lastEvent) {
        rig.cut();
        rig.online(TestMachine.welcome(7, 0, eventsAcked, lastEvent)).client.poll();
        return rig.last(Ack.class).eventsSeen();
    }

    private void events(long oldest, long... numbers) {
        for (long number : numbers) {
            rig.client.receive(new ServerFrame.Event(number, oldest, new Payload("Buy", "{\"count\":1}")));
        }
    }
}
