package dev.seamline.server.peer;

import static org.assertj.core.api.Assertions.assertThat;

import dev.seamline.api.EntityId;
import dev.seamline.api.Goods;
import dev.seamline.api.Position;
import dev.seamline.core.backend.Order;
import dev.seamline.core.backend.Reply;
import dev.seamline.core.cluster.PeerMessage;
import dev.seamline.core.model.Address;
import dev.seamline.core.model.ClientRoute;
import dev.seamline.core.model.ConnectionRef;
import dev.seamline.core.model.GatewayId;
import dev.seamline.core.model.NodeId;
import dev.seamline.core.store.EntityRow;
import dev.seamline.protocol.Aim;
import dev.seamline.protocol.Body;
import dev.seamline.protocol.ClientFrame;
import dev.seamline.protocol.CloseCode;
import dev.seamline.protocol.Outcome;
import dev.seamline.protocol.Payload;
import dev.seamline.protocol.ServerFrame;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class LinkCodecTest {
    private static final NodeId NODE = new NodeId(7);
    private static final GatewayId GATEWAY = new GatewayId(Long.MAX_VALUE, 3);
    private static final EntityId ADA = EntityId.player("åda 日本");
    private static final ConnectionRef LINK = new ConnectionRef(GATEWAY, 5);
    private static final ClientRoute TICKET = new ClientRoute(ADA, 4, LINK, -1);
    private static final List<EntityRow> ROWS = List.of(EntityRow.blank(ADA, NODE));

    private static final List<PeerMessage> SAMPLES = List.of(
            new PeerMessage.Locate(ADA, LINK, true),
            new PeerMessage.Attach(TICKET, 1, Long.MIN_VALUE, 2),
            new PeerMessage.FromClient(TICKET, new ClientFrame.Act(1, 1, 0, 9, Aim.NONE, new Payload("Earn", "{}"))),
            new PeerMessage.SkipInputs(TICKET, 1, 2),
            new PeerMessage.AskInputs(5, ADA, NODE, 9),
            new PeerMessage.InputsHeld(ADA, LINK, 9, 2, true),
            new PeerMessage.Route(5, NODE, 4, 3, 2),
            new PeerMessage.Attached(5, 3, new ServerFrame.Welcome("player/a", 1, 2, 3, 4, 5, 6, 7)),
            new PeerMessage.ToClient(5, new ServerFrame.Answer(1, Outcome.APPLIED, "{}")),
            new PeerMessage.NotOwner(5, 4),
            new PeerMessage.Prepare("h", NODE, ROWS),
            new PeerMessage.Prepared("h"),
            new PeerMessage.FinalState("h", NODE, ROWS),
            new PeerMessage.Confirmed("h", 1),
            new PeerMessage.CutOver("h", 1, ADA),
            new PeerMessage.Aborted("h"),
            new PeerMessage.Inquiry(GATEWAY, 1, "handoffs", ADA.text()),
            new PeerMessage.Finding(1, "[]"),
            new PeerMessage.GhostsSeen(NODE, 9, true),
            new PeerMessage.Nudge(ADA),
            new PeerMessage.Rewarded(List.of(ADA)),
            new PeerMessage.PlaceOrder(GATEWAY, 1, Order.operate(ADA, "k", Goods.of("gem", 1), Goods.NONE), true),
            new PeerMessage.OrderAnswered(1, Reply.UNKNOWN),
            new PeerMessage.Farewell(
                    1,
                    List.of(new ServerFrame.Answer(4, Outcome.APPLIED, "{}")),
                    new ServerFrame.Close(CloseCode.KICKED, "Bye.")),
            new PeerMessage.Ghosts(
                    NODE,
                    9,
                    List.of(new PeerMessage.Ghost(
                            2, "cave", new Body("a/b", 9, 10, 200, 300, 1, -1, 64, 2, "{}", 7), false)),
                    new PeerMessage.Resting(
                            8,
                            List.of(new PeerMessage.Ghost(3, "", new Body("a/c", 5, 1, 2, 3, 0, 0, 4, 0, ""), true)),
                            List.of("a/d")),
                    List.of(new PeerMessage.PlacedSignal(
                            Position.of(1, 2), new ServerFrame.Signal("a/b", new Payload("Wave", "{}"))))));

    private final LinkCodec codec = new LinkCodec();
    private final ByteBuf frame = Unpooled.buffer();
    private final List<Object> read = new ArrayList<>();
    private final List<RuntimeException> unreadable = new ArrayList<>();

    private void readAll() {
        LinkCodec.read(frame, (to, message) -> read.addAll(List.of(to, message)), unreadable::add);
    }

    @Test
    void everyKindOfMessageArrivesAsItWasSent() {
        List<Object> sent = new ArrayList<>();
        for (PeerMessage message : SAMPLES) {
            Address to = message instanceof PeerMessage.ToGateway ? GATEWAY : NODE;
            codec.write(frame, to, message);
            sent.addAll(List.of(to, message));
        }

        readAll();

        assertThat(read).isEqualTo(sent);
        assertThat(SAMPLES)
                .<Class<?>>extracting(Object::getClass)
                .containsExactlyInAnyOrderElementsOf(LinkCodec.RECORDS.values());
    }

    @Test
    void aNewerBuildsRecordsAndFieldsAreSkipped() {
        writeByHand("Gossip", "{}");
        writeByHand("Aborted", "{\"handoff\":\"h\",\"why\":1}");

        readAll();

        assertThat(read).containsExactly(NODE, new PeerMessage.Aborted("h"));
        assertThat(unreadable).hasSize(1);
    }

    @Test
    void aRecordThatLacksAPartAtAnyDepthIsSkipped() {
        writeByHand("Nudge", "{}");
        writeByHand("Rewarded", "{\"players\":[null]}");
        writeByHand("OrderAnswered", "{\"number\":1,\"reply\":{\"status\":\"DONE\"}}");
        writeByHand("Ghosts", "{\"source\":{\"value\":1},\"ghosts\":[],\"flashes\":[]}");
        readAll();
        assertThat(read).isEmpty();
        assertThat(unreadable).hasSize(4);
    }

    private void writeByHand(String name, String json) {
        frame.writeInt(17 + name.length() + json.length())
                .writeLong(NODE.value())
                .writeInt(-1)
                .writeByte(0);
        frame.writeInt(name.length()).writeCharSequence(name + json, StandardCharsets.UTF_8);
    }
}
