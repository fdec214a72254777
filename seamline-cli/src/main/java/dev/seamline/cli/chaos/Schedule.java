package dev.seamline.cli.chaos;

import java.util.Collection;
import java.util.List;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;

/** Picks the faults, from the seed alone. First each kind strikes once by itself, and then they come at random. */
final class Schedule {
    /** One fault, and the randomness of its details. */
    record Strike(Fault fault, int host, long seed) {}

    private final List<Fault> kinds;
    private final int hosts;
    private final RandomGenerator random;
    private int rounds;

    Schedule(Collection<Fault> kinds, int hosts, RandomGenerator random) {
        this.kinds = kinds.stream().distinct().toList();
        this.hosts = hosts;
        this.random = random;
    }

    /** The faults that strike together next, each at a host of its own. */
    List<Strike> next() {
        int round = rounds++;
        int firstHost = random.nextInt(hosts);
        if (round < kinds.size()) {
            return List.of(new Strike(kinds.get(round), firstHost, random.nextLong()));
        }
        // Kills and freezes by themselves get a share of their own, since only those can be timed.
        List<Fault> timed = kinds.stream().filter(Fault::isTimed).toList();
        if (!timed.isEmpty() && random.nextInt(3) == 0) {
            return List.of(new Strike(pick(timed), firstHost, random.nextLong()));
        }
        return IntStream.range(0, random.nextInt(1, hosts + 1))
                .mapToObj(i -> new Strike(pick(kinds), (firstHost + i) % hosts, random.nextLong()))
                .toList();
    }

    private Fault pick(List<Fault> from) {
        return from.get(random.nextInt(from.size()));
    }
}
