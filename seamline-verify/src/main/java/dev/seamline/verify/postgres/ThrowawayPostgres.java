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
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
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
    private static final Optional<Path> BINARIES = findBinaries();

    private final Path folder;
    private final Path data;
    private final int port;
    private final Thread cleanUp = new Thread(this::destroy, "throwaway-postgres-clean-up");
    private int databases;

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
        try {
            ThrowawayPostgres server = new ThrowawayPostgres(Files.createTempDirectory("seamline-pg"), freePort());
            Runtime.getRuntime().addShutdownHook(server.cleanUp);
            try {
                server.create(initdb, settings);
                server.restart();
            } catch (IOException | RuntimeException e) {
                server.close();
                throw e;
            }
            return server;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private synchronized void create(Path initdb, String... settings) throws IOException {
        if (ROOT) {
            Files.setOwner(
                    folder,
                    folder.getFileSystem().getUserPrincipalLookupService().lookupPrincipalByName(USER));
        }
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
        try (Connection connection = DriverManager.getConnection(url("postgres"));
                Statement statement = connection.createStatement()) {
            statement.execute("CREATE DATABASE " + name);
        } catch (SQLException e) {
            throw new IllegalStateException("The throwaway PostgreSQL did not make a database.", e);
        }
        return url(name);
    }

    /** Stops the server at once and without a checkpoint, so that its next start is a crash recovery. */
    public synchronized void crash() {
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
        if (!Files.exists(folder)) {
            return;
        }
        crash();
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
