package dev.seamline.bench.world;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.LongAdder;
import org.HdrHistogram.Recorder;

/** What all the players of one run count together. */
final class RunCounts {
    private static final int ATTACKS_PER_BORDER_ATTACK = 5;

    final Map<String, Rambler> byId = new ConcurrentHashMap<>();
    final Recorder frameGapUs = new Recorder(3);
    final LongAdder othersSeen = new LongAdder();
    final LongAdder inputs = new LongAdder();
    final LongAdder attacks = new LongAdder();
    final LongAdder borderAttacks = new LongAdder();

    /** The hits that attackers were told of, and those that victims were. */
    final LongAdder struck = new LongAdder();

    final LongAdder landed = new LongAdder();
    final Recorder borderHitUs = new Recorder(3);
    final Recorder localHitUs = new Recorder(3);

    volatile boolean ceaseFire;

    boolean wantsBorderAttack() {
        return borderAttacks.sum() * ATTACKS_PER_BORDER_ATTACK < attacks.sum();
    }
}
