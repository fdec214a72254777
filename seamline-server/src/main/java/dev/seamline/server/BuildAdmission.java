package dev.seamline.server;

import dev.seamline.core.feature.upgrade.BuildCheck;
import dev.seamline.core.feature.upgrade.MisreadException;
import dev.seamline.core.rules.Rulebook;
import dev.seamline.core.store.Store;
import dev.seamline.store.JdbcStore;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Keeps a build from starting on a store that it would misread. */
final class BuildAdmission {
    private static final Logger LOG = LoggerFactory.getLogger(BuildAdmission.class);
    private static final String SQLITE = "jdbc:sqlite:";
    private static final int ROWS_PER_LINE = 100_000;
    private static final long MOST_NS_PER_LINE = TimeUnit.SECONDS.toNanos(5);

    private final Rulebook rules;
    private final String db;
    private boolean rowsTried;
    private long lineAtNs;

    BuildAdmission(Rulebook rules, String db) {
        this.rules = rules;
        this.db = db;
    }

    /** Comes before the migration of an earlier release's store, so that a refusal leaves it to that release. */
    void tryOnOldStore() {
        try (JdbcStore old = JdbcStore.openInAnyFormat(db)) {
            run(() -> BuildCheck.of(old, rules, this::tried).requirePassed());
        }
        rowsTried = true;
    }

    void admit(Store store) {
        run(() -> BuildCheck.admit(store, rules, rowsTried, this::tried));
    }

    private void run(Supplier<BuildCheck> check) {
        try {
            check.get().warnings().forEach(warning -> LOG.warn("{}", warning));
        } catch (MisreadException e) {
            throw StartException.failure(e.getMessage() + "\nIn development, " + wayToNewWorld(), e);
        }
    }

    private void tried(long rows) {
        if (rows == 1 || rows % ROWS_PER_LINE == 0 || System.nanoTime() - lineAtNs > MOST_NS_PER_LINE) {
            lineAtNs = System.nanoTime();
            LOG.info("The store has no shapes yet, so this build is tried on each row: {} so far.", rows);
        }
    }

    private String wayToNewWorld() {
        if (!db.startsWith(SQLITE)) {
            return "you may instead start a new world in an empty database.";
        }
        String file = Path.of(db.substring(SQLITE.length())).toAbsolutePath().toString();
        return "you may instead delete this world and start a new one: rm '" + file.replace("'", "'\\''") + "'";
    }
}
