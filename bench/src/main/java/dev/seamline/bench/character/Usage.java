package dev.seamline.bench.character;

/** Time, and what was spent in it: either counters as they stand, or the difference of two such readings. */
record Usage(long elapsedNs, long serverCpuUs, long databaseCpuUs, long walBytes, long clientBytes) {
    static final Usage NONE = new Usage(0, 0, 0, 0, 0);

    /** This, and what was spent between two readings. */
    Usage plus(Usage before, Usage after) {
        return new Usage(
                elapsedNs + after.elapsedNs - before.elapsedNs,
                serverCpuUs + after.serverCpuUs - before.serverCpuUs,
                databaseCpuUs + after.databaseCpuUs - before.databaseCpuUs,
                walBytes + after.walBytes - before.walBytes,
                clientBytes + after.clientBytes - before.clientBytes);
    }
}
