package dev.seamline.cli;

import java.io.BufferedReader;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/** The demo in a process of its own, which a test may kill. */
final class DemoProcess implements AutoCloseable {
    private final Process process;
    private final BufferedReader out;

    DemoProcess(Path folder, String... args) throws IOException {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                // A killed JVM leaves its temporary files behind.
                "-Djava.io.tmpdir=" + folder,
                "-cp",
                System.getProperty("java.class.path"),
                Main.class.getName(),
                "demo"));
        command.addAll(List.of(args));
        process = new ProcessBuilder(command)
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .start();
        out = process.inputReader();
    }

    /** Waits until it takes clients. */
    URI address() throws IOException {
        StringBuilder seen = new StringBuilder();
        for (String line = out.readLine(); line != null; line = out.readLine()) {
            if (line.startsWith("The arena runs")) {
                return URI.create(line.substring(line.indexOf("ws://")));
            }
            seen.append(line).append('\n');
        }
        throw new AssertionError("The demo did not start: " + seen);
    }

    /** Sends SIGTERM, and waits for the end. */
    Run stop() throws InterruptedException {
        process.toHandle().destroy();
        String rest = out.lines().collect(Collectors.joining("\n"));
        return new Run(process.waitFor(), rest, "");
    }

    /** Sends SIGKILL, and waits for the end. */
    @Override
    public void close() {
        process.destroyForcibly().onExit().join();
    }
}
