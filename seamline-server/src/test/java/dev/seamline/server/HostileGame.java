package dev.seamline.server;

import dev.seamline.api.Entity;
import dev.seamline.api.Game;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;

/** A game whose handlers do not return, or harm their process. Also a program. */
final class HostileGame implements AutoCloseable {
    /** Slow, but far from stuck. */
    private static final int DAWDLE_MS = 750;

    enum Harm {
        NONE,
        /** Keeps a processor busy. */
        SPIN,
        /** Waits in a loop, and takes no notice of an interrupt. */
        WAIT,
        DAWDLE,
        THROW,
        FREEZE,
        FILL_HEAP,
        EXIT,
        HALT
    }

    record Hero() {}

    /** Its tick does the harm. */
    record Trap(Harm harm) {}

    record Earn() {}

    record Earned() {}

    record Act(Harm harm) {}

    /** Passes the harm to the trap of this name: {@code timer}, {@code message} or {@code tick}. */
    record Lay(String trap, Harm harm) {}

    record Ring(Harm harm) {}

    record Letter(Harm harm) {}

    /** The runs of harmful handlers so far. */
    final AtomicInteger runs = new AtomicInteger();

    private final AtomicInteger releases = new AtomicInteger();
    private final List<long[]> hoard = new ArrayList<>(100_000);

    /** Makes the handlers harmless, as a new build would. */
    volatile boolean mended;

    Game game() {
        return Game.define("hostile", rules -> {
            rules.player(Hero.class, id -> new Hero())
                    .onAction(Earn.class, (hero, earn) -> hero.wallet().grant("gold", 1))
                    .onAction(Earned.class, Entity::publish)
                    .onAction(Act.class, (hero, act) -> cause(act.harm()))
                    .onAction(
                            Lay.class,
                            (hero, lay) -> hero.send(
                                    hero.named(Trap.class, lay.trap()),
                                    lay.trap().equals("message") ? new Letter(lay.harm()) : lay))
                    .onReturned(
                            Letter.class,
                            (hero, letter, delivery) -> hero.wallet().grant("returned", 1));
            rules.named(Trap.class, id -> new Trap(Harm.NONE))
                    .onMessage(Lay.class, (trap, lay) -> trap.after(Duration.ofMillis(200), lay))
                    // By a timer, so that the trap is stored before it springs.
                    .onTimer(Lay.class, (trap, lay) -> {
                        if (lay.trap().equals("tick")) {
                            trap.set(new Trap(lay.harm()));
                        } else {
                            trap.after(Duration.ofMillis(200), new Ring(lay.harm()));
                        }
                    })
                    .onTick(trap -> cause(trap.state().harm()))
                    .onMessage(Letter.class, (trap, letter) -> cause(letter.harm()))
                    .onTimer(Ring.class, (trap, ring) -> {
                        cause(ring.harm());
                        trap.wallet().grant("rung", 1);
                    });
        });
    }

    private void cause(Harm harm) {
        if (harm == Harm.NONE || mended) {
            return;
        }
        int before = releases.get();
        runs.incrementAndGet();
        switch (harm) {
            case SPIN, WAIT -> {
                while (releases.get() == before && !mended) {
                    if (harm == Harm.WAIT) {
                        nap(20);
                    }
                }
                throw new IllegalStateException("The test has let the handler go.");
            }
            case DAWDLE -> nap(DAWDLE_MS);
            case THROW -> throw new IllegalStateException("a bug in the game");
            case FREEZE -> freeze();
            case FILL_HEAP -> {
                // Long enough for every thread that wakes by itself to find no room.
                fillHeap(System.nanoTime() + TimeUnit.MILLISECONDS.toNanos(1_200));
                hoard.clear();
                throw new OutOfMemoryError("Java heap space");
            }
            case EXIT -> System.exit(0);
            default -> Runtime.getRuntime().halt(9);
        }
    }

    private static void nap(long ms) {
        var unused = Thread.interrupted();
        long untilNs = System.nanoTime() + TimeUnit.MILLISECONDS.toNanos(ms);
        while (untilNs - System.nanoTime() > 0 && !Thread.currentThread().isInterrupted()) {
            LockSupport.parkNanos(untilNs - System.nanoTime());
        }
    }

    /** Stops its own process for longer than a handler may take, and is seen to run before and after. */
    private static void freeze() {
        nap(250);
        try {
            String script = "kill -STOP $PPID; sleep 2.5; kill -CONT $PPID";
            new ProcessBuilder("sh", "-c", script).start().onExit().join();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        nap(250);
    }

    private void fillHeap(long untilNs) {
        int longs = 1 << 16;
        while (longs > 1 || untilNs - System.nanoTime() > 0) {
            try {
                hoard.add(new long[longs]);
            } catch (OutOfMemoryError full) {
                longs = Math.max(1, longs / 16);
            }
        }
    }

    /** Ends the handlers that are stuck now. */
    void release() {
        releases.incrementAndGet();
    }

    @Override
    public void close() {
        mended = true;
    }

    public static void main(String[] args) {
        Seamline.run(new HostileGame().game(), args);
    }
}
