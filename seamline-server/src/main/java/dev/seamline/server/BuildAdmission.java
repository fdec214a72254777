package dev.seamline.server;

import dev.seamline.api.content.ContentFiles;
import dev.seamline.core.config.Limit;
import dev.seamline.core.content.ContentLibrary;
import dev.seamline.core.content.ShippedContent;
import dev.seamline.core.feature.upgrade.BuildCheck;
import dev.seamline.core.feature.upgrade.MisreadException;
import dev.seamline.core.feature.upgrade.SmallerWorldException;
import dev.seamline.core.rules.Rulebook;
import dev.seamline.core.store.Store;
import dev.seamline.store.JdbcStore;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Keeps a build from starting on a store that it would misread, or whose bodies it would move. */
final class BuildAdmission {
    private static final Logger LOG = LoggerFactory.getLogger(BuildAdmission.class);
    private static final String SQLITE = "jdbc:sqlite:";
    private static final int ROWS_PER_LINE = 100_000;
    private static final long MOST_NS_PER_LINE = TimeUnit.SECONDS.toNanos(5);

    private final Rulebook rules;
    private final String db;
    private final boolean mayMove;
    private final int leaseMs;
    private final @Nullable ShippedContent content;
    private boolean rowsTried;
    private long lineAtNs;

    BuildAdmission(Rulebook rules, Settings settings) {
        this.rules = rules;
        db = settings.db;
        mayMove = settings.shrinkWorld;
        leaseMs = settings.limits.get(Limit.LEASE_MS);
        ContentLibrary library = rules.content();
        content = library.specs().isEmpty() ? null : new ShippedContent(library, ContentFiles.shipped(library.specs()));
    }

    /** Comes before the migration of an earlier release's store, so that a refusal leaves it to that release. */
    void tryOnOldStore() {
        try (JdbcStore old = JdbcStore.openInAnyFormat(db)) {
            run(() -> BuildCheck.of(old, rules, this::tried).requirePassed(mayMove));
        }
        rowsTried = true;
    }

    void admit(Store store) {
        run(() -> BuildCheck.admit(store, rules, rowsTried, mayMove, this::tried));
    }

    /** Comes when the running servers have let this one in, before its nodes run. */
    void entered(Store store) {
        if (content != null) {
            String warning = content.admit(store, rules.serverBuild(), leaseMs);
            if (warning != null) {
                LOG.warn("{}", warning);
            }
        }
        BuildCheck.recordWorld(store, rules);
    }

    private void run(Supplier<BuildCheck> check) {
        try {
            BuildCheck passed = check.get();
            passed.warnings().forEach(warning -> LOG.warn("{}", warning));
            passed.moves().forEach(move -> LOG.warn("The world has shrunk, so {}", move));
            if (passed.moved() > 0) {
                LOG.warn("Each body moves when it is next loaded. In all, that is {}.", passed.moved());
            } else if (mayMove && !rowsTried) {
                LOG.warn("No body has to move, so remove --shrink-world. It would let a later mistake through.");
            }
        } catch (SmallerWorldException e) {
            throw StartException.failure(String.valueOf(e.getMessage()), e);
        } catch (MisreadException e) {
            throw StartException.failure(e.getMessage() + "\nIn development, " + wayToNewWorld(), e);
        }
    }

    private void tried(long rows) {
        if (rows == 1 || rows % ROWS_PER_LINE == 0 || System.nanoTime() - lineAtNs > MOST_NS_PER_LINE) {
            lineAtNs = System.nanoTime();
            LOG.info(
                    "The store has no shapes yet, or its world may have been larger, so this build is tried on each row: {} so far.",
                    rows);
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
