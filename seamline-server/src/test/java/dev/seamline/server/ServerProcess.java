package dev.seamline.server;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** The test game in a JVM of its own. */
final class ServerProcess implements AutoCloseable {
    private final Process process;
    private final Path log;
    private URI uri;

    ServerProcess(Path folder, String... flags) throws IOException {
        this(Meadow.class, folder, flags);
    }

    ServerProcess(Class<?> program, Path folder, String... flags) throws IOException {
        this(List.of(), program, folder, flags);
    }

    ServerProcess(List<String> jvmOptions, Class<?> program, Path folder, String... flags) throws IOException {
        log = Files.createTempFile(folder, "server", ".log");
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                "-cp",
                System.getProperty("java.class.path"),
                program.getName()));
        command.addAll(1, jvmOptions);
        command.addAll(List.of(flags));
        ProcessBuilder builder =
                new ProcessBuilder(command).directory(folder.toFile()).redirectError(log.toFile());
        builder.environment().keySet().removeIf(name -> name.startsWith("SEAMLINE_"));
        builder.environment().put("SEAMLINE_API_TOKEN", Api.TOKEN);
        process = builder.start();
    }

    /** Waits until it serves. */
    URI uri() throws IOException {
        if (uri == null) {
            String line = process.inputReader().readLine();
            assertThat(line).as(log()).contains(" is serving at ");
            uri = URI.create(line.substring(line.lastIndexOf(' ') + 1));
        }
        return uri;
    }

    void signal(String name) throws IOException {
        assertThat(TestServers.get(new ProcessBuilder("sh", "-c", "kill -" + name + " " + process.pid())
                                .start()
                                .onExit())
                        .exitValue())
                .isZero();
    }

    boolean isAlive() {
        return process.isAlive();
    }

    int exitStatus() {
        return TestServers.get(process.onExit()).exitValue();
    }

    String log() throws IOException {
        return Files.readString(log);
    }

    /** As {@code kill -9}. */
    @Override
    public void close() {
        process.destroyForcibly();
        exitStatus();
    }
}
