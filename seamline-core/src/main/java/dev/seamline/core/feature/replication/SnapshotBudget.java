package dev.seamline.core.feature.replication;

import static java.util.Objects.requireNonNull;

import dev.seamline.core.engine.scene.Track;
import dev.seamline.protocol.Body;
import dev.seamline.protocol.DeltaWriter;
import dev.seamline.protocol.View;
import org.jspecify.annotations.Nullable;

/**
 * Cuts a view down to a budget. Newcomers get up to half of it, nearest first. Of the bodies that the client has, the
 * nearest are brought up to date first, but each one's claim grows with the time that it has waited, so none starves.
 */
final class SnapshotBudget {
    /** The count of newcomers, and the padding. */
    private static final int SPARE_BITS = 32;

    private final DeltaWriter writer;
    private final Ranking ranking = new Ranking();

    private Shown base = Shown.NOTHING;
    private Shown wanted = Shown.NOTHING;

    /** For each wanted body, what the client will have: as in the base, as it is now, or nothing. */
    private @Nullable Body[] granted = new Body[0];

    private int[] slots = new int[0];
    private int bitsLeft;
    private int grants;

    SnapshotBudget(DeltaWriter writer) {
        this.writer = writer;
    }

    /** Returns {@code all} itself if all of it fits. The slots are left as those of the view that it returns. */
    Shown cut(Shown before, Shown all, int[] slotsOfAll, int budgetBits) {
        slots = slotsOfAll;
        base = before;
        wanted = all;
        granted = new Body[all.bodies.length];
        bitsLeft = budgetBits - SPARE_BITS - DeltaWriter.TAG_BITS * base.bodies.length;
        grants = 0;
        int old = carryOver();
        grant(0, Integer.MIN_VALUE);
        int newcomers = granted.length - old;
        ranking.start(newcomers);
        for (int i = old; i < granted.length; i++) {
            ranking.add(distance(i));
        }
        int admitted = grantInTurn(old, newcomers, old == 1 ? 0 : bitsLeft / 2);
        ranking.start(old);
        for (int i = 1; i < old; i++) {
            ranking.add((1 + distance(i))
                    / (float) Math.max(
                            1, all.view.tick() - requireNonNull(granted[i]).tick()));
        }
        grantInTurn(1, old - 1, 0);
        return grants == granted.length ? all : result(old + admitted);
    }

    /** Gives the bodies that the base has their samples in it. Returns where the newcomers start. */
    private int carryOver() {
        if (base.tracks.length > 0 && base.tracks[0] == wanted.tracks[0]) {
            granted[0] = base.bodies[0];
        }
        int old = 1;
        for (int i = 1; i < base.tracks.length && old < granted.length; i++) {
            if (base.tracks[i] == wanted.tracks[old]) {
                granted[old++] = base.bodies[i];
            }
        }
        return old;
    }

    /**
     * Grants the ranked bodies while they fit, and returns how many did. The first is granted whatever it costs, or a
     * view that is larger than the budget would never be sent.
     */
    private int grantInTurn(int offset, int count, int bitsToKeep) {
        int[] order = ranking.lowestFirst();
        int turn = 0;
        while (turn < count && grant(offset + order[turn], turn == 0 ? Integer.MIN_VALUE : bitsToKeep)) {
            turn++;
        }
        return turn;
    }

    private boolean grant(int index, int bitsToKeep) {
        Body was = granted[index];
        Body now = wanted.bodies[index];
        long tick = wanted.view.tick();
        int bits = was == null
                ? writer.bitsToAdd(slots[index], now, tick)
                : writer.bitsToUpdate(slots[index], was, now, tick - base.view.tick()) - DeltaWriter.TAG_BITS;
        if (bitsLeft - bits < bitsToKeep) {
            return false;
        }
        bitsLeft -= bits;
        granted[index] = now;
        grants++;
        return true;
    }

    private Shown result(int size) {
        boolean partial = size < granted.length;
        Body[] bodies = new Body[size];
        Track[] tracks = partial ? new Track[size] : wanted.tracks;
        for (int i = 0, next = 0; next < size; i++) {
            Body body = granted[i];
            if (body != null) {
                if (partial) {
                    tracks[next] = wanted.tracks[i];
                    slots[next] = slots[i];
                }
                bodies[next++] = body;
            }
        }
        View view = wanted.view;
        return new Shown(view.tick(), view.space(), view.state(), partial, bodies, tracks);
    }

    private float distance(int index) {
        Body self = wanted.bodies[0];
        Body other = wanted.bodies[index];
        float dx = (float) (self.xCenti() - other.xCenti());
        float dy = (float) (self.yCenti() - other.yCenti());
        float dz = (float) (self.zCenti() - other.zCenti());
        return (float) Math.sqrt(dx * dx + dy * dy + dz * dz) / Body.CENTI;
    }
}
