package dev.seamline.core.path;

import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The searches that a node keeps for others to share, in bounded memory. Those that were used longest ago go first. */
final class Searches {
    /** A smaller one is soon made again, and is dropped young, before the garbage collector has copied it often. */
    private static final int LARGE_BYTES = 64 << 10;

    private static final int SMALL_KEPT_TICKS = 10;

    /** Each new way is held against all the large ones. */
    private static final int MOST_LARGE = 64;

    private record Key(Area area, long goal) {
        @Override
        public int hashCode() {
            return (area.hashCode() * 31 + Tile.column(goal)) * 8_191 + Tile.row(goal);
        }

        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Key key && goal == key.goal && area.equals(key.area);
        }
    }

    private final Map<Key, Search> small = new LinkedHashMap<>();
    private final Map<Key, Search> large = new LinkedHashMap<>();
    private final long mostBytes;
    private final Predicate<Search> inUse;
    private long bytes;
    private long tick;

    /** It drops none that is {@code inUse}. */
    Searches(long mostBytes, Predicate<Search> inUse) {
        this.mostBytes = mostBytes;
        this.inUse = inUse;
    }

    long bytes() {
        return bytes;
    }

    int largeOnes() {
        return large.size();
    }

    void tick(long newTick) {
        tick = newTick;
        dropWhile(small, search -> search.usedTick < tick - SMALL_KEPT_TICKS);
    }

    /**
     * The search that tells soonest how to get from one tile to another. If {@code roughly}, that may be one with a goal
     * nearby, as of a target that has moved on since. Pass it to {@link #used} afterwards.
     */
    Search find(Area area, long start, long goal, boolean roughly) {
        Key key = new Key(area, goal);
        Search best = small.getOrDefault(key, large.get(key));
        if (best != null && best.hasSettled(start)) {
            return best;
        }
        for (Search other : large.values()) {
            if (other.area.equals(area)) {
                if (other.separates(start, goal)) {
                    return other;
                }
                if (roughly && other.standsInFor(start, goal) && isBetter(other, best, start)) {
                    best = other;
                }
            }
        }
        return best == null ? new Search(area, goal) : best;
    }

    private static boolean isBetter(Search one, @Nullable Search other, long start) {
        return other == null || one.hasSettled(start) || (!other.hasSettled(start) && one.bytes() > other.bytes());
    }

    /** Keeps a search that may have grown, and makes room for it. */
    void used(Search search) {
        drop(search);
        search.usedTick = tick;
        search.countedBytes = search.bytes();
        bytes += search.countedBytes;
        (search.countedBytes < LARGE_BYTES ? small : large).put(new Key(search.area, search.goal), search);
        dropWhile(small, any -> bytes > mostBytes);
        dropWhile(large, any -> bytes > mostBytes || large.size() > MOST_LARGE);
    }

    /** Forgets whichever search it has for the same goal. */
    void drop(Search search) {
        Key key = new Key(search.area, search.goal);
        Search kept = small.containsKey(key) ? small.remove(key) : large.remove(key);
        bytes -= kept == null ? 0 : kept.countedBytes;
    }

    private void dropWhile(Map<Key, Search> searches, Predicate<Search> due) {
        for (Iterator<Search> oldest = searches.values().iterator(); oldest.hasNext(); ) {
            Search search = oldest.next();
            if (!due.test(search)) {
                return;
            }
            if (!inUse.test(search)) {
                oldest.remove();
                bytes -= search.countedBytes;
            }
        }
    }
}
