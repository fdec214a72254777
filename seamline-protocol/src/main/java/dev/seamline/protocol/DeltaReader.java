package dev.seamline.protocol;

import java.nio.ByteBuffer;
import org.jetbrains.annotations.ApiStatus;

/** Reads what {@link DeltaWriter} wrote. */
@ApiStatus.Internal
public final class DeltaReader {
    private static final int USUAL_NEWCOMERS = 2;

    private DeltaReader() {}

    /**
     * Applies a delta to the view that it was written against.
     *
     * @throws MalformedFrameException if it does not fit
     */
    public static View read(View base, long tick, ByteBuffer delta) {
        BitReader in = new BitReader(delta);
        boolean partial = in.flag();
        String space = in.flag() ? in.text() : base.space();
        String stateJson = in.flag() ? in.text() : base.stateJson();
        long age = tick - base.tick();
        PackedBodies before = PackedBodies.of(base.bodies());
        PackedBodies bodies = new PackedBodies(before.size() + USUAL_NEWCOMERS);
        for (int i = 0; i < before.size(); i++) {
            switch ((int) in.bits(DeltaWriter.TAG_BITS)) {
                case DeltaWriter.SAME -> bodies.appendMoved(before, i, 0, 0, 0);
                case DeltaWriter.MOVED -> bodies.appendMoved(before, i, age, in.signed(), in.signed());
                case DeltaWriter.CHANGED -> bodies.append(change(in, before.get(i), age));
                default -> {}
            }
        }
        int added = in.count();
        bodies.reserve(added);
        for (int i = 0; i < added; i++) {
            bodies.append(change(in, Body.blank(in.text(), tick), 0));
        }
        in.expectEnd();
        return new View(tick, space, stateJson, partial, bodies);
    }

    private static Body change(BitReader in, Body was, long age) {
        long elapsed = age + in.signed();
        long tick = was.tick() + elapsed;
        int x = length(was.xCenti() + was.vxCenti() * elapsed + in.signed());
        int y = length(was.yCenti() + was.vyCenti() * elapsed + in.signed());
        int z = length(was.zCenti() + in.signed());
        int vx = length(was.vxCenti() + in.signed());
        int vy = length(was.vyCenti() + in.signed());
        int turn = Math.floorMod(was.turn() + in.signed(), Body.TURNS);
        long life = was.life();
        long jumpTick = was.jumpTick();
        if (!in.flag()) {
            life += in.signed();
            jumpTick = in.flag() ? tick - in.signed() : 0;
        }
        return new Body(was.id(), tick, x, y, z, vx, vy, turn, life, in.flag() ? in.text() : was.viewJson(), jumpTick);
    }

    static int length(long centi) {
        if (centi != (int) centi) {
            throw new MalformedFrameException("a length in a snapshot's delta does not fit in 32 bits");
        }
        return (int) centi;
    }
}
