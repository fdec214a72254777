package dev.seamline.bench.world;

import dev.seamline.api.EntityId;
import dev.seamline.api.Position;
import dev.seamline.bench.rig.Stroll;
import dev.seamline.client.ActionResult;
import dev.seamline.client.ClientListener;
import dev.seamline.client.PendingAction;
import dev.seamline.client.PlayerStatus;
import dev.seamline.client.SeamlineClient;
import dev.seamline.client.WorldSnapshot;
import dev.seamline.protocol.Body;
import dev.seamline.protocol.FrameCodec;
import dev.seamline.protocol.Pose;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ThreadLocalRandom;

/** A player who walks about and, in combat, attacks twice a second. It runs on its client's thread. */
final class Rambler implements ClientListener {
    private static final int STEPS_PER_ATTACK = 500 / Stroll.STEP_MS;
    private static final double REACH = Field.VIEW_RADIUS - 1;

    final SeamlineClient client;

    private final RunCounts tally;
    private final Stroll stroll;
    private volatile long node;

    private volatile long lastSnapshotUs;
    private long hits;
    private int steps = ThreadLocalRandom.current().nextInt(STEPS_PER_ATTACK);

    Rambler(SeamlineClient.Builder builder, String name, Stroll stroll, RunCounts tally) {
        this.tally = tally;
        this.stroll = stroll;
        client = builder.listener(this).connect();
        tally.byId.put(EntityId.player(name).text(), this);
    }

    CompletableFuture<?> enter() {
        Position start = stroll.somewhere();
        return client.act(new Field.Jump(start.x(), start.y()));
    }

    void step(boolean combat) {
        Body self = client.snapshot().flatMap(WorldSnapshot::self).orElse(null);
        if (self != null) {
            // A client whose earlier inputs are not yet stored takes no more.
            tally.inputs.add(client.input(stroll.next(self)) == 0 ? 0 : 1);
            if (combat && !tally.ceaseFire && steps++ % STEPS_PER_ATTACK == 0) {
                attack(self);
            }
        }
    }

    /** Aims at where it draws somebody in reach: across the border, if such attacks are short of their share. */
    private void attack(Body self) {
        List<Pose> across = new ArrayList<>();
        List<Pose> near = new ArrayList<>();
        for (Pose pose : client.show()) {
            Rambler other = tally.byId.get(pose.body().id());
            double dx = pose.x() - self.x();
            double dy = pose.y() - self.y();
            if (other != null && dx * dx + dy * dy < REACH * REACH) {
                (other.node == node ? near : across).add(pose);
            }
        }
        boolean overBorder = !across.isEmpty() && (near.isEmpty() || tally.wantsBorderAttack());
        List<Pose> targets = overBorder ? across : near;
        if (!targets.isEmpty()) {
            Pose target = targets.get(ThreadLocalRandom.current().nextInt(targets.size()));
            tally.attacks.increment();
            tally.borderAttacks.add(overBorder ? 1 : 0);
            client.submit(new Field.Shoot(target.x(), target.y(), new Field.Wound(nowUs(), overBorder)));
        }
    }

    @Override
    public void onAnswer(PendingAction action, ActionResult result) {
        if (result.applied() && !result.detail().isEmpty()) {
            tally.struck.add(result.result(Field.Struck.class).targets());
        }
    }

    @Override
    public void onStatus(PlayerStatus status) {
        Field.Hero hero = status.state(Field.Hero.class);
        if (hero.hits() > hits) {
            tally.landed.add(hero.hits() - hits);
            time(hero.last());
            if (hero.hits() > hits + 1) {
                time(hero.earlier());
            }
            hits = hero.hits();
        }
    }

    @Override
    public void onSnapshot(WorldSnapshot snapshot) {
        long nowUs = nowUs();
        if (lastSnapshotUs != 0) {
            tally.frameGapUs.recordValue(nowUs - lastSnapshotUs);
            tally.othersSeen.add(snapshot.bodies().size() - 1L);
        }
        lastSnapshotUs = nowUs;
        node = snapshot.node();
    }

    private void time(Field.Wound wound) {
        (wound.acrossBorder() ? tally.borderHitUs : tally.localHitUs).recordValue(nowUs() - wound.madeUs());
    }

    private static long nowUs() {
        return Math.floorMod(System.nanoTime() / 1_000, FrameCodec.MAX_NUMBER);
    }
}
