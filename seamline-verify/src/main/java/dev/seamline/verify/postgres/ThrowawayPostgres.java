package dev.seamline.verify.postgres;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;

/**
 * A PostgreSQL server for tests, benchmarks and fault runs, started from the machine's own binaries. It listens on a
 * free loopback port, asks for no password, and is deleted when it is closed or the JVM exits.
 */
public final class ThrowawayPostgres implements AutoCloseable {
    private static final String MISSING =
            "PostgreSQL's server binaries were not found, so install them and put their pg_config on the PATH.";

    /** PostgreSQL refuses to run as root, so root runs it as the user that its packages make. */
    private static final boolean ROOT = "root".equals(System.getProperty("user.name"));

    private static final String USER = "postgres";
    private static final int STANDBY_WAIT_S = 120;
    private static final Optional<Path> BINARIES = findBinaries();

    private final Path folder;
    private final Path data;
    private final int port;
    private final Thread cleanUp = new Thread(this::destroy, "throwaway-postgres-clean-up");
    private int databases;
    private List<ProcessHandle> frozen = List.of();

    private ThrowawayPostgres(Path folder, int port) {
        this.folder = folder;
        this.data = folder.resolve("data");
        this.port = port;
    }

    public static boolean available() {
        return BINARIES.isPresent();
    }

    /**
     * For {@code assumeTrue} or {@code @EnabledIf} in a test that needs PostgreSQL. Without binaries it says so on
     * stderr and returns false, or throws if the system property {@code seamline.noSkips} is true.
     */
    public static boolean availableForTests() {
        if (!available()) {
            if (Boolean.getBoolean("seamline.noSkips")) {
                throw new IllegalStateException(MISSING);
            }
            System.err.println("*** SKIPPING TESTS THAT NEED POSTGRESQL *** " + MISSING);
        }
        return available();
    }

    /** The path of one of PostgreSQL's programs, such as {@code pgbench}. */
    public static Path binary(String name) {
        return BINARIES.orElseThrow(() -> new IllegalStateException(MISSING)).resolve(name);
    }

    /**
     * Starts a new server.
     *
     * @param settings lines for postgresql.conf, such as {@code shared_buffers=1GB}
     */
    public static ThrowawayPostgres start(String... settings) {
        Path initdb = binary("initdb");
        return make(server -> {
            server.create(initdb, settings);
            server.restart();
        });
    }

    /** Starts a new server that {@linkplain #follow follows} this one. */
    public ThrowawayPostgres startStandby() {
        return make(standby -> standby.follow(this));
    }

    private interface SetUp {
        void run(ThrowawayPostgres server) throws IOException;
    }

    private static ThrowawayPostgres make(SetUp setUp) {
        try {
            ThrowawayPostgres server = new ThrowawayPostgres(Files.createTempDirectory("seamline-pg"), freePort());
            Runtime.getRuntime().addShutdownHook(server.cleanUp);
            try {
                giveToPostgres(server.folder);
                setUp.run(server);
            } catch (IOException | RuntimeException e) {
                server.close();
                throw e;
            }
            return server;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static void giveToPostgres(Path folder) throws IOException {
        if (ROOT) {
            Files.setOwner(
                    folder,
                    folder.getFileSystem().getUserPrincipalLookupService().lookupPrincipalByName(USER));
        }
    }

    private synchronized void create(Path initdb, String... settings) throws IOException {
        run(initdb, "-A", "trust", "-U", USER, "--no-sync", "-E", "UTF8", "--locale=C");
        List<String> lines = new ArrayList<>(
                List.of("port=" + port, "listen_addresses='127.0.0.1'", "unix_socket_directories=''", "fsync=on"));
        lines.addAll(List.of(settings));
        Files.write(data.resolve("postgresql.conf"), lines, StandardOpenOption.APPEND);
    }

    public int port() {
        return port;
    }

    /** Makes an empty database, and returns its JDBC URL. */
    public synchronized String newDatabase() {
        String name = "db" + ++databases;
        sql("CREATE DATABASE " + name);
        return url(name);
    }

    /** A URL of this server's, with another server as its second host. */
    public String withHost(String url, ThrowawayPostgres second) {
        return url.replace(":" + port + "/", ":" + port + ",127.0.0.1:" + second.port + "/");
    }

    /**
     * Throws this server's data away, and starts it on the same port as a copy of a primary. When this returns, it is
     * that primary's synchronous standby, and has all its commits.
     */
    public synchronized void follow(ThrowawayPostgres primary) {
        crash();
        delete(data);
        primary.set("wal_keep_size", "256MB");
        run(binary("pg_basebackup"), "-h127.0.0.1", "-p" + primary.port, "-U" + USER, "-R", "-cfast", "--no-sync");
        try {
            Files.write(
                    data.resolve("postgresql.auto.conf"),
                    List.of("port=" + port, "synchronous_standby_names=''", "wal_retrieve_retry_interval=100ms"),
                    StandardOpenOption.APPEND);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        restart();
        primary.awaitStandby("state = 'streaming'");
        primary.set("synchronous_standby_names", "*");
        primary.awaitStandby("sync_state = 'sync'");
        primary.awaitStandby("flush_lsn >= '" + primary.sql("SELECT pg_current_wal_flush_lsn()") + "'");
    }

    /** Makes this standby a primary, which commits alone until another follows it. The old one completes no commit. */
    public synchronized void promote() {
        run(binary("pg_ctl"), "-w", "promote");
    }

    private void set(String setting, String value) {
        sql("ALTER SYSTEM SET " + setting + " = '" + value + "'");
        sql("SELECT pg_reload_conf()");
    }

    private void awaitStandby(String condition) {
        long startNs = System.nanoTime();
        while (sql("SELECT pid FROM pg_stat_replication WHERE application_name = 'walreceiver' AND " + condition)
                .isEmpty()) {
            if (System.nanoTime() - startNs > TimeUnit.SECONDS.toNanos(STANDBY_WAIT_S)) {
                throw new IllegalStateException("No standby had " + condition + " after " + STANDBY_WAIT_S + " s.");
            }
            LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(50));
        }
    }

    /** Returns the first value of the result, or an empty text. */
    private String sql(String text) {
        try (Connection connection = DriverManager.getConnection(url("postgres") + "&socketTimeout=" + STANDBY_WAIT_S);
                Statement statement = connection.createStatement()) {
            if (!statement.execute(text)) {
                return "";
            }
            try (ResultSet rows = statement.getResultSet()) {
                return rows.next() ? rows.getString(1) : "";
            }
        } catch (SQLException e) {
            throw new IllegalStateException("The throwaway PostgreSQL did not run " + text + ".", e);
        }
    }

    /** Suspends all the server's processes, as if its machine hung: connections stay open, and nothing answers. */
    public synchronized void freeze() {
        try {
            String pid = Files.readAllLines(data.resolve("postmaster.pid")).get(0);
            ProcessHandle postmaster = ProcessHandle.of(Long.parseLong(pid)).orElseThrow();
            // It goes first, so that it starts no more children.
            frozen = List.of(postmaster);
            signal("-STOP");
            frozen = Stream.concat(postmaster.children(), Stream.of(postmaster)).toList();
            signal("-STOP");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Lets a frozen server go on. */
    public synchronized void thaw() {
        if (!frozen.isEmpty()) {
            signal("-CONT");
            frozen = List.of();
        }
    }

    private void signal(String signal) {
        List<String> command = new ArrayList<>(List.of("kill", signal));
        frozen.forEach(process -> command.add(Long.toString(process.pid())));
        try {
            // Its status says nothing, since a child may just have ended.
            new ProcessBuilder(command).start().onExit().join();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Stops the server at once and without a checkpoint, so that its next start is a crash recovery. */
    public synchronized void crash() {
        thaw();
        if (Files.exists(data.resolve("postmaster.pid"))) {
            run(binary("pg_ctl"), "-w", "-m", "immediate", "stop");
        }
    }

    /** Crashes the server if it runs, starts it on the same port, and waits until it takes connections. */
    public synchronized void restart() {
        crash();
        run(binary("pg_ctl"), "-w", "-l", log().toString(), "start");
    }

    @Override
    public void close() {
        destroy();
        try {
            Runtime.getRuntime().removeShutdownHook(cleanUp);
        } catch (IllegalStateException exiting) {
            // The hook runs anyway, and finds nothing left to do.
        }
    }

    private synchronized void destroy() {
        crash();
        delete(folder);
    }

    private static void delete(Path folder) {
        if (!Files.exists(folder)) {
            return;
        }
        try (Stream<Path> files = Files.walk(folder)) {
            for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
                Files.delete(file);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private String url(String database) {
        return "jdbc:postgresql://127.0.0.1:" + port + "/" + database + "?user=" + USER;
    }

    private Path log() {
        return folder.resolve("server.log");
    }

    private void run(Path program, String... arguments) {
        List<String> command = new ArrayList<>(ROOT ? List.of("runuser", "-u", USER, "--") : List.of());
        command.addAll(List.of(program.toString(), "-D", data.toString()));
        command.addAll(List.of(arguments));
        try {
            Path output = folder.resolve("command.log");
            Process process = new ProcessBuilder(command)
                    .directory(folder.toFile())
                    .redirectErrorStream(true)
                    .redirectOutput(output.toFile())
                    .start();
            if (process.onExit().join().exitValue() != 0) {
                throw new IllegalStateException(command + " failed: " + Files.readString(output)
                        + (Files.exists(log()) ? Files.readString(log()) : ""));
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static int freePort() throws IOException {
        try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            return socket.getLocalPort();
        }
    }

    private static Optional<Path> findBinaries() {
        return Stream.concat(configuredFolder().stream(), debianFolders().stream())
                .filter(folder -> Files.exists(folder.resolve("initdb")) || Files.exists(folder.resolve("initdb.exe")))
                .findFirst();
    }

    private static Optional<Path> configuredFolder() {
        try {
            Process process = new ProcessBuilder("pg_config", "--bindir").start();
            String folder = new String(process.getInputStream().readAllBytes(), UTF_8).strip();
            return folder.isEmpty() ? Optional.empty() : Optional.of(Path.of(folder));
        } catch (IOException notInstalled) {
            return Optional.empty();
        }
    }

    private static List<Path> debianFolders() {
        try (Stream<Path> versions = Files.list(Path.of("/usr/lib/postgresql"))) {
            return versions.map(version -> version.resolve("bin"))
                    .sorted(Comparator.reverseOrder())
                    .toList();
        } catch (IOException notInstalled) {
            return List.of();
        }
    }
}
