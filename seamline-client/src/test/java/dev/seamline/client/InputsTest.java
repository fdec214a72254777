package dev.seamline.client;

import static org.assertj.core.api.Assertions.assertThat;

import dev.seamline.client.TestMachine.Buy;
import dev.seamline.protocol.ClientFrame;
import dev.seamline.protocol.CloseCode;
import dev.seamline.protocol.DeltaWriter;
import dev.seamline.protocol.ServerFrame;
import dev.seamline.protocol.View;
import java.util.List;
import org.junit.jupiter.api.Test;

class InputsTest {
    private final TestMachine rig = new TestMachine();

    @Test
    void areRefusedBeforeTheWelcomeAndPastTheWindow() {
        assertThat(rig.client.input(new Buy(0))).isZero();
        rig.online(TestMachine.welcome(7, 40, 0, 0));
        assertThat(input(100)).isEqualTo(140);
        snapshot(1, 1, 140, 40);
        assertThat(input(1)).isZero();
        snapshot(1, 2, 140, 41);
        assertThat(input(1)).isEqualTo(141);
    }

    @Test
    void goOnFromWhereARestoredStoreIs() {
        rig.online(TestMachine.welcome(7, 900, 0, 0));
        input(2);
        rig.cut();
        rig.sent.clear();
        rig.online(TestMachine.welcome(7, 40, 0, 0));

        assertThat(runs()).containsExactly("41+2");
        assertThat(input(1)).isEqualTo(43);
    }

    @Test
    void areRepeatedOnlyWithoutProgressAndInFramesThatFit() {
        rig.online();
        input(70);
        rig.sent.clear();
        rig.pass(150);
        snapshot(1, 1, 2, 0);
        rig.pass(100);
        snapshot(1, 2, 2, 0);
        rig.pass(100);
        snapshot(1, 3, 70, 0);
        rig.pass(1000);

        assertThat(runs()).containsExactly("3+64", "67+4");
        assertThat(rig.times(ClientFrame.Inputs.class)).containsOnly(350L);
        assertThat(rig.last(ClientFrame.Inputs.class).inputs().get(0).json()).isEqualTo("{\"count\":67}");
    }

    @Test
    void areReplayedWhenACrashTakesThemBack() {
        rig.online();
        input(5);
        snapshot(1, 90, 5, 2);
        rig.sent.clear();
        snapshot(2, 10, 2, 2);
        snapshot(1, 91, 5, 2);
        snapshot(2, 9, 5, 2);
        rig.pass(200);

        assertThat(runs()).containsExactly("3+3");
        assertThat(rig.client.snapshot().orElseThrow().tick()).isEqualTo(10);
    }

    @Test
    void aWelcomeRepeatsTheUnstoredAndStartsTheSnapshotOrderAfresh() {
        rig.online();
        input(5);
        snapshot(3, 90, 5, 0);
        rig.cut();
        rig.sent.clear();
        input(1);
        rig.online(TestMachine.welcome(7, 3, 0, 0));
        snapshot(3, 1, 3, 3);

        assertThat(runs()).containsExactly("4+3");
        assertThat(rig.client.snapshot().orElseThrow().tick()).isEqualTo(1);
    }

    @Test
    void restartWithANewSession() {
        rig.online();
        input(5);
        rig.client.receive(new ServerFrame.Close(CloseCode.SESSION_EXPIRED, "player/ada"));
        rig.sent.clear();
        rig.online(TestMachine.welcome(8, 0, 0, 0));
        input(1);

        assertThat(runs()).containsExactly("1+1");
    }

    private long input(int count) {
        long sequence = 0;
        for (int i = 1; i <= count; i++) {
            sequence = rig.client.input(new Buy(i));
        }
        return sequence;
    }

    private void snapshot(long epoch, long tick, long applied, long stored) {
        rig.client.receive(new ServerFrame.Snapshot(
                epoch,
                tick,
                1,
                applied,
                stored,
                0,
                new DeltaWriter().write(View.EMPTY, new View(tick, "", "{}", false, List.of()))));
    }

    private List<String> runs() {
        return rig.frames(ClientFrame.Inputs.class).stream()
                .map(frame -> frame.firstSequence() + "+" + frame.inputs().size())
                .toList();
    }
}
