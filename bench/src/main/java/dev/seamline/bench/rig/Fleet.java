package dev.seamline.bench.rig;

import static java.util.Objects.requireNonNull;

import dev.seamline.commands.terminal.CommandFailedException;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Server processes on loopback that share one database. */
public final class Fleet implements AutoCloseable {
    /** The most that it can have. */
    public static final int SERVERS = 3;

    private static final int DRAIN_PATIENCE_S = 60;

    private final String db;
    private final List<String> command = new ArrayList<>();
    private final @Nullable Process[] processes = new Process[SERVERS];
    private final List<URI> uris = new ArrayList<>();
    private final Thread cleanUp = new Thread(this::killAll);

    /** {@code program} takes a server's flags, and ends its first line with its URL. */
    public Fleet(String db, Class<?> program, int nodes, String... jvmOptions) {
        this.db = db;
        command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        command.addAll(List.of(jvmOptions));
        command.addAll(List.of(
                "-cp", System.getProperty("java.class.path"), program.getName(), "--db=" + db, "--nodes=" + nodes));
        Runtime.getRuntime().addShutdownHook(cleanUp);
    }

    /** Starts a server, on its earlier port if it had one, and waits until it serves. */
    public void start(int server) throws IOException {
        ProcessBuilder builder = new ProcessBuilder(new ArrayList<>(command)).redirectError(Redirect.INHERIT);
        builder.command()
                .add("--port=" + (server < uris.size() ? uris.get(server).getPort() : 0));
        Process process = builder.start();
        processes[server] = process;
        String line = process.inputReader(StandardCharsets.UTF_8).readLine();
        if (line == null) {
            throw new CommandFailedException("A server did not start, for the reason above.");
        }
        if (server == uris.size()) {
            uris.add(URI.create(line.substring(line.lastIndexOf(' ') + 1)));
        }
    }

    /** All the servers, starting with this one. */
    public List<URI> urisFrom(int server) {
        List<URI> rotated = new ArrayList<>(uris);
        Collections.rotate(rotated, -server);
        return rotated;
    }

    public void signal(int server, String name) throws IOException, InterruptedException {
        new ProcessBuilder("sh", "-c", "kill -" + name + " " + pid(server))
                .start()
                .waitFor();
    }

    public long pid(int server) {
        return requireNonNull(processes[server]).pid();
    }

    public int awaitExit(int server) throws InterruptedException {
        return requireNonNull(processes[server]).waitFor();
    }

    /** Sends a server an empty line, and returns the line of JSON that it answers with. */
    public String ask(int server) throws IOException {
        Process process = requireNonNull(processes[server]);
        process.getOutputStream().write('\n');
        process.getOutputStream().flush();
        return process.inputReader(StandardCharsets.UTF_8)
                .lines()
                .filter(line -> line.startsWith("{"))
                .findFirst()
                .orElseThrow(() -> new CommandFailedException("A server has stopped, for the reason above."));
    }

    /** The CPU time of all servers so far, with their kernel's, compilers' and collectors' share. */
    public Duration cpu() {
        return started()
                .map(process -> process.info()
                        .totalCpuDuration()
                        .orElseThrow(() -> new CommandFailedException("A server has stopped, for the reason above.")))
                .reduce(Duration.ZERO, Duration::plus);
    }

    /** Stops the servers cleanly, so that others with other settings can follow on the same store at once. */
    public void drain() {
        started().forEach(process -> process.toHandle().destroy());
        // An overloaded server may never finish, and is then left to close().
        CompletableFuture.allOf(started().map(Process::onExit).toArray(CompletableFuture[]::new))
                .completeOnTimeout(null, DRAIN_PATIENCE_S, TimeUnit.SECONDS)
                .join();
    }

    /** The number that a query of the store gives. */
    public long count(String query) {
        try (var connection = DriverManager.getConnection(db);
                Statement statement = connection.createStatement();
                ResultSet row = statement.executeQuery(query)) {
            row.next();
            return row.getLong(1);
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
    }

    private void killAll() {
        started().forEach(process -> process.destroyForcibly().onExit().join());
    }

    private Stream<Process> started() {
        return Arrays.stream(processes).filter(Objects::nonNull);
    }

    @Override
    public void close() {
        killAll();
        Runtime.getRuntime().removeShutdownHook(cleanUp);
    }
}
