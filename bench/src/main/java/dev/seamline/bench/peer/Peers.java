package dev.seamline.bench.peer;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.seamline.bench.rig.Checkout;
import dev.seamline.commands.terminal.CommandFailedException;
import dev.seamline.protocol.Json;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Runs the programs in bench/peers. Each builds or installs itself on first use, and prints one line of JSON. */
public final class Peers {
    public record Rate(long perSecond, double p50Ms, double p99Ms) {}

    /** {@code violations} counts the players whose journal differs from their answers. */
    public record PekkoActions(Rate inProcess, Rate overSockets, long acknowledged, long violations) {}

    /** {@code violations} counts the players who lost in a move what had been answered. */
    public record PekkoHandoff(
            double pauseP50Ms,
            double pauseP99Ms,
            long timedMoves,
            long perSecond,
            int movers,
            long sent,
            long unanswered,
            long violations) {}

    /** Frames and inputs are 20 a second unless a process fell behind, which would make the CPU look better. */
    public record ColyseusWorld(
            double cpuMicrosPerPlayerSecond,
            double bytesPerClientSecond,
            double framesPerClientSecond,
            double inputsPerClientSecond,
            double frameGapP99Ms,
            double othersSeen) {}

    /** By run. {@code violations} is as for actions. */
    public record PekkoCharacter(Map<String, Rate> overSockets, long violations) {}

    private Peers() {}

    public static PekkoCharacter pekkoCharacter(
            String db, int players, int warmUpS, int seconds, int quests, int items, List<String> runs)
            throws InterruptedException {
        return run(
                "pekko",
                db,
                PekkoCharacter.class,
                "character",
                players,
                warmUpS,
                seconds,
                quests,
                items,
                String.join(",", runs));
    }

    public static PekkoActions pekkoActions(String db, int players, int warmUpS, int seconds)
            throws InterruptedException {
        return run("pekko", db, PekkoActions.class, "actions", players, warmUpS, seconds);
    }

    public static PekkoHandoff pekkoHandoff(String db, int players, int warmUpS, int seconds)
            throws InterruptedException {
        return run("pekko", db, PekkoHandoff.class, "handoff", players, warmUpS, seconds);
    }

    public static ColyseusWorld colyseusWorld(int players, int warmUpS, int seconds) throws InterruptedException {
        return run("colyseus", "", ColyseusWorld.class, players, warmUpS, seconds);
    }

    /** Does now the vacuuming that earlier runs have made due, which would otherwise take a peer's CPU. */
    public static void vacuum(String db) throws SQLException {
        try (Connection connection = DriverManager.getConnection(db);
                Statement statement = connection.createStatement()) {
            statement.execute("VACUUM (ANALYZE)");
        }
    }

    private static <T> T run(String peer, String db, Class<T> figures, Object... arguments)
            throws InterruptedException {
        Path script = Checkout.file("bench/peers/" + peer + "/run");
        ProcessBuilder command = new ProcessBuilder("sh", script.toString()).redirectError(Redirect.INHERIT);
        Stream.of(arguments).forEach(argument -> command.command().add(argument.toString()));
        // Other users can read a command line, and the URL may hold a password.
        command.environment().put("PEER_DB", db);
        try {
            Process process = command.start();
            Thread cleanUp = new Thread(process::destroyForcibly);
            Runtime.getRuntime().addShutdownHook(cleanUp);
            String lastLine = process.inputReader(UTF_8).lines().reduce("", (earlier, line) -> line);
            int status = process.waitFor();
            Runtime.getRuntime().removeShutdownHook(cleanUp);
            if (status != 0) {
                throw failed(script, "for the reason above");
            }
            return Json.STRICT.readValue(lastLine, figures);
        } catch (IOException e) {
            throw failed(script, "with: " + e.getMessage());
        }
    }

    private static CommandFailedException failed(Path script, String why) {
        return new CommandFailedException(script + " failed " + why + ". Mend that, or add --no-peers.");
    }
}
