package dev.seamline.cli.chaos;

import java.util.ArrayList;
import java.util.List;

/** How long the failovers after one kind of fault took. Only a fault that strikes alone is timed. */
final class Failovers {
    private final List<Long> sortedMs = new ArrayList<>();

    void add(long tookMs) {
        sortedMs.add(tookMs);
        sortedMs.sort(null);
    }

    /** 0 if none was timed. */
    long medianMs() {
        int count = sortedMs.size();
        return count == 0 ? 0 : (sortedMs.get((count - 1) / 2) + sortedMs.get(count / 2)) / 2;
    }

    long maxMs() {
        return sortedMs.isEmpty() ? 0 : sortedMs.get(sortedMs.size() - 1);
    }

    @Override
    public String toString() {
        return sortedMs.isEmpty()
                ? "none timed"
                : "median " + medianMs() + " ms, longest " + maxMs() + " ms, of " + sortedMs.size() + " timed";
    }
}
