package dev.seamline.server.peer;

import dev.seamline.core.cluster.PeerMessage;
import dev.seamline.core.model.NodeId;
import dev.seamline.protocol.Body;
import dev.seamline.protocol.Json;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import java.util.ArrayList;
import java.util.List;
import tools.jackson.databind.ObjectReader;

/**
 * The bytes of the largest message, which each node sends each tick.
 *
 * <pre>
 * ghosts  = source:i64 tick:i64 moving:list resting signals     signals are JSON, or nothing if there are none
 * resting = sinceTick:i64 added:list count:i32 removed:text*
 * list    = count:i32 ghost*
 * ghost   = epoch:i64 space:text id:text tick:i64 x:i32 y:i32 z:i32 vx:i32 vy:i32 turn:u8 life:i64 view:text
 *           jumpTick:i64 asleep:u8
 * </pre>
 */
final class GhostCodec {
    private static final ObjectReader SIGNALS = Json.LENIENT.readerForListOf(PeerMessage.PlacedSignal.class);

    private GhostCodec() {}

    static void write(ByteBuf out, PeerMessage.Ghosts all) {
        PeerMessage.Resting resting = all.resting();
        writeList(out.writeLong(all.source().value()).writeLong(all.tick()), all.moving());
        writeList(out.writeLong(resting.sinceTick()), resting.added());
        out.writeInt(resting.removed().size());
        resting.removed().forEach(id -> LinkCodec.writeText(out, id));
        if (!all.signals().isEmpty()) {
            out.writeBytes(Json.LENIENT.writeValueAsBytes(all.signals()));
        }
    }

    private static void writeList(ByteBuf out, List<PeerMessage.Ghost> ghosts) {
        out.writeInt(ghosts.size());
        for (PeerMessage.Ghost ghost : ghosts) {
            Body body = ghost.body();
            LinkCodec.writeText(out.writeLong(ghost.epoch()), ghost.space());
            LinkCodec.writeText(out, body.id());
            out.writeLong(body.tick())
                    .writeInt(body.xCenti())
                    .writeInt(body.yCenti())
                    .writeInt(body.zCenti());
            out.writeInt(body.vxCenti())
                    .writeInt(body.vyCenti())
                    .writeByte(body.turn())
                    .writeLong(body.life());
            LinkCodec.writeText(out, body.viewJson());
            out.writeLong(body.jumpTick()).writeBoolean(ghost.asleep());
        }
    }

    static PeerMessage.Ghosts read(ByteBuf in) {
        NodeId source = new NodeId(in.readLong());
        long tick = in.readLong();
        List<PeerMessage.Ghost> moving = readList(in);
        long sinceTick = in.readLong();
        List<PeerMessage.Ghost> added = readList(in);
        List<String> removed = new ArrayList<>();
        for (int left = in.readInt(); left > 0; left--) {
            removed.add(LinkCodec.readText(in));
        }
        return new PeerMessage.Ghosts(
                source,
                tick,
                moving,
                new PeerMessage.Resting(sinceTick, added, removed),
                in.isReadable()
                        ? RequiredFields.require(
                                SIGNALS.<List<PeerMessage.PlacedSignal>>readValue(ByteBufUtil.getBytes(in)))
                        : List.of());
    }

    private static List<PeerMessage.Ghost> readList(ByteBuf in) {
        List<PeerMessage.Ghost> ghosts = new ArrayList<>();
        for (int left = in.readInt(); left > 0; left--) {
            ghosts.add(new PeerMessage.Ghost(in.readLong(), LinkCodec.readText(in), readBody(in), in.readBoolean()));
        }
        return ghosts;
    }

    private static Body readBody(ByteBuf in) {
        return new Body(
                LinkCodec.readText(in),
                in.readLong(),
                in.readInt(),
                in.readInt(),
                in.readInt(),
                in.readInt(),
                in.readInt(),
                in.readUnsignedByte(),
                in.readLong(),
                LinkCodec.readText(in),
                in.readLong());
    }
}
