package dev.seamline.core.engine.combat;

import dev.seamline.api.EntityId;
import dev.seamline.api.KindRules.KindSpec;
import dev.seamline.api.Position;
import dev.seamline.api.spec.Trigger;
import dev.seamline.core.engine.scene.Scene;
import dev.seamline.core.port.Env;
import dev.seamline.protocol.Pose;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** Picks an attack's targets from the past of this node's bodies and of its ghosts. */
public final class Targeting {
    /**
     * A body that a shape touched.
     *
     * @param share how far along the shape's line
     */
    public record Touch(EntityId target, Position at, long baseMs, long life, double share) {}

    private Targeting() {}

    /**
     * The bodies that can be hit by a type of record and that a shape touches, nearest first.
     *
     * @param baseMs the moment to look at, or 0 for each body's newest sample
     */
    public static List<Touch> touches(Env env, Scene scene, HitShape shape, Class<?> hitType, long baseMs) {
        int tickMs = env.rules().tickMs();
        Position from = shape.from();
        double reach =
                from.distanceTo(shape.to()) / 2 + shape.radius() + env.rules().largestRadius();
        // The scene is sorted by where bodies are now. One that has gone further than this since then has escaped.
        double slack = env.rules().requireGrid().world().viewRadius() / (baseMs == 0 ? 10 : 1);
        List<Touch> touches = new ArrayList<>();
        scene.search(from.towards(shape.to(), 0.5), reach + slack, track -> {
            KindSpec kind = track.kind;
            if (kind == null || kind.handler(Trigger.HIT, hitType) == null) {
                return;
            }
            long atMs = baseMs == 0 ? track.body().tick() * tickMs : baseMs;
            Pose pose = track.trail().at((double) atMs / tickMs);
            double share = shape.firstTouch(pose, kind.radius());
            if (share >= 0) {
                Position at = new Position(pose.x(), pose.y(), pose.z(), from.space());
                touches.add(new Touch(track.id, at, atMs, pose.body().life(), share));
            }
        });
        touches.sort(Comparator.comparingDouble(Touch::share)
                .thenComparingDouble(touch -> touch.at().distanceTo(from))
                .thenComparing(Touch::target));
        return touches;
    }
}
