package dev.seamline.core.path;

import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/**
 * Finds the ways of one node's {@link Walker}s. Its budget is counted in steps and not in time, so a simulated run repeats.
 *
 * <p>A walker waits in one of three lanes, each first come, first served, and each with a share of the budget. It starts in
 * the lane for short searches, and moves to the next when it has used up that lane's allowance. So a chase round a corner
 * never waits for a march across the map, and the march still ends.
 */
public final class Pathfinder {
    private static final int SHORT_STEPS = 2_048;
    private static final int MEDIUM_STEPS = 32_768;

    /** With one under way in each lane, there is still room for a finished one. */
    private static final int SEARCHES_IN_MEMORY = 4;

    private final class Lane {
        final Deque<Walker> line = new ArrayDeque<>();
        final int allowance;
        final @Nullable Lane next;

        /** That of the first in line, once it has begun. Its goal stays, or a target that moves would never be found. */
        @Nullable
        Search search;

        long goal;
        long spent;

        Lane(int allowance, @Nullable Lane next) {
            this.allowance = allowance;
            this.next = next;
        }

        /** Returns the steps taken, which the last way's copying can bring a little over the budget. */
        int serve(int budget) {
            int taken = 0;
            while (taken < budget && !line.isEmpty()) {
                taken += 1 + serve(line.getFirst(), budget - taken);
            }
            steps += taken;
            return taken;
        }

        private int serve(Walker walker, int budget) {
            if (!walker.stillWaits()) {
                walker.dismissed();
                finish();
                return 0;
            }
            int taken = 0;
            if (search == null) {
                // Only the first lane looks along the straight line: the others' walkers have been through it.
                int traced = this == quick ? walker.traceToTarget() : -1;
                taken = (Math.abs(traced) + searches.largeOnes()) / Search.LOOKS_PER_STEP;
                if (traced >= 0) {
                    walker.foundStraight();
                    finish();
                    return taken;
                }
                goal = walker.goal();
                search = searches.find(walker.area(), walker.start(), goal, walker.hasNewGoal());
            }
            return taken + advance(walker, search, budget);
        }

        private int advance(Walker walker, Search current, int budget) {
            long start = walker.start();
            int taken = current.advance(start, (int) Math.min(budget, allowance - spent), searchBytes);
            spent += next == null ? 0 : taken;
            searches.used(current);
            if (current.hasSettled(start) && !current.separates(start, goal)) {
                long[] way = current.wayFrom(start, Walker.WAY_TILES);
                walker.found(way, current.goal, goal);
                taken += way.length / Search.LOOKS_PER_STEP;
            } else if (current.isComplete()) {
                walker.foundNone(goal);
            } else if (current.bytes() >= searchBytes) {
                searches.drop(current);
                walker.outgrew(goal, searchBytes);
            } else if (next != null && spent >= allowance) {
                next.line.add(walker);
            } else {
                return taken;
            }
            finish();
            return taken;
        }

        private void finish() {
            line.removeFirst();
            search = null;
            spent = 0;
        }
    }

    private final Lane slow = new Lane(Integer.MAX_VALUE, null);
    private final Lane medium = new Lane(MEDIUM_STEPS, slow);
    private final Lane quick = new Lane(SHORT_STEPS, medium);
    private final Searches searches;
    private final int stepsPerTick;
    private final long searchBytes;
    private int stepsLeft;
    private long steps;
    private long ticks;

    public Pathfinder(int stepsPerTick, int mostBytes) {
        this.stepsPerTick = stepsPerTick;
        searchBytes = Math.min(Search.MOST_BYTES, mostBytes / SEARCHES_IN_MEMORY);
        searches = new Searches(
                mostBytes, search -> search == quick.search || search == medium.search || search == slow.search);
        stepsLeft = stepsPerTick;
    }

    /** Starts a tick's budget, and serves those that wait. What is left is for those that ask during the tick. */
    public void tick() {
        searches.tick(++ticks);
        int quarter = Math.max(1, stepsPerTick / 4);
        int taken = medium.serve(quarter);
        taken += slow.serve(Math.max(quarter, 2 * quarter - taken));
        taken += medium.serve(2 * quarter - taken);
        stepsLeft = Math.max(quarter, stepsPerTick - taken);
        stepsLeft -= quick.serve(stepsLeft);
    }

    /** Puts a walker in line. If the search is short and the budget lasts, it has its answer when this returns. */
    void ask(Walker walker) {
        quick.line.add(walker);
        stepsLeft -= quick.serve(stepsLeft);
    }

    long ticks() {
        return ticks;
    }

    /** All the steps that it has taken. */
    long steps() {
        return steps;
    }

    /** How many walkers wait for a way. */
    int waiting() {
        return quick.line.size() + medium.line.size() + slow.line.size();
    }

    long bytes() {
        return searches.bytes();
    }
}
