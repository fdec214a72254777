package dev.seamline.cli.chaos;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** How long players waited after one kind of fault. Only a fault that strikes alone is timed. */
final class Timings {
    private final List<Long> sortedMs = new ArrayList<>();

    void add(long tookMs) {
        sortedMs.add(tookMs);
        sortedMs.sort(null);
    }

    /** All of these together. */
    static Timings of(Stream<Timings> parts) {
        Timings all = new Timings();
        parts.forEach(part -> part.sortedMs.forEach(all::add));
        return all;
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
