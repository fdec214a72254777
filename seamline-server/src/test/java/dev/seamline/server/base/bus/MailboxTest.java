package dev.seamline.server.base.bus;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.seamline.api.EntityId;
import dev.seamline.core.backend.Reply;
import dev.seamline.core.cluster.PeerMessage;
import dev.seamline.core.model.NodeId;
import dev.seamline.core.store.EntityRow;
import dev.seamline.protocol.Aim;
import dev.seamline.protocol.ClientFrame;
import dev.seamline.protocol.Outcome;
import dev.seamline.protocol.Payload;
import dev.seamline.protocol.ServerFrame;
import dev.seamline.protocol.TextPatch;
import dev.seamline.protocol.WireLimits;
import java.nio.ByteBuffer;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

class MailboxTest {
    private static final NodeId NODE = new NodeId(1);

    private final Mailbox mailbox = new Mailbox(() -> {});

    private int keptOf(int offered, PeerMessage message) {
        for (int i = 0; i < offered; i++) {
            mailbox.offer(NODE, List.of(message));
        }
        AtomicInteger kept = new AtomicInteger();
        mailbox.drain(Integer.MAX_VALUE, (to, each) -> kept.incrementAndGet());
        return kept.get();
    }

    @Test
    void whateverCanBeLargeCountsByItsSize() {
        String text = "x".repeat(32_768);
        Payload large = new Payload("Say", text);
        List<EntityRow> rows = List.of(EntityRow.blank(EntityId.player("ada"), NODE)
                .with(new EntityRow.Content(1, text, 1, "{}", "{}", "{}")));
        assertThat(List.of(
                        new PeerMessage.FromClient(
                                null,
                                new ClientFrame.Inputs(
                                        1, Collections.nCopies(64, new Payload("Walk", "x".repeat(512))))),
                        new PeerMessage.ToClient(
                                1,
                                new ServerFrame.Status(
                                        1,
                                        1,
                                        0,
                                        ServerFrame.Status.Part.ONLY,
                                        TextPatch.whole(text),
                                        Map.of(),
                                        Map.of())),
                        new PeerMessage.ToClient(
                                1,
                                new ServerFrame.Status(
                                        1,
                                        1,
                                        0,
                                        ServerFrame.Status.Part.ONLY,
                                        TextPatch.whole(""),
                                        Map.of(),
                                        Map.of(
                                                "Sword/1",
                                                new ServerFrame.Status.Item("Sword", TextPatch.whole(text), false)))),
                        new PeerMessage.ToClient(1, new ServerFrame.Answer(1, Outcome.APPLIED, text)),
                        new PeerMessage.ToClient(1, new ServerFrame.Event(1, 1, large)),
                        new PeerMessage.ToClient(
                                1, new ServerFrame.Snapshot(1, 1, 1, 0, 0, 0, ByteBuffer.allocate(text.length()))),
                        new PeerMessage.OrderAnswered(1, new Reply(Reply.Status.DONE, text)),
                        new PeerMessage.Finding(1, text),
                        new PeerMessage.Prepare("h", NODE, rows),
                        new PeerMessage.FinalState("h", NODE, rows)))
                .map(message -> keptOf(2_000, message))
                .allSatisfy(kept -> assertThat(kept).isBetween(800, Mailbox.CAPACITY_BYTES / text.length()));
    }

    @Test
    void aSenderThatMeetsAFullHeapLeavesItsCountRight() {
        MailboxRegistry mailboxes = new MailboxRegistry();
        mailboxes.add(NODE, mailbox);
        mailboxes.connect(to -> {
            throw new OutOfMemoryError();
        });
        Sender sender = new Sender(mailboxes);
        PeerMessage nudge = new PeerMessage.Nudge(EntityId.player("ada"));
        sender.send(NODE, nudge);
        sender.send(new NodeId(2), nudge);
        assertThatThrownBy(sender::post).isInstanceOf(OutOfMemoryError.class);
        mailboxes.connect(RemoteMailboxes.NONE);

        sender.send(NODE, nudge);
        sender.post();

        assertThat(keptOf(0, nudge)).isEqualTo(2);
        assertThat(keptOf(1, nudge)).isEqualTo(1);
    }

    @Test
    void itDropsWhatIsPastItsCountOrItsBytesAndHasRoomAgainOnceRead() {
        Payload large = new Payload("Say", "x".repeat(WireLimits.ACTION_BYTES));
        PeerMessage action = new PeerMessage.FromClient(null, new ClientFrame.Act(1, 1, 0, 0, Aim.NONE, large));

        assertThat(keptOf(3_000, action)).isBetween(1_900, Mailbox.CAPACITY_BYTES / WireLimits.ACTION_BYTES);
        assertThat(keptOf(70_000, new PeerMessage.Nudge(EntityId.player("ada"))))
                .isEqualTo(Mailbox.CAPACITY);
    }
}
