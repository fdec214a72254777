package dev.seamline.testkit.campaign;

import dev.seamline.core.port.Branch;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.LongFunction;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/**
 * The trials of many seeds, summed up. The result does not depend on how many threads ran them.
 *
 * @param failures the first few
 * @param reached in how many runs each branch was reached
 */
public record Campaign(
        long seeds,
        long failed,
        List<SeedReport> failures,
        long simulatedMs,
        long traceHash,
        Map<Branch, Long> reached) {
    private static final int MAX_FAILURES = 10;
    private static final int SEEDS_AT_ONCE = 64;

    /** Runs the seeds on all cores. */
    public static Campaign run(long firstSeed, long seeds, LongFunction<SeedReport> trial) {
        Map<Branch, Long> none = new EnumMap<>(Branch.class);
        Arrays.stream(Branch.values()).forEach(branch -> none.put(branch, 0L));
        Campaign sum = new Campaign(0, 0, List.of(), 0, 0, none);
        while (sum.seeds() < seeds) {
            List<SeedReport> reports = LongStream.range(sum.seeds(), Math.min(seeds, sum.seeds() + SEEDS_AT_ONCE))
                    .parallel()
                    .mapToObj(offset -> trial.apply(firstSeed + offset))
                    .toList();
            for (SeedReport report : reports) {
                sum = sum.and(report);
            }
        }
        return sum;
    }

    public List<Branch> unreached() {
        return reached.keySet().stream()
                .filter(branch -> reached.getOrDefault(branch, 0L) == 0)
                .toList();
    }

    private Campaign and(SeedReport report) {
        Map<Branch, Long> counts = new EnumMap<>(reached);
        report.reached().forEach(branch -> counts.merge(branch, 1L, Long::sum));
        boolean failure = report.failed();
        return new Campaign(
                seeds + 1,
                failed + (failure ? 1 : 0),
                failure && failures.size() < MAX_FAILURES
                        ? Stream.concat(failures.stream(), Stream.of(report)).toList()
                        : failures,
                simulatedMs + report.simulatedMs(),
                traceHash * 1_000_003 + report.traceHash(),
                counts);
    }
}
