package dev.seamline.store;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.seamline.verify.postgres.ThrowawayPostgres;
import java.io.File;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A real PgBouncer in front of the shared PostgreSQL. */
final class PgBouncer implements AutoCloseable {
    static final String AVAILABLE = "dev.seamline.store.PgBouncer#available";

    /** Debian's place for it is not on every user's PATH. */
    private static final Optional<Path> PROGRAM = Stream.concat(
                    Pattern.compile(File.pathSeparator).splitAsStream(System.getenv("PATH")), Stream.of("/usr/sbin"))
            .map(folder -> Path.of(folder, "pgbouncer"))
            .filter(Files::isExecutable)
            .findFirst();

    private final int port;
    private final Process process;

    PgBouncer(Path folder, String... settings) throws IOException, InterruptedException {
        try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            port = free.getLocalPort();
        }
        List<String> lines = new ArrayList<>(List.of(
                "[databases]",
                "* = host=127.0.0.1 user=postgres port=" + SharedPostgres.SERVER.port(),
                "[pgbouncer]",
                "listen_addr = 127.0.0.1",
                "listen_port = " + port,
                "unix_socket_dir =",
                "admin_users = postgres",
                "auth_type = any"));
        if ("root".equals(System.getProperty("user.name"))) {
            lines.add("user = postgres");
        }
        lines.addAll(List.of(settings));
        Path log = folder.resolve("pgbouncer.log");
        process = new ProcessBuilder(
                        PROGRAM.orElseThrow().toString(),
                        Files.write(folder.resolve("pgbouncer.ini"), lines).toString())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
        while (!Files.readString(log).contains("process up")) {
            if (!process.isAlive()) {
                throw new AssertionError(Files.readString(log));
            }
            Thread.sleep(10);
        }
    }

    static boolean available() {
        return PROGRAM.isPresent() && ThrowawayPostgres.availableForTests();
    }

    String inFrontOf(String url) {
        return url.replace(":" + SharedPostgres.SERVER.port(), ":" + port);
    }

    /** Changes a setting while it runs. */
    void set(String setting) throws IOException {
        Process psql = new ProcessBuilder(
                        ThrowawayPostgres.binary("psql").toString(),
                        "-Xq",
                        "postgres://postgres@127.0.0.1:" + port + "/pgbouncer",
                        "-cSET " + setting)
                .redirectErrorStream(true)
                .start();
        String output = new String(psql.getInputStream().readAllBytes(), UTF_8);
        assertThat(psql.onExit().join().exitValue()).as(output).isZero();
    }

    @Override
    public void close() {
        process.destroyForcibly().onExit().join();
    }
}
