package dev.seamline.bench.rig;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Arrays;
import java.util.Optional;
import java.util.stream.Stream;

/** Reads what a whole PostgreSQL server has spent so far. */
public final class PostgresMeter implements AutoCloseable {
    /** Linux counts a process's time in hundredths of a second. */
    private static final long MICROS_PER_TICK = 10_000;

    /** After the name, /proc/PID/stat has this many fields, and then the times of the process and its ended children. */
    private static final int FIELDS_BEFORE_TIMES = 11;

    private static final int TIMES = 4;

    private final Connection connection;
    private final Optional<ProcessHandle> postmaster;

    public PostgresMeter(String db) throws SQLException {
        connection = DriverManager.getConnection(db);
        postmaster = ProcessHandle.of(number("SELECT pg_backend_pid()"))
                .filter(backend -> stat(backend).contains("(postgres)"))
                .flatMap(ProcessHandle::parent);
    }

    /** It does only if the server runs on this machine, under Linux. */
    public boolean seesCpu() {
        return postmaster.isPresent();
    }

    /** The CPU time of all its processes, also of those that have ended, as a vacuum's do. */
    public long cpuMicros() {
        return MICROS_PER_TICK
                * postmaster.stream()
                        .flatMap(first -> Stream.concat(Stream.of(first), first.children()))
                        .map(PostgresMeter::stat)
                        .flatMap(stat -> Arrays.stream(stat.substring(stat.lastIndexOf(')') + 1)
                                        .strip()
                                        .split(" "))
                                .skip(FIELDS_BEFORE_TIMES)
                                .limit(TIMES))
                        .mapToLong(Long::parseLong)
                        .sum();
    }

    public long walBytes() throws SQLException {
        return number("SELECT pg_current_wal_insert_lsn() - '0/0'");
    }

    /** Empty if the process has ended. */
    private static String stat(ProcessHandle process) {
        try {
            return Files.readString(Path.of("/proc", Long.toString(process.pid()), "stat"));
        } catch (IOException ended) {
            return "";
        }
    }

    private long number(String query) throws SQLException {
        try (Statement statement = connection.createStatement();
                ResultSet row = statement.executeQuery(query)) {
            row.next();
            return row.getLong(1);
        }
    }

    @Override
    public void close() throws SQLException {
        connection.close();
    }
}
