package dev.seamline.cli.chaos;

import static java.util.Objects.requireNonNull;

import dev.seamline.commands.terminal.CommandFailedException;
import dev.seamline.verify.net.FaultProxy;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.BindException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.Duration;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.LongAdder;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A place for one server: its present process, and the proxies by which it and everybody else reach each other. As a
 * supervisor does, it starts a new process when one ends by itself.
 */
final class Host implements AutoCloseable {
    /** Which of a server's connections a proxy carries. */
    enum Wire {
        CLIENTS,
        PEERS,
        STORE
    }

    /** A node may stop for having been evicted. Any other reason is a bug, even if the next node mends it. */
    private static final Pattern NODE_BROKE = Pattern.compile("Node \\d+ has stopped(?!.*has evicted)");

    private static final Duration START_PATIENCE = Duration.ofMinutes(2);
    private static final int PATIENCE_S = 60;

    private final String name;
    private final RunLog runLog;
    private final Map<Wire, List<FaultProxy>> proxies = new EnumMap<>(Wire.class);
    private final List<String> command;
    private final String db;
    private final String apiToken;
    private final Set<String> nodesEver = ConcurrentHashMap.newKeySet();
    private volatile Set<String> nodes = Set.of();
    private volatile String lastLine = "";
    private volatile @Nullable Process process;
    private volatile boolean closed;

    /** The process that was last sent a signal to end. */
    private volatile @Nullable Process signalled;

    /** The processes that have ended by themselves, and were right to. */
    final LongAdder exits = new LongAdder();

    Host(int number, int players, String apiToken, Stores stores, Path hostileFolder, RunLog runLog) {
        this.runLog = runLog;
        this.apiToken = apiToken;
        name = "server " + number;
        proxies.put(Wire.STORE, stores.newProxies());
        db = stores.urlThrough(proxies(Wire.STORE));
        command = List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                // These processes live for seconds, and share the machine with each other.
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                "-XX:-UsePerfData",
                "-Xmx512m",
                "-cp",
                System.getProperty("java.class.path"),
                ServerMain.class.getName(),
                "" + players,
                hostileFolder.toString(),
                // An earlier run on this store may have had more clients, and so a larger world.
                "--shrink-world",
                "--port=" + behindProxy(Wire.CLIENTS),
                "--link-port=" + behindProxy(Wire.PEERS),
                "--link-address=" + proxies(Wire.PEERS).get(0).address(),
                "--public-url=" + uri());
    }

    URI uri() {
        return URI.create("ws://" + proxies(Wire.CLIENTS).get(0).address());
    }

    /** There is one, but for a store with a standby. */
    List<FaultProxy> proxies(Wire wire) {
        return requireNonNull(proxies.get(wire));
    }

    boolean runs(long node) {
        return nodes.contains("" + node);
    }

    /** The nodes that have run here and have ended, by eviction or with their process. */
    long nodesReplaced() {
        return nodesEver.stream().filter(node -> !nodes.contains(node)).count();
    }

    /** Starts a server unless one runs, and waits until it takes clients. It tries again while the store is away. */
    synchronized void start() {
        long deadlineNanos = System.nanoTime() + START_PATIENCE.toNanos();
        while (!closed && (process == null || !process.isAlive())) {
            if (System.nanoTime() - deadlineNanos > 0) {
                throw new CommandFailedException("A server cannot start. " + lastLine);
            }
            if (!launch().completeOnTimeout(false, PATIENCE_S, TimeUnit.SECONDS).join()) {
                kill();
            }
        }
    }

    /** Does something to a running server, and then starts a new one if it has ended. None is started meanwhile. */
    synchronized void disturb(Runnable fault) {
        start();
        fault.run();
        start();
    }

    /** Sends SIGKILL, and waits for the end. */
    void kill() {
        Process running = process;
        if (running != null) {
            signalled = running;
            running.toHandle().destroyForcibly();
            running.onExit().join();
        }
    }

    /** Sends SIGTERM, and waits until the server has handed everything off. */
    void drain() {
        Process running = requireNonNull(process);
        signalled = running;
        running.toHandle().destroy();
        if (running.onExit()
                .completeOnTimeout(running, PATIENCE_S, TimeUnit.SECONDS)
                .join()
                .isAlive()) {
            runLog.violation(name + " still ran " + PATIENCE_S + " s after SIGTERM.");
            kill();
        }
    }

    /** Sends SIGSTOP, runs the action, and sends SIGCONT. */
    void whileFrozen(Runnable action) {
        // The shell thaws the server when its input ends, so also if this process is killed meanwhile.
        String script = "trap '' INT TERM; kill -STOP $1 || exit; echo; read end; kill -CONT $1";
        Process running = requireNonNull(process);
        try {
            Process freezer = new ProcessBuilder("sh", "-c", script, "sh", "" + running.pid()).start();
            try {
                if (freezer.getInputStream().read() < 0 && running.toHandle().isAlive()) {
                    throw new IOException("The shell ended.");
                }
                action.run();
            } finally {
                freezer.getOutputStream().close();
                freezer.onExit().join();
            }
        } catch (IOException e) {
            throw new CommandFailedException("A freeze needs sh and its kill, so leave the freezes out with --faults.");
        }
    }

    @Override
    public void close() {
        closed = true;
        kill();
        // A start that was under way has ended by now.
        synchronized (this) {
            kill();
        }
        proxies.values().stream().flatMap(List::stream).forEach(FaultProxy::close);
    }

    @Override
    public String toString() {
        return name;
    }

    /** Gives whether the new process became ready before it ended. */
    private CompletableFuture<Boolean> launch() {
        CompletableFuture<Boolean> ready = new CompletableFuture<>();
        try {
            Process started =
                    new ProcessBuilder(command).redirectErrorStream(true).start();
            process = started;
            // Not on the command line, where other users could read a password.
            started.getOutputStream().write((db + '\n' + apiToken + '\n').getBytes(StandardCharsets.UTF_8));
            started.getOutputStream().flush();
            new Thread(() -> listen(started, ready), name).start();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return ready;
    }

    private void listen(Process server, CompletableFuture<Boolean> ready) {
        try {
            server.inputReader().lines().forEach(line -> hear(line, ready));
        } finally {
            ready.complete(false);
        }
        int status = server.onExit().join().exitValue();
        if (ready.join() && !server.equals(signalled)) {
            supervise(status);
        }
    }

    private void supervise(int status) {
        String text = name + " ended by itself with status " + status + ".";
        runLog.note(text);
        if (status == HostileRules.HALT_STATUS || status == ServerMain.STUCK_STATUS) {
            exits.increment();
        } else {
            runLog.violation(text);
        }
        try {
            start();
        } catch (CommandFailedException e) {
            runLog.violation(String.valueOf(e.getMessage()));
        }
    }

    private void hear(String line, CompletableFuture<Boolean> ready) {
        lastLine = line;
        runLog.note(name + ": " + line);
        if (line.equals(ServerMain.READY)) {
            ready.complete(true);
        } else if (line.startsWith(ServerMain.NODES)) {
            nodes = Pattern.compile("\\d+")
                    .matcher(line)
                    .results()
                    .map(found -> found.group())
                    .collect(Collectors.toSet());
            nodesEver.addAll(nodes);
        } else if (line.startsWith(ServerMain.FAILED)
                || NODE_BROKE.matcher(line).find()) {
            runLog.violation(name + ": " + line);
        }
    }

    /** Picks a port below those of outgoing connections, which could take it while the server is down. */
    private int behindProxy(Wire wire) {
        while (true) {
            int port = ThreadLocalRandom.current().nextInt(20_000, 32_000);
            try (ServerSocket free = new ServerSocket(port, 1, InetAddress.getLoopbackAddress())) {
                proxies.put(wire, List.of(new FaultProxy(new InetSocketAddress(free.getInetAddress(), port))));
                return port;
            } catch (BindException taken) {
                // Another port will do.
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
    }
}
