package dev.seamline.bench.world;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.seamline.bench.peer.Peers;
import dev.seamline.bench.peer.Ratios;
import dev.seamline.bench.rig.LoadFlags;
import dev.seamline.bench.rig.Stroll;
import dev.seamline.cli.chaos.Database;
import dev.seamline.commands.terminal.Output;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "world", description = "Players walk about one server, each in view of about 45 others.")
public final class WorldCommand implements Callable<Integer> {
    private static final double MOST_CPU_OVER_NETTY = 1.5;
    private static final double MOST_OVER_COLYSEUS = 0.5;
    private static final int MOST_BYTES_PER_SECOND = 2_000;
    private static final int MOST_GAP_MS = 65;

    enum Peer {
        NETTY,
        COLYSEUS
    }

    @JsonInclude(JsonInclude.Include.NON_NULL)
    record Figures(
            double cpuMicrosPerPlayerSecond,
            double bytesPerClientSecond,
            double frameGapP99Ms,
            double othersSeen,
            double framesPerClientSecond,
            MemoryUse memory,
            @Nullable Double floorCpuMicrosPerPlayerSecond,
            Peers.@Nullable ColyseusWorld colyseus,
            List<Ratios.Ratio> ratios) {}

    @Option(names = "--players", paramLabel = "N", description = "How many play (default: ${DEFAULT-VALUE}).")
    int players = 1_000;

    @Option(
            names = "--peers",
            paramLabel = "NAME",
            split = ",",
            description = "Which to run (default: netty,colyseus).")
    List<Peer> peers = List.of(Peer.values());

    @Option(names = "--crowd", description = "All stay in one spot, so each sees all the others. No peer runs.")
    boolean crowd;

    @Option(names = "--transport", paramLabel = "NAME", description = "WS (the default), WSS or QUIC. Peers use WS.")
    Venue.Transport transport = Venue.Transport.WS;

    @Mixin
    LoadFlags flags = new LoadFlags();

    @Mixin
    Output output = new Output();

    public WorldCommand() {
        // On few cores, the JVMs compile for about this long.
        flags.warmUpS = 50;
    }

    @Override
    public Integer call() throws IOException, InterruptedException {
        output.requireWithin("--players", players, 1, LoadFlags.MAX_PLAYERS);
        WorldRun run;
        try (Database database = flags.database(output, 1)) {
            Venue venue = new Venue(players, crowd ? Venue.Play.CROWD : Venue.Play.WALK, transport);
            run = WorldRun.measure(database.url(), venue, flags);
        }
        output.line("Seamline: " + run.summary());
        output.line("Memory: " + run.memory().summary());
        Ratios ratios = new Ratios(output);
        if (!run.keptUp()) {
            ratios.disqualify("Seamline did not carry the load, so it meets no target.");
        }
        if (!crowd) {
            ratios.atMost("Gap p99 over " + MOST_GAP_MS + " ms", run.frameGapP99Ms(), MOST_GAP_MS, 1);
            ratios.atMost(
                    "Bytes over the budget of " + MOST_BYTES_PER_SECOND,
                    run.bytesPerClientSecond(),
                    MOST_BYTES_PER_SECOND,
                    1);
        }
        Double floor = runs(Peer.NETTY) ? floor(run, ratios) : null;
        Peers.ColyseusWorld colyseus = runs(Peer.COLYSEUS) ? colyseus(run, ratios) : null;
        output.figures(new Figures(
                run.cpuMicrosPerPlayerSecond(),
                run.bytesPerClientSecond(),
                run.frameGapP99Ms(),
                run.othersSeen(),
                run.framesPerClientSecond(),
                run.memory(),
                floor,
                colyseus,
                ratios.all()));
        return 0;
    }

    private boolean runs(Peer peer) {
        return !flags.noPeers && !crowd && peers.contains(peer);
    }

    private double floor(WorldRun run, Ratios ratios) throws IOException, InterruptedException {
        FloorRun floor =
                FloorRun.measure(players, Math.round(run.bytesPerClientSecond() * Stroll.STEP_MS / 1_000), flags);
        output.line(
                "Netty alone: %,.0f us of CPU per player and second; each gets %.1f messages a second",
                floor.cpuMicrosPerPlayerSecond(), floor.framesPerClientSecond());
        ratios.atMost(
                "CPU over Netty's",
                run.cpuMicrosPerPlayerSecond(),
                floor.cpuMicrosPerPlayerSecond(),
                MOST_CPU_OVER_NETTY);
        return floor.cpuMicrosPerPlayerSecond();
    }

    private Peers.ColyseusWorld colyseus(WorldRun run, Ratios ratios) throws InterruptedException {
        Peers.ColyseusWorld peer = Peers.colyseusWorld(players, flags.warmUpS, flags.seconds);
        output.line(
                "Colyseus: %,.0f us of CPU per player and second; each sends %.1f inputs and gets %.1f patches and %,.0f"
                        + " bytes a second, sees %.1f others, p99 gap %.1f ms",
                peer.cpuMicrosPerPlayerSecond(),
                peer.inputsPerClientSecond(),
                peer.framesPerClientSecond(),
                peer.bytesPerClientSecond(),
                peer.othersSeen(),
                peer.frameGapP99Ms());
        ratios.atMost(
                "CPU over Colyseus's",
                run.cpuMicrosPerPlayerSecond(),
                peer.cpuMicrosPerPlayerSecond(),
                MOST_OVER_COLYSEUS);
        ratios.atMost(
                "Bytes over Colyseus's", run.bytesPerClientSecond(), peer.bytesPerClientSecond(), MOST_OVER_COLYSEUS);
        return peer;
    }
}
