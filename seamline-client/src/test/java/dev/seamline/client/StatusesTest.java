package dev.seamline.client;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.management.ThreadMXBean;
import dev.seamline.protocol.ClientFrame;
import dev.seamline.protocol.DeltaWriter;
import dev.seamline.protocol.FrameCodec;
import dev.seamline.protocol.Json;
import dev.seamline.protocol.ServerFrame;
import dev.seamline.protocol.ServerFrame.Status.Part;
import dev.seamline.protocol.TextPatch;
import dev.seamline.protocol.View;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;

class StatusesTest {
    private static final TextPatch HEAL = new TextPatch(8, List.of(new TextPatch.Splice(6, 1, "2")));

    private final TestMachine machine = new TestMachine().online();

    @Test
    void aPatchWaitsForItsOwnBaseAndNoneOfAnEarlierConnectionIsOne() {
        receive(5, 0, Part.ONLY, TextPatch.whole("{\"hp\":1}"));
        receive(7, 6, Part.ONLY, HEAL);
        assertThat(machine.last(ClientFrame.Ack.class).statusVersion()).isEqualTo(5);

        machine.cut();
        machine.online();
        receive(7, 5, Part.ONLY, HEAL);
        receiveSnapshot(1, 5, HEAL);

        assertThat(status().stateJson()).isEqualTo("{\"hp\":1}");
        assertThat(machine.client.snapshot()).isEmpty();
        assertThat(machine.last(ClientFrame.Ack.class).statusVersion()).isZero();
    }

    /** The file's head says what each kind of line is. */
    @Test
    void everyVectorHolds() throws IOException {
        TestMachine story = machine;
        for (String line : Files.readAllLines(Path.of("../seamline-protocol/src/test/resources/golden-statuses.txt"))) {
            if (line.equals("client")) {
                story = new TestMachine().online();
            } else if (line.equals("welcome")) {
                story.cut();
                story.online();
            } else if (!line.startsWith("#")) {
                check(story, line.split(" ", 3));
            }
        }
    }

    private static void check(TestMachine story, String[] columns) {
        PlayerStatus before = story.client.status().orElse(null);
        FrameCodec.readServerFrames(ByteBuffer.wrap(HexFormat.of().parseHex(columns[1])))
                .forEach(story.client::receive);
        PlayerStatus status = story.client.status().orElse(null);
        assertThat(status != before).as(columns[1]).isEqualTo(columns[0].equals("shown"));
        if (columns[0].equals("malformed")) {
            assertThatThrownBy(() -> story.client.act(new TestMachine.Buy(1))).hasMessageContaining(columns[2]);
            return;
        }
        story.pass(Connection.HEARTBEAT_MS);
        ClientFrame.Ack ack = story.last(ClientFrame.Ack.class);
        Map<String, Object> seen =
                new HashMap<>(Map.of("ack", List.of(ack.statusVersion(), ack.series(), ack.parts())));
        if (status != null && status != before) {
            seen.putAll(Map.of("state", status.stateJson(), "balances", status.balances(), "items", status.itemData()));
            seen.put("changed", List.of(status.changedFields(), status.changedAssets(), status.changedItems()));
        }
        assertThat(Json.LENIENT.readTree(Json.write(seen))).isEqualTo(Json.LENIENT.readTree(columns[2]));
    }

    @Test
    void aPartIsAcknowledgedAtOnce() {
        receive(3, 0, new Part(9, 0, 3), TextPatch.whole("{"));

        assertThat(machine.last(ClientFrame.Ack.class)).isEqualTo(new ClientFrame.Ack(1, 0, 0, 9, 1));
    }

    @Test
    void manaThatComesBackEachTickCostsNoCopyOfALargeCharacter() {
        String json = "{\"mana\":100,\"quests\":[\"" + "x".repeat(60_000) + "\"]}";
        Map<String, ServerFrame.Status.Item> items = new HashMap<>();
        for (int id = 0; id < 1_000; id++) {
            items.put("item:" + id, new ServerFrame.Status.Item("Sword", TextPatch.whole("{}"), false));
        }
        machine.client.receive(new ServerFrame.Status(1, 1, 0, Part.ONLY, TextPatch.whole(json), Map.of(), items));
        receiveSnapshot(1, 1, new TextPatch(json.length(), List.of()));
        ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        long startBytes = 0;

        for (int tick = 2; tick < 400; tick++) {
            startBytes = tick == 200 ? threads.getCurrentThreadAllocatedBytes() : startBytes;
            TextPatch mana = new TextPatch(json.length(), List.of(new TextPatch.Splice(8, 3, "" + (100 + tick))));
            WorldSnapshot earlier = machine.client.snapshot().orElseThrow();
            receiveSnapshot(tick, tick - 1, mana);
            receive(tick, tick - 1, Part.ONLY, mana);

            assertThat(List.of(
                            machine.client.snapshot().orElseThrow().changedFields(earlier),
                            status().changedFields(),
                            status().changedAssets(),
                            status().changedItems()))
                    .isEqualTo(List.of(Set.of("mana"), Set.of("mana"), Set.of(), Set.of()));
        }

        assertThat((threads.getCurrentThreadAllocatedBytes() - startBytes) / 200)
                .isLessThan(20_000);
    }

    private PlayerStatus status() {
        return machine.client.status().orElseThrow();
    }

    private void receive(long version, long base, Part part, TextPatch state) {
        machine.client.receive(new ServerFrame.Status(version, version, base, part, state, Map.of(), Map.of()));
        machine.client.poll();
    }

    private void receiveSnapshot(long tick, long statusVersion, TextPatch state) {
        View view = new View(tick, "", "", false, List.of());
        DeltaWriter.StatePatch patch = new DeltaWriter.StatePatch(statusVersion, state);
        machine.client.receive(new ServerFrame.Snapshot(
                1, tick, 1, 0, 0, 0, new DeltaWriter().write(View.EMPTY, view, patch, new int[0])));
    }
}
