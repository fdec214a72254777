package dev.seamline.cli.chaos;

import static java.util.Objects.requireNonNull;

import dev.seamline.commands.terminal.CommandFailedException;
import dev.seamline.core.feature.audit.AuditReport;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** What happened in a run: a log of faults and of the servers' output, and the violations. It is thread-safe. */
final class RunLog implements AutoCloseable {
    private final long startNanos = System.nanoTime();
    private final PrintWriter log;
    private final List<String> listed = new ArrayList<>();
    private long violations;

    RunLog(Path file) {
        try {
            Files.createDirectories(requireNonNull(file.toAbsolutePath().getParent()));
            log = new PrintWriter(Files.newBufferedWriter(file), true);
        } catch (IOException e) {
            throw new CommandFailedException(file + " cannot be written, so name another file with --log.");
        }
    }

    void note(String text) {
        log.printf(Locale.ROOT, "%8.3f %s%n", (System.nanoTime() - startNanos) / 1e9, text);
    }

    synchronized void violation(Object violation) {
        note("VIOLATION " + violation);
        if (++violations <= AuditReport.MAX_LISTED) {
            listed.add(violation.toString());
        }
    }

    synchronized List<String> listed() {
        return List.copyOf(listed);
    }

    synchronized long violations() {
        return violations;
    }

    @Override
    public void close() {
        log.close();
    }
}
