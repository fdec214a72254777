package dev.seamline.core.engine.scene;

import dev.seamline.api.EntityId;
import dev.seamline.api.KindRules.KindSpec;
import dev.seamline.api.Position;
import dev.seamline.api.spec.Role;
import dev.seamline.core.cluster.PeerMessage;
import dev.seamline.protocol.Body;
import dev.seamline.protocol.Trail;
import org.jspecify.annotations.Nullable;

/**
 * One body, as this node has seen it. It outlives a handoff in either direction, so its past is never lost at a border.
 * While the body rests, the samples that nobody took are filled in when they are asked for.
 */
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
    private boolean asleep;
    private long restedJumpTick;

    /** Set while it rests. */
    private @Nullable Witness witness;

    /** Its place among the resting bodies, which follows {@link #witness} when the scene is next closed. */
    RestingIndex.@Nullable Entry entry;

    /** It is among those that the scene forgets if they are not listed. */
    boolean mayExpire;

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
        asleep = first.asleep();
    }

    boolean isOlderThan(PeerMessage.Ghost ghost) {
        return ghost.epoch() > epoch || (ghost.epoch() == epoch && ghost.body().tick() > body().tick());
    }

    /** Takes a sample, unless it has a newer one. Returns whether the sample is from the newest owner. */
    boolean offer(PeerMessage.Ghost ghost) {
        if (isOlderThan(ghost)) {
            body = ghost.body();
            asleep = ghost.asleep();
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

    /** Starts a rest, or ends it if there is no witness. */
    void rest(@Nullable Witness newWitness) {
        catchUp();
        witness = newWitness;
        if (newWitness != null && body.jumpTick() != 0) {
            restedJumpTick = body.jumpTick();
        }
    }

    @Nullable
    Witness witness() {
        return witness;
    }

    /** Adds as few samples as make the trail what it would be with one for each tick. */
    private void catchUp() {
        while (witness != null && body.tick() < witness.tick) {
            long oldest = witness.tick - samples;
            long tick = body.tick() < oldest ? oldest : Math.min(witness.tick, body.tick() + Body.JUMP_TICKS);
            long jumpTick = tick - body.jumpTick() > Body.JUMP_TICKS ? 0 : body.jumpTick();
            body = new Body(
                    body.id(),
                    tick,
                    body.xCenti(),
                    body.yCenti(),
                    body.zCenti(),
                    0,
                    0,
                    body.turn(),
                    body.life(),
                    body.viewJson(),
                    jumpTick);
            trail.add(body);
        }
    }

    /** Whether a sample says that the body stands still, and nothing that the newest does not. */
    public boolean isStillAt(PeerMessage.Ghost ghost) {
        Body was = body();
        Body now = ghost.body();
        return now.xCenti() == was.xCenti()
                && now.yCenti() == was.yCenti()
                && now.zCenti() == was.zCenti()
                && (now.vxCenti() | now.vyCenti() | was.vxCenti() | was.vyCenti()) == 0
                && now.turn() == was.turn()
                && now.life() == was.life()
                && !was.isBefore(now.jumpTick())
                && now.viewJson().equals(was.viewJson())
                && ghost.epoch() == epoch
                && ghost.asleep() == asleep
                && ghost.space().equals(space);
    }

    /** Whether it has rested since the jump of that tick, which its samples had told of before. */
    public boolean restedAfter(long jumpTick) {
        return jumpTick == restedJumpTick;
    }

    public boolean isAsleep() {
        return asleep;
    }

    boolean isPlayer() {
        return kind != null && kind.role() == Role.PLAYER;
    }

    /** The newest sample. */
    public Body body() {
        catchUp();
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
        catchUp();
        return trail;
    }

    public String space() {
        return space;
    }

    public Position position() {
        return new Position(body.x(), body.y(), body.z(), space);
    }
}
