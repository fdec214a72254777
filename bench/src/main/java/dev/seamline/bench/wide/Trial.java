package dev.seamline.bench.wide;

import dev.seamline.bench.rig.Bots;
import dev.seamline.bench.rig.LoadFlags;
import dev.seamline.bench.rig.Scratch;
import dev.seamline.cli.chaos.Database;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What the cases of one run share: throwaway stores, the length of a measurement, and what was found. */
final class Trial implements AutoCloseable {
    final int warmUpS;
    final int seconds;

    /** The URLs of filled stores by their ledger rows, since filling takes longer than any case. */
    final Map<Integer, String> ledgers = new HashMap<>();

    private final Scratch scratch = new Scratch();
    private final Map<String, Double> figures = new LinkedHashMap<>();
    private final List<String> violations = new ArrayList<>();
    private @Nullable Database database;

    Trial(int warmUpS, int seconds) throws IOException {
        this.warmUpS = warmUpS;
        this.seconds = seconds;
    }

    /** The URL of an empty PostgreSQL database. */
    String newDatabase() {
        if (database == null) {
            database = LoadFlags.tunedDatabase(null);
            return database.url();
        }
        return database.throwaway().orElseThrow().newDatabase();
    }

    Path newFolder() throws IOException {
        return scratch.newFolder();
    }

    void figure(String name, double value) {
        figures.put(name, Bots.rounded(value));
    }

    /** Notes the time since {@code startNs}, in all and for each of {@code count} units. */
    void timed(String unit, long count, long startNs) {
        double micros = (System.nanoTime() - startNs) / 1e3;
        figure(unit + "TotalMs", micros / 1e3);
        figure(unit + "Micros", micros / count);
    }

    void rate(String unit, double perSecond, double p99Ms) {
        figure(unit + "PerSecond", perSecond);
        figure(unit + "Micros", 1e6 / Math.max(1, perSecond));
        figure(unit + "P99Ms", p99Ms);
    }

    Map<String, Double> takeFigures() {
        Map<String, Double> taken = new LinkedHashMap<>(figures);
        figures.clear();
        return taken;
    }

    void check(boolean holds, String violation) {
        if (!holds) {
            violations.add(violation);
        }
    }

    List<String> violations() {
        return violations;
    }

    @Override
    public void close() throws IOException {
        if (database != null) {
            database.close();
        }
        scratch.close();
    }
}
