package dev.seamline.testkit;

import dev.seamline.core.store.CommitReads;
import dev.seamline.core.store.CommitResult;

/** Counts what the nodes write to and read from the store, from now on. */
final class CommitMeter {
    /** Of the entities' rows and chunks that were written. */
    long chars;

    long loadedChars;
    int mostClaims;

    CommitMeter(Simulation sim) {
        sim.store().tamper(batch -> {
            batch.writes().updated().forEach(update -> chars += update.row().chars());
            mostClaims = Math.max(mostClaims, batch.reads().claims().size());
            CommitResult result = sim.store().rows().commit(batch);
            if (result instanceof CommitReads reads) {
                reads.rows().forEach(row -> loadedChars += row.chars());
            }
            return result;
        });
    }
}
