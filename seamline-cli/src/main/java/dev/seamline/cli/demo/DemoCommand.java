package dev.seamline.cli.demo;

import static java.util.Objects.requireNonNull;

import dev.seamline.client.LinkFaults;
import dev.seamline.client.SeamlineClient;
import dev.seamline.commands.play.Swarm;
import dev.seamline.commands.support.AuditCommand;
import dev.seamline.commands.terminal.CommandFailedException;
import dev.seamline.commands.terminal.Interruption;
import dev.seamline.commands.terminal.Progress;
import dev.seamline.commands.terminal.ReportingCommand;
import dev.seamline.core.feature.audit.AuditReport;
import dev.seamline.examples.arena.Arena;
import dev.seamline.examples.arena.ArenaBot;
import dev.seamline.protocol.Json;
import dev.seamline.server.Seamline;
import dev.seamline.server.Server;
import dev.seamline.server.ServerBuilder;
import dev.seamline.server.edge.console.LocalToken;
import dev.seamline.server.edge.console.StorePoller;
import dev.seamline.server.edge.http.ApiTokens;
import dev.seamline.store.JdbcStore;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import tools.jackson.databind.node.ObjectNode;

@Command(name = "demo", description = "Runs a game for your browser on three nodes, with bots, and audits it.")
public final class DemoCommand extends ReportingCommand {
    private static final int NODES = 3;
    private static final int MAX_BOTS = 5_000;
    private static final long REFRESH_MS = 200;
    private static final int DROP_PERCENT = 10;
    private static final int REPEAT_PERCENT = 10;

    @Option(names = "--db", paramLabel = "URL", description = "The store (default: ${DEFAULT-VALUE}).")
    String db = ServerBuilder.DEFAULT_DB;

    @Option(names = "--port", paramLabel = "N", description = "The port on loopback (default: a free one).")
    int port;

    @Option(names = "--bots", paramLabel = "N", description = "How many bots play (default: ${DEFAULT-VALUE}).")
    int bots = 24;

    @Option(
            names = "--seconds",
            paramLabel = "N",
            description = "Stops by itself after this long (default: at Ctrl-C).")
    int seconds = Integer.MAX_VALUE;

    @Override
    public Integer call() {
        output.requireWithin("--bots", bots, 0, MAX_BOTS);
        output.requireWithin("--seconds", seconds, 1, Integer.MAX_VALUE);
        return Interruption.run(this::run);
    }

    private int run(Interruption interruption) {
        Scoreboard board = new Scoreboard(output);
        DemoSite site = new DemoSite();
        ServerBuilder builder = Seamline.server(Arena.GAME)
                .db(db)
                .port(port)
                .nodes(NODES)
                .observer(board)
                .site(site)
                .apiToken(System.getenv().getOrDefault(ApiTokens.WRITE_VARIABLE, ""))
                .apiReadToken(System.getenv().getOrDefault(ApiTokens.READ_VARIABLE, ""))
                .consoleTokenFile(LocalToken.FILE);
        List<String> unresolved = new ArrayList<>();
        Scoreboard.Totals totals;
        try (Server server = builder.start();
                JdbcStore store = JdbcStore.openReadOnly(db);
                StorePoller poller = new StorePoller(store);
                Swarm swarm = new Swarm(ArenaBot::new)) {
            connectBots(swarm, server.uri(), board);
            site.show(server, poller);
            output.line("The arena runs on " + NODES + " nodes at " + server.uri());
            output.line(
                    "Bots: %d. Their links drop %d%% of all frames and repeat %d%%.",
                    bots, DROP_PERCENT, REPEAT_PERCENT);
            output.line("The console is at " + server.consoleUri());
            output.line("Play at http://" + server.uri().getAuthority() + "/");
            long startNanos = System.nanoTime();
            long elapsedS = 0;
            try (Progress progress = output.progress("Playing", 0)) {
                while (elapsedS < seconds && !interruption.await(REFRESH_MS) && isRunning(server)) {
                    board.show(elapsedS, swarm.retries(), progress);
                    elapsedS = TimeUnit.NANOSECONDS.toSeconds(System.nanoTime() - startNanos);
                }
            }
            // After a drain from the console, nobody is left to answer the bots.
            if (isRunning(server)) {
                unresolved.addAll(swarm.finish(Swarm.PATIENCE_S));
                unresolved.addAll(swarm.mishaps());
            }
            totals = board.print(elapsedS, swarm.retries());
        }
        return report(totals, unresolved);
    }

    private void connectBots(Swarm swarm, URI server, Scoreboard board) {
        SplittableRandom seeds = new SplittableRandom();
        for (int i = 0; i < bots; i++) {
            LinkFaults faults = new LinkFaults(DROP_PERCENT / 100.0, REPEAT_PERCENT / 100.0, seeds.nextLong());
            swarm.add(SeamlineClient.builder(server, "bot-" + i).faults(faults), board, seeds.nextLong());
        }
    }

    private int report(Scoreboard.Totals totals, List<String> unresolved) {
        AuditReport audit = AuditCommand.audit(db, output);
        long violations = audit.violationCount() + unresolved.size();
        int status = output.verdict(
                Stream.concat(audit.violations().stream(), unresolved.stream()).toList(), violations);
        output.figures(Json.LENIENT
                .<ObjectNode>valueToTree(totals)
                .put("violations", violations)
                .put("accounts", audit.accounts())
                .put("ledgerEntries", audit.ledgerEntries()));
        return status;
    }

    private static boolean isRunning(Server server) {
        Throwable failure = server.stopped().handle((none, cause) -> cause).getNow(null);
        if (failure != null) {
            throw new CommandFailedException(
                    String.valueOf(requireNonNull(failure.getCause()).getMessage()));
        }
        return !server.stopped().isDone();
    }
}
