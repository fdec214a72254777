package dev.seamline.core.engine.scene;

import dev.seamline.api.EntityId;
import dev.seamline.api.KindRules.KindSpec;
import dev.seamline.api.Position;
import dev.seamline.core.cluster.PeerMessage;
import dev.seamline.protocol.Body;
import dev.seamline.protocol.Trail;
import org.jspecify.annotations.Nullable;

/** One body, as this node has seen it. It outlives a handoff in either direction, so its past is never lost at a border. */
public final class Track {
    public final EntityId id;
    /** Null for a kind that this build does not know. */
    public final @Nullable KindSpec kind;

    private final int samples;
    private Trail trail;
    private Body body;
    private String space;
    private long epoch;
    private double hopX;
    private double hopY;
    private double hopLength;
    private long hopTick;
    long listedTick;
    int slot;

    /** The scene has dropped it, and would make a new one for the same body. */
    boolean forgotten;

    Track(EntityId id, @Nullable KindSpec kind, int samples, PeerMessage.Ghost first) {
        this.id = id;
        this.kind = kind;
        this.samples = samples;
        body = first.body();
        trail = new Trail(samples, body);
        space = first.space();
        epoch = first.epoch();
    }

    /** Takes a sample, unless it has a newer one. Returns whether the sample is from the newest owner. */
    boolean offer(PeerMessage.Ghost ghost) {
        if (ghost.epoch() > epoch || (ghost.epoch() == epoch && ghost.body().tick() > body.tick())) {
            body = ghost.body();
            epoch = ghost.epoch();
            if (ghost.space().equals(space)) {
                trail.add(body);
            } else {
                space = ghost.space();
                trail = new Trail(samples, body);
            }
        }
        return ghost.epoch() == epoch;
    }

    /** The newest sample. */
    public Body body() {
        return body;
    }

    /** The epoch of the owner that took the newest sample. */
    public long epoch() {
        return epoch;
    }

    /** Its owner has moved it with one {@code moveTo}. */
    public void hopped(Position from, Position to, long tick) {
        hopX = to.x() - from.x();
        hopY = to.y() - from.y();
        hopLength = from.distanceTo(to);
        hopTick = tick;
    }

    /** About how far it has been going in a tick: by its samples, or by a last {@code moveTo} that this way goes on from. */
    public double pace(Position from, Position to, long tick) {
        double sampled = Math.hypot(body.vxCenti(), body.vyCenti()) / Body.CENTI;
        boolean onward = hopX * (to.x() - from.x()) + hopY * (to.y() - from.y()) >= 0;
        return Math.max(sampled, onward ? hopLength / (double) Math.max(1, tick - hopTick) : 0);
    }

    public Trail trail() {
        return trail;
    }

    public String space() {
        return space;
    }

    public Position position() {
        return new Position(body.x(), body.y(), body.z(), space);
    }
}
