package dev.seamline.bench.character;

import dev.seamline.bench.rig.Bots;
import java.util.Locale;
import org.HdrHistogram.Histogram;

/**
 * One run's figures for one size of character. CPU and bytes are for each action. At rest they are for each player and
 * second, and the rate and the times are those of snapshots.
 *
 * @param cpuMicros the server's and the database's together
 */
record Cost(
        long perSecond,
        double p50Ms,
        double p99Ms,
        double cpuMicros,
        double serverCpuMicros,
        double databaseCpuMicros,
        double walBytes,
        double clientBytes) {

    static Cost of(Run run, int players, Histogram waitUs, Usage usage) {
        double seconds = (double) usage.elapsedNs() / 1e9;
        double units = run == Run.REST ? players * seconds : (double) waitUs.getTotalCount();
        return new Cost(
                Math.round((double) waitUs.getTotalCount() / seconds),
                Bots.ms(waitUs, 50),
                Bots.ms(waitUs, 99),
                each(usage.serverCpuUs() + usage.databaseCpuUs(), units),
                each(usage.serverCpuUs(), units),
                each(usage.databaseCpuUs(), units),
                each(usage.walBytes(), units),
                each(usage.clientBytes(), units));
    }

    String summary(Run run) {
        return String.format(
                Locale.ROOT,
                "%,d %s/s, p50 %.2f ms, p99 %.2f ms; per %s %,.1f us of CPU (server %,.1f, database %,.1f), %,.0f bytes"
                        + " of WAL, %,.0f bytes to the client",
                perSecond,
                run == Run.REST ? "snapshots" : "actions",
                p50Ms,
                p99Ms,
                run == Run.REST ? "player and second" : "action",
                cpuMicros,
                serverCpuMicros,
                databaseCpuMicros,
                walBytes,
                clientBytes);
    }

    private static double each(long total, double units) {
        return units == 0 ? 0 : Bots.rounded((double) total / units);
    }
}
