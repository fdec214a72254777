package dev.seamline.protocol;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongFunction;
import org.jetbrains.annotations.ApiStatus;
import org.jspecify.annotations.Nullable;

/** Reads what {@link DeltaWriter} wrote. */
@ApiStatus.Internal
public final class DeltaReader {
    private static final int USUAL_NEWCOMERS = 2;

    private DeltaReader() {}

    /**
     * Applies a delta to the view that it was written against.
     *
     * @throws MalformedFrameException if it does not fit, or needs a status
     */
    public static View read(View base, long tick, ByteBuffer delta) {
        View view = read(base, tick, delta, version -> null);
        if (view == null) {
            throw new MalformedFrameException("a snapshot's delta needs a status");
        }
        return view;
    }

    /**
     * As {@link #read(View, long, ByteBuffer)}, for a client that may have the state of a status, by its version. Returns
     * null if the delta needs one that it lacks.
     */
    public static @Nullable View read(
            View base, long tick, ByteBuffer delta, LongFunction<@Nullable CharSequence> statuses) {
        BitReader in = new BitReader(delta);
        boolean partial = in.flag();
        String space = in.flag() ? in.text() : base.space();
        CharSequence state = base.state();
        if (in.flag()) {
            long statusVersion = in.unsigned();
            CharSequence earlier = statusVersion == 0 ? state : statuses.apply(statusVersion);
            if (earlier == null) {
                return null;
            }
            state = patch(in).applyTo(earlier);
        }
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
        return new View(tick, space, state, partial, bodies);
    }

    private static TextPatch patch(BitReader in) {
        int baseLength = length(in.unsigned());
        List<TextPatch.Splice> splices = new ArrayList<>();
        // Each takes some bits, so a false count soon meets the end.
        for (long left = in.unsigned(); left > 0; left--) {
            splices.add(new TextPatch.Splice(length(in.unsigned()), length(in.unsigned()), in.text()));
        }
        return new TextPatch(baseLength, splices);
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
