package dev.seamline.cli.chaos;

import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Picks the faults, from the seed alone. First each kind strikes once. Then storms and single faults take turns. */
final class Schedule {
    private static final int STORM_FAULTS = 36;

    /** One fault, and the randomness of its details. */
    record Strike(Fault fault, long seed) {}

    /** Each of the hosts takes the next strike as soon as its last one is mended. */
    record Round(List<Strike> strikes, List<Integer> hosts) {
        /** Whether it is one fault that has the cluster to itself, so that its effect can be timed. */
        boolean isTimed() {
            return strikes.size() == 1 && strikes.get(0).fault().isTimed();
        }
    }

    private final List<Fault> timed;
    private final List<Fault> weighted;
    private final int hosts;
    private final RandomGenerator random;
    private final Deque<Round> planned = new ArrayDeque<>();
    private int singles;

    Schedule(Collection<Fault> kinds, int hosts, RandomGenerator random) {
        this.hosts = hosts;
        this.random = random;
        List<Fault> all = kinds.stream().distinct().toList();
        // One of each target comes first, so that a short run has them all.
        timed = all.stream()
                .filter(Fault::isTimed)
                .sorted(Comparator.comparingLong(fault -> all.subList(0, all.indexOf(fault)).stream()
                        .filter(earlier -> earlier.isTimed() && earlier.target == fault.target)
                        .count()))
                .toList();
        // HALT takes server after server down until it is found, which would leave a storm nothing to strike.
        weighted = all.stream()
                .filter(fault -> fault != Fault.HALT)
                .flatMap(fault -> Collections.nCopies(fault.target.weight, fault).stream())
                .toList();
        plan(all.stream().filter(fault -> !fault.isTimed()), hosts);
        timed.forEach(fault -> plan(Stream.of(fault), 1));
    }

    Round next() {
        if (planned.isEmpty()) {
            plan(
                    Stream.generate(() -> weighted.get(random.nextInt(weighted.size())))
                            .limit(weighted.isEmpty() ? 0 : STORM_FAULTS),
                    random.nextInt(3) == 0 ? hosts - 1 : hosts);
            if (!timed.isEmpty()) {
                plan(Stream.of(timed.get(singles++ % timed.size())), 1);
            }
        }
        return planned.remove();
    }

    private void plan(Stream<Fault> faults, int atOnce) {
        List<Strike> strikes =
                faults.map(fault -> new Strike(fault, random.nextLong())).toList();
        int first = random.nextInt(hosts);
        if (!strikes.isEmpty()) {
            planned.add(new Round(
                    strikes,
                    IntStream.range(0, atOnce)
                            .mapToObj(i -> (first + i) % hosts)
                            .toList()));
        }
    }
}
